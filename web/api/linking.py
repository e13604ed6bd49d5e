"""POST /api/link."""

from typing import Annotated, Any, Literal

import msgspec
from flask import Blueprint, Response, request
from msgspec import Meta

from linker.document import Document, LinkedDocument, LinkOptions
from linker.writers import FORMATS, WriteOptions
from web import linking
from web.api.operations import operation
from web.limits import LIMITS
from web.problems import blaming
from web.replies import JSON, Scheme, file_reply, json_reply
from web.requests import body_text, converted, parsed_json
from web.searching import Types

blueprint = Blueprint("linking", __name__)

_Text = Annotated[str, Meta(extra_json_schema={"maxLength": LIMITS.document_characters})]
_Id = Annotated[str | int | None, Meta(description="Comes back as a string.")]
_Spans = Annotated[
    list[tuple[int, int]] | None, Meta(description="Links exactly these: code points, end exclusive.")
]
_Metadata = Annotated[dict[str, Any], Meta(description="Comes back unchanged.")]
_Fast = Annotated[bool | None, Meta(description="Uses neither the tagger nor the search index.")]
_MinScore = Annotated[
    Annotated[float, Meta(ge=0, le=1)] | None, Meta(description="Leaves out mentions that score less.")
]
_Candidates = Annotated[bool | None, Meta(description="Adds each mention's other candidates.")]
_Explain = Annotated[bool | None, Meta(description="Adds the other candidates, and why the concept won.")]
_Unlinked = Annotated[bool | None, Meta(description="Also returns names that link to nothing.")]


class DocumentIn(msgspec.Struct, forbid_unknown_fields=True):
    text: _Text
    id: _Id = None
    spans: _Spans = None
    metadata: _Metadata = {}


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
    identifier: Annotated[Scheme | None, Meta(description="The scheme, such as mesh, of a file's ids.")] = (
        None
    )


class OneDocument(_Options, kw_only=True):
    """A document, with options."""

    text: _Text
    id: _Id = None
    spans: _Spans = None
    metadata: _Metadata = {}
    types: Types = []


class Batch(_Options, kw_only=True):
    """Documents, with options for them all."""

    documents: Annotated[list[DocumentIn], Meta(extra_json_schema={"maxItems": LIMITS.batch_documents})]
    types: Types = []


class LinkedBatch(msgspec.Struct):
    documents: list[LinkedDocument]


class BiocCollection(msgspec.Struct):
    """The reply with format=bioc-json."""

    source: str
    documents: list[dict[str, Any]]


_UPLOAD = {
    "type": "object",
    "properties": {"file": {"type": "string", "format": "binary"}},
    "required": ["file"],
}
DOCUMENT_BODIES = {"text/plain": str, "multipart/form-data": _UPLOAD}


@operation(
    blueprint,
    "/api/link",
    bodies={JSON: (OneDocument, Batch, list[DocumentIn]), **DOCUMENT_BODIES},
    replies={JSON: (LinkedDocument, LinkedBatch, list[LinkedDocument], BiocCollection), "*/*": {}},
    example={"id": "d1", "text": "Aspirin did not shorten the flu."},
)
def link(query: LinkParameters) -> Response:
    """Link text to concepts.

    Send one document, a batch, plain text, JSON Lines or a file. The reply has the shape of a JSON body;
    plain text gives one document, and the others a batch. An option in the body beats one in the query.
    """
    body = _body()
    asked = [body, query] if isinstance(body, _Options) else [query]

    def option(name: str) -> Any:
        return next((value for one in asked if (value := getattr(one, name)) is not None), None)

    own_types = getattr(body, "types", [])
    options = LinkOptions(
        types=own_types or query.type,
        fast=bool(option("fast")),
        min_score=option("min_score"),
        explain=bool(option("explain") or option("candidates")),
        unlinked=bool(option("unlinked")),
    )
    linked = linking.link(_documents(body), options, "types" if own_types else "type")
    if query.format:
        written = WriteOptions(identifier=query.identifier, explain=options.explain)
        return file_reply(linked, query.format, written)
    if isinstance(body, OneDocument):
        return json_reply(linked[0])
    return json_reply(linked if isinstance(body, list) else LinkedBatch(linked))


_Body = OneDocument | Batch | list[DocumentIn] | tuple[Document, ...]


def _body() -> _Body:
    match request.mimetype:
        case "application/json":
            value = parsed_json(request.get_data())
            if isinstance(value, list):
                return converted(value, list[DocumentIn])
            if isinstance(value, dict) and "documents" in value:
                return converted(value, Batch)
            return converted(value, OneDocument)
        case "text/plain":
            return OneDocument(text=body_text())
    return tuple(linking.sent_files())


def _documents(body: _Body) -> list[Document]:
    if isinstance(body, tuple):
        return list(body)
    if isinstance(body, OneDocument):
        return [_document(body, "")]
    field, given = ("", body) if isinstance(body, list) else ("documents", body.documents)
    return [_document(one, f"{field}[{place}].") for place, one in enumerate(given)]


def _document(given: DocumentIn | OneDocument, field: str) -> Document:
    with blaming(f"{field}spans"):
        id_ = None if given.id is None else str(given.id)
        return Document(given.text, id_, given.spans, metadata=given.metadata)
