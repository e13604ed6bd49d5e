"""Replies that several routes give."""

from collections.abc import Sequence
from io import BytesIO
from typing import Annotated, Any

import msgspec
from flask import Response, request

from linker.document import LinkedDocument
from linker.writers import WriteOptions, write_documents, writer_for
from web.problems import RequestError, blaming

Json = dict[str, Any]
JSON = "application/json"
TURTLE = "text/turtle"
Scheme = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_.-]{1,40}$")]
"""Whose identifiers a file gives for its concepts."""


def json_reply(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype=JSON)


def file_reply(documents: Sequence[LinkedDocument], format: str, options: WriteOptions) -> Response:
    stream = BytesIO()
    with blaming("format"):
        writer = writer_for(format, options)
        write_documents(documents, writer, stream)
    return saved_as(f"mentions{writer.suffix}", Response(stream.getvalue(), content_type=writer.media_type))


def saved_as(name: str, reply: Response) -> Response:
    reply.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return reply


def negotiated(offers: Sequence[str]) -> str:
    """The first offer, unless the caller prefers another."""
    accepted = request.accept_mimetypes
    # Some clients add a charset, with which no offer would match.
    plain = type(accepted)([(media.partition(";")[0].strip(), quality) for media, quality in accepted])
    if chosen := plain.best_match(offers) if plain else offers[0]:
        return chosen
    raise RequestError(f"Accept one of {', '.join(offers)}.", "Accept", 406)
