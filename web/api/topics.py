"""POST /api/topics."""

from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, request
from msgspec import Meta

from linker.document import Document
from linker.topics.query import MAX_PULSES, MAX_TOPICS, TopicMethod, TopicOptions, Topics
from web import linking
from web.api.linking import DOCUMENT_BODIES, DocumentIn
from web.api.operations import operation
from web.problems import blaming
from web.replies import JSON, json_reply
from web.requests import body_text, converted, parsed_json
from web.topics import MOST_DOCUMENTS, find_topics

blueprint = Blueprint("topics", __name__)


class TopicParameters(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    together: Annotated[bool | None, Meta(description="One result: what the documents have in common.")] = (
        None
    )
    method: Annotated[TopicMethod | None, Meta(description="All but the default are the published ones.")] = (
        None
    )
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

    text: str
    id: str | int | None = None


class TopicBatch(TopicParameters, kw_only=True):
    """Documents, with options for them all."""

    documents: Annotated[list[DocumentIn], Meta(extra_json_schema={"maxItems": MOST_DOCUMENTS})]


class TopicsOfEach(msgspec.Struct):
    documents: list[Topics]


@operation(
    blueprint,
    "/api/topics",
    bodies={JSON: (TopicText, TopicBatch, list[DocumentIn]), **DOCUMENT_BODIES},
    replies={JSON: (Topics, TopicsOfEach, list[Topics])},
    example={"id": "d1", "text": "A vaccine against the flu spares many a fever, a cough and pneumonia."},
)
def topics(query: TopicParameters) -> Response:
    """Find the concepts and categories that texts are about.

    Send what /api/link takes. The reply has the shape of a JSON body, or with together is one result.
    An option in the body beats one in the query.
    """
    body, documents = _body()
    given: dict[str, Any] = {
        name: value
        for options in (query, body)
        for name in TopicParameters.__struct_fields__
        if (value := getattr(options, name, None)) is not None
    }
    together = given.pop("together", False)
    with blaming("pulses"):
        options = TopicOptions(**given)
    found = find_topics(documents, options, together)
    if together or isinstance(body, TopicText):
        return json_reply(found[0])
    return json_reply(found if isinstance(body, list) else TopicsOfEach(found))


def _body() -> tuple[TopicText | TopicBatch | list[DocumentIn] | None, list[Document]]:
    match request.mimetype:
        case "application/json":
            value = parsed_json(request.get_data())
            if isinstance(value, list):
                listed = converted(value, list[DocumentIn])
                return listed, [*map(_document, listed)]
            if isinstance(value, dict) and "documents" in value:
                batch = converted(value, TopicBatch)
                return batch, [*map(_document, batch.documents)]
            one = converted(value, TopicText)
            return one, [_document(one)]
        case "text/plain":
            one = TopicText(text=body_text())
            return one, [_document(one)]
    return None, linking.sent_files()


def _document(given: DocumentIn | TopicText) -> Document:
    return Document(given.text, None if given.id is None else str(given.id))
