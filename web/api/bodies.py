"""The documents and options in a POST's body, which linking, topics and coreference read alike."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from flask import Response, request
from msgspec import Meta

from linker.document import Document
from web import uploads
from web.limits import LIMITS
from web.problems import blaming
from web.replies import JSON, json_reply
from web.requests import body_text, converted, parsed_json

Text = Annotated[str, Meta(extra_json_schema={"maxLength": LIMITS.document_characters})]
Id = Annotated[str | int | None, Meta(description="Comes back as a string.")]
Spans = Annotated[
    list[tuple[int, int]] | None, Meta(description="Links exactly these: code points, end exclusive.")
]
Metadata = Annotated[dict[str, Any], Meta(description="Comes back unchanged.")]
BodyTypes = Annotated[
    list[str] | str, Meta(description="Only these types or their subtypes: labels, QIDs or IRIs.")
]

UPLOAD = {
    "multipart/form-data": {
        "type": "object",
        "properties": {"file": {"type": "string", "format": "binary"}},
        "required": ["file"],
    }
}
TEXT_OR_UPLOAD = {"text/plain": str, **UPLOAD}


class DocumentIn(msgspec.Struct, forbid_unknown_fields=True):
    text: Text
    id: Id = None
    spans: Spans = None
    metadata: Metadata = {}


class Body(NamedTuple):
    documents: list[Document]
    shape: Literal["one", "list", "batch"]
    options: object = None
    """The JSON object, if the body is one."""

    def reply(self, results: Sequence[object]) -> Response:
        """In the body's own shape."""
        if self.shape == "one":
            return json_reply(results[0])
        return json_reply(results if self.shape == "list" else {"documents": results})


def read_body(one: type[Any], batch: type[Any]) -> Body:
    """Beside their options, `one` has the fields of a `DocumentIn`, and `batch` has `documents`."""
    if request.mimetype == "text/plain":
        return Body([Document(body_text())], "one")
    if request.mimetype != JSON:
        return Body(uploads.in_body(f"{JSON}, text/plain").documents(), "batch")
    value = parsed_json(request.get_data())
    if isinstance(value, list):
        return Body(_documents(converted(value, list[DocumentIn]), ""), "list")
    if isinstance(value, dict) and "documents" in value:
        given = converted(value, batch)
        return Body(_documents(given.documents, "documents"), "batch", given)
    given = converted(value, one)
    return Body([as_document(given, "")], "one", given)


def as_document(given: DocumentIn, place: str) -> Document:
    with blaming(f"{place}spans"):
        return Document(given.text, id_of(given), given.spans, metadata=given.metadata)


def id_of(given: DocumentIn) -> str | None:
    return None if given.id is None else str(given.id)


def options_given(options: type[msgspec.Struct], query: object, body: object) -> dict[str, Any]:
    """The fields of `options` that are set. The body beats the query."""
    return {
        name: value
        for source in (query, body)
        for name in options.__struct_fields__
        if (value := getattr(source, name, None)) is not None
    }


def types_given(in_query: list[str], body: object) -> tuple[list[str], str]:
    """The types, and the field that gave them."""
    if own := getattr(body, "types", None):
        return [own] if isinstance(own, str) else own, "types"
    return in_query, "type"


def _documents(given: Sequence[DocumentIn], field: str) -> list[Document]:
    return [as_document(one, f"{field}[{place}].") for place, one in enumerate(given)]
