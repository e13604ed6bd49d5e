"""NIF over HTTP, as GERBIL and ELEVANT speak it."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, request
from msgspec import Meta

from linker.document import Document, LinkOptions
from linker.readers import AnnotatedDocument
from linker.readers.nif import parse_nif
from linker.writers import WriteOptions, writer_for
from web import linking
from web.problems import blaming
from web.replies import TURTLE, Scheme
from web.requests import body_text, parameters

blueprint = Blueprint("nif", __name__)

_GERBIL_TURTLE = "application/x-turtle"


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
    linked = linking.link([_document(one) for one in given], options)
    # GERBIL's corpora have overlapping spans, which one document cannot hold.
    for place, one in enumerate(given):
        layers = [Document(one.document.text, spans=layer) for layer in _layers(one)[1:]]
        linked[place].mentions.extend(m for layer in linking.link(layers, options) for m in layer.mentions)
    writer = writer_for("nif", WriteOptions(identifier=asked.identifier))
    media = _GERBIL_TURTLE if _GERBIL_TURTLE in request.headers.get("Accept", "") else TURTLE
    return Response(writer.head + writer.encode(linked), content_type=f"{media}; charset=utf-8")


def _document(given: AnnotatedDocument) -> Document:
    """A request does not name its task. One that has spans asks for those alone."""
    return Document(given.document.text, given.document.id, next(iter(_layers(given)), None))


def _layers(given: AnnotatedDocument) -> list[list[tuple[int, int]]]:
    """The spans, in as few groups without overlaps as will hold them."""
    layers: list[list[tuple[int, int]]] = []
    for span in sorted({(one.start, one.end) for one in given.annotations}):
        if free := next((layer for layer in layers if layer[-1][1] <= span[0]), None):
            free.append(span)
        else:
            layers.append([span])
    return layers
