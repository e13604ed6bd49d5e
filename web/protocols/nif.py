"""NIF over HTTP, as GERBIL and ELEVANT speak it."""

from itertools import islice
from typing import Annotated

import msgspec
from flask import Blueprint, Response, request
from msgspec import Meta

from linker.document import Document, LinkOptions
from linker.readers import AnnotatedDocument
from linker.readers.nif import parse_nif
from linker.writers import WriteOptions, writer_for
from web import linking
from web.problems import RequestError, blaming
from web.replies import TURTLE, Scheme
from web.requests import body_text, parameters

blueprint = Blueprint("nif", __name__)

_GERBIL_TURTLE = "application/x-turtle"
_MOST_LAYERS = 10


class NifParameters(msgspec.Struct):
    type: list[str] = []
    fast: bool = False
    min_score: Annotated[float, Meta(ge=0, le=1)] | None = None
    identifier: Scheme | None = None


@blueprint.post("/nif")
def annotate() -> Response:
    """ELEVANT sends no Content-Type, so any is taken for Turtle."""
    asked = parameters(NifParameters, request.args)
    with blaming("body"):
        given = parse_nif(body_text())
    options = LinkOptions(types=asked.type, fast=asked.fast, min_score=asked.min_score)
    # GERBIL's corpora have overlapping spans, which one document cannot hold.
    layered = [_documents(one) for one in given]
    answers = iter(linking.link([layer for layers in layered for layer in layers], options))
    linked = []
    for layers in layered:
        first, *others = islice(answers, len(layers))
        first.mentions.extend(mention for other in others for mention in other.mentions)
        linked.append(first)
    writer = writer_for("nif", WriteOptions(identifier=asked.identifier))
    media = _GERBIL_TURTLE if _GERBIL_TURTLE in request.headers.get("Accept", "") else TURTLE
    return Response(writer.head + writer.encode(linked), content_type=f"{media}; charset=utf-8")


def _documents(given: AnnotatedDocument) -> list[Document]:
    """A request does not name its task. One with spans asks for those alone, in layers without overlaps."""
    layers: list[list[tuple[int, int]]] = []
    for span in sorted({(one.start, one.end) for one in given.annotations}):
        if free := next((layer for layer in layers if layer[-1][1] <= span[0]), None):
            free.append(span)
        elif len(layers) == _MOST_LAYERS:
            raise RequestError(f"At most {_MOST_LAYERS} spans may overlap at one place. Send fewer.", "body")
        else:
            layers.append([span])
    return [Document(given.document.text, given.document.id, spans) for spans in layers] or [given.document]
