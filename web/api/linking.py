"""POST /api/link."""

from typing import Annotated, Any, Literal

import msgspec
from flask import Blueprint, Response
from msgspec import Meta

from linker.document import LinkedDocument, LinkOptions
from linker.writers import FORMATS, WriteOptions
from web import linking
from web.api import bodies
from web.api.bodies import DocumentIn
from web.api.operations import operation
from web.limits import LIMITS
from web.replies import JSON, Scheme, file_reply
from web.searching import Types

blueprint = Blueprint("linking", __name__)

_Fast = Annotated[bool | None, Meta(description="Uses neither the tagger nor the search index.")]
_MinScore = Annotated[
    Annotated[float, Meta(ge=0, le=1)] | None, Meta(description="Leaves out mentions that score less.")
]
_Candidates = Annotated[bool | None, Meta(description="Adds each mention's other candidates.")]
_Explain = Annotated[bool | None, Meta(description="Adds the other candidates, and why the concept won.")]
_Identifier = Annotated[Scheme | None, Meta(description="The scheme, such as mesh, of a file's ids.")]
_Unlinked = Annotated[bool | None, Meta(description="Also returns names that link to nothing.")]


class _Options(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    fast: _Fast = None
    min_score: _MinScore = None
    candidates: _Candidates = None
    explain: _Explain = None
    unlinked: _Unlinked = None


class LinkParameters(_Options, kw_only=True):
    type: Types = []
    format: Annotated[
        Literal[FORMATS] | None,  # type: ignore[valid-type]
        Meta(description="Returns a file in this format instead."),
    ] = None
    identifier: _Identifier = None


class OneDocument(_Options, kw_only=True):
    """A document, with options."""

    text: bodies.Text
    id: bodies.Id = None
    spans: bodies.Spans = None
    metadata: bodies.Metadata = {}
    types: bodies.BodyTypes = []


class Batch(_Options, kw_only=True):
    """Documents, with options for them all."""

    documents: Annotated[list[DocumentIn], Meta(extra_json_schema={"maxItems": LIMITS.batch_documents})]
    types: bodies.BodyTypes = []


class LinkedBatch(msgspec.Struct):
    documents: list[LinkedDocument]


class BiocCollection(msgspec.Struct):
    """The reply with format=bioc-json."""

    source: str
    documents: list[dict[str, Any]]


@operation(
    blueprint,
    "/api/link",
    bodies={JSON: (OneDocument, Batch, list[DocumentIn]), **bodies.TEXT_OR_UPLOAD},
    replies={JSON: (LinkedDocument, LinkedBatch, list[LinkedDocument], BiocCollection), "*/*": {}},
    example={"id": "d1", "text": "Aspirin did not shorten the flu."},
)
def link(query: LinkParameters) -> Response:
    """Link text to concepts.

    Send one document, a batch, plain text, JSON Lines or a file. The reply has the shape of a JSON body;
    plain text gives one document, and the others a batch. An option in the body beats one in the query.
    """
    body = bodies.read_body(OneDocument, Batch)
    given = bodies.options_given(_Options, query, body.options)
    given["explain"] = given.pop("candidates", False) or given.get("explain", False)
    types, types_field = bodies.types_given(query.type, body.options)
    options = LinkOptions(types=types, **given)
    linked = linking.link(body.documents, options, types_field)
    if query.format:
        written = WriteOptions(identifier=query.identifier, explain=options.explain)
        return file_reply(linked, query.format, written)
    return body.reply(linked)
