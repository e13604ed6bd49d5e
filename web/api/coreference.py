"""POST /api/coref."""

from typing import Annotated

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
from web import coreference, uploads
from web.api import bodies
from web.api.operations import operation
from web.problems import blaming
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
    fast: Annotated[bool | None, Meta(description="Does without the tagger and the search index.")] = None


class CorefParameters(_Options, kw_only=True):
    type: Types = []


class CorefDocument(bodies.DocumentIn):
    entities: Annotated[list[Chain] | None, Meta(description="Its entities, if you have found them.")] = None


class Collection(_Options, kw_only=True):
    """Documents, ready entity documents, or both, with options."""

    documents: list[CorefDocument] = []
    entities: list[EntityDocument] = []
    types: bodies.BodyTypes = []


class Clusters(msgspec.Struct):
    clusters: list[Cluster]


@operation(
    blueprint,
    "/api/coref",
    bodies={JSON: (Collection, list[CorefDocument]), **bodies.UPLOAD},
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
    types, types_field = bodies.types_given(query.type, body)
    options = CorefOptions(types=types, **bodies.options_given(_Options, query, body))
    return Clusters(coreference.cluster(entries, options, types_field))


def _body() -> tuple[Collection | None, list[Entry]]:
    if request.mimetype != JSON:
        return None, coreference.entries_of(uploads.in_body(JSON))
    value = parsed_json(request.get_data())
    with blaming("body"):
        body = converted({"documents": value} if isinstance(value, list) else value, Collection)
    entries = [_entry(one, f"documents[{place}].") for place, one in enumerate(body.documents)]
    return body, [*entries, *body.entities]


def _entry(given: CorefDocument, place: str) -> Entry:
    if given.entities is None:
        return bodies.as_document(given, place)
    with blaming(f"{place}entities"):
        return ChainedDocument(given.text, given.entities, bodies.id_of(given))
