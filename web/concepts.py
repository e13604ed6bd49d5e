"""One concept on a caller's behalf, for the API, the pages and reconciliation."""

from typing import Annotated, Literal

import msgspec
from flask import Response
from msgspec import Meta

from kb.errors import EngineError, NotFoundError
from kb.sharing.rdf import concept_turtle
from web.replies import JSON, TURTLE, json_reply, negotiated
from web.service import generation

_MEDIA_OF_FORMAT = {"json": JSON, "turtle": TURTLE}


class ConceptParameters(msgspec.Struct):
    format: Annotated[Literal["json", "turtle"] | None, Meta(description="Beats the Accept header.")] = None

    def media(self, *offers: str) -> str:
        return _MEDIA_OF_FORMAT[self.format] if self.format else negotiated(offers)


def found(reference: str) -> int:
    try:
        return generation().find(reference)
    except EngineError:
        # The engine is asked only for near misses, so the answer stands without it.
        raise NotFoundError(f"There is no concept {reference!r}.") from None


def concept_data(number: int, media: str) -> Response:
    if media == TURTLE:
        reply = Response(concept_turtle(generation(), number), mimetype=TURTLE)
    else:
        reply = json_reply(generation().show(generation().concept(number).id))
    reply.vary.add("Accept")
    return reply
