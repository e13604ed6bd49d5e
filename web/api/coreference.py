"""POST /api/coref."""

from typing import Annotated, Any

import msgspec
from flask import Blueprint, request
from msgspec import Meta

from linker.coreference.entities import (
    Chain,
    ChainedDocument,
    Cluster,
    CorefOptions,
    EntityDocument,
    Entry,
    Method,
)
from linker.document import Document
from web import coreference, linking
from web.api.linking import DOCUMENT_BODIES, DocumentIn
from web.api.operations import operation
from web.problems import RequestError, blaming
from web.replies import JSON
from web.requests import converted, parsed_json
from web.searching import Types

blueprint = Blueprint("coreference", __name__)

_Threshold = Annotated[
    Annotated[float, Meta(gt=0, lt=1)] | None, Meta(description="A higher one merges less.")
]
_MinDocuments = Annotated[
    Annotated[int, Meta(ge=1)] | None, Meta(description="Only the clusters that span so many documents.")
]


class _Options(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    method: Annotated[Method | None, Meta(description="published is the Wikitology paper's.")] = None
    threshold: _Threshold = None
    min_documents: _MinDocuments = None
    fast: Annotated[bool | None, Meta(description="Links by the lexicon alone.")] = None


class CorefParameters(_Options, kw_only=True):
    type: Types = []


class CorefDocument(DocumentIn):
    entities: Annotated[list[Chain] | None, Meta(description="Its entities, if you have found them.")] = None


class Collection(_Options, kw_only=True):
    """Documents, ready entity documents, or both, with options."""

    documents: list[CorefDocument] = []
    entities: list[EntityDocument] = []
    types: Types = []


class Clusters(msgspec.Struct):
    clusters: list[Cluster]


@operation(
    blueprint,
    "/api/coref",
    bodies={
        JSON: (Collection, list[CorefDocument]),
        "multipart/form-data": DOCUMENT_BODIES["multipart/form-data"],
    },
    example={
        "documents": [
            {"id": "d1", "text": "Maria Okafor studies the flu."},
            {"id": "d2", "text": "Influenza is rising, says Dr. Maria Okafor, who studies it."},
        ]
    },
)
def coref(query: CorefParameters) -> Clusters:
    """Cluster the mentions that mean one thing across documents.

    Send JSON, JSON Lines or files. An option in the body beats one in the query.
    """
    body, entries = _body()
    given: dict[str, Any] = {
        name: value
        for options in (query, body)
        for name in _Options.__struct_fields__
        if (value := getattr(options, name)) is not None
    }
    options = CorefOptions(types=body.types or query.type, **given)
    return Clusters(coreference.cluster(entries, options, "types" if body.types else "type"))


def _body() -> tuple[Collection, list[Entry]]:
    match request.mimetype:
        case "application/json":
            value = parsed_json(request.get_data())
            with blaming("body"):
                body = converted({"documents": value} if isinstance(value, list) else value, Collection)
            return body, [*(_entry(*numbered) for numbered in enumerate(body.documents)), *body.entities]
        case "application/x-ndjson" | "application/jsonl":
            return Collection(), coreference.entries_of([("body", request.get_data())], "body", "jsonl")
        case "multipart/form-data":
            if stray := next(iter(request.form), None):
                raise RequestError(f"Send {stray} in the query string, or as a file named file.", stray)
            return Collection(), coreference.entries_of(linking.uploads(), "file")
    detail = "Send Content-Type: application/json, application/x-ndjson or multipart/form-data."
    raise RequestError(detail, "Content-Type", 415)


def _entry(place: int, given: CorefDocument) -> Entry:
    id_ = None if given.id is None else str(given.id)
    with blaming(f"documents[{place}].{'spans' if given.entities is None else 'entities'}"):
        if given.entities is None:
            return Document(given.text, id_, given.spans)
        return ChainedDocument(given.text, given.entities, id_)
