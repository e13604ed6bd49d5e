"""POST /api/topics."""

from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response
from msgspec import Meta

from linker.topics.query import MAX_PULSES, MAX_TOPICS, TopicMethod, TopicOptions, Topics
from web.api import bodies
from web.api.bodies import DocumentIn
from web.api.operations import operation
from web.problems import blaming
from web.replies import JSON, json_reply
from web.topics import MOST_DOCUMENTS, find_topics

blueprint = Blueprint("topics", __name__)

_Together = Annotated[bool | None, Meta(description="One result: what the documents have in common.")]
_Method = Annotated[TopicMethod | None, Meta(description="All but the default are the published ones.")]


class TopicParameters(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    together: _Together = None
    method: _Method = None
    limit: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_TOPICS)] | None, Meta(description="The length of each list; 10.")
    ] = None
    min_score: Annotated[
        Annotated[float, Meta(ge=0, le=1)] | None, Meta(description="Leaves out what scores less.")
    ] = None
    pulses: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_PULSES)] | None, Meta(description="How far activation spreads.")
    ] = None
    suggest: Annotated[bool | None, Meta(description="Adds groups of pages that no category names.")] = None


class TopicText(TopicParameters, kw_only=True):
    """A document, with options."""

    text: bodies.Text
    id: bodies.Id = None
    spans: bodies.Spans = None
    metadata: dict[str, Any] = {}


class TopicBatch(TopicParameters, kw_only=True):
    """Documents, with options for them all."""

    documents: Annotated[list[DocumentIn], Meta(extra_json_schema={"maxItems": MOST_DOCUMENTS})]


class TopicsOfEach(msgspec.Struct):
    documents: list[Topics]


@operation(
    blueprint,
    "/api/topics",
    bodies={JSON: (TopicText, TopicBatch, list[DocumentIn]), **bodies.TEXT_OR_UPLOAD},
    replies={JSON: (Topics, TopicsOfEach, list[Topics])},
    example={"id": "d1", "text": "A vaccine against the flu spares many a fever, a cough and pneumonia."},
)
def topics(query: TopicParameters) -> Response:
    """Find the concepts and categories that texts are about.

    Send what /api/link takes. The reply has the shape of a JSON body, or with together is one result.
    An option in the body beats one in the query.
    """
    body = bodies.read_body(TopicText, TopicBatch)
    given = bodies.options_given(TopicParameters, query, body.options)
    together = given.pop("together", False)
    with blaming("pulses"):
        options = TopicOptions(**given)
    found = find_topics(body.documents, options, together)
    return json_reply(found[0]) if together else body.reply(found)
