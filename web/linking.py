"""Linking on a caller's behalf, within the limits. Every route that links comes through here."""

from collections.abc import Sequence
from contextlib import nullcontext
from itertools import chain, islice

import msgspec
from flask import request

from linker.document import Document, LinkedDocument, LinkOptions
from linker.readers import ReadOptions, read_upload
from web.limits import LIMITS
from web.problems import RequestError, blaming
from web.service import linker, service


def link(
    documents: Sequence[Document], options: LinkOptions, types_field: str = "type"
) -> list[LinkedDocument]:
    check_size(documents)
    if service().settings.fast:
        options = msgspec.structs.replace(options, fast=True)
    current, metrics = linker(), service().metrics
    with blaming(types_field):
        current.generation.store.types.resolve(options.types)
    with nullcontext() if options.fast else service().using_engine():
        linked = current.link(documents, options)
    metrics.documents.inc(len(documents))
    metrics.characters.inc(sum(len(document.text) for document in documents))
    return linked


def check_size(documents: Sequence[Document]) -> None:
    if len(documents) > LIMITS.batch_documents:
        detail = f"A request may have {LIMITS.batch_documents:,} documents at most. Send smaller batches."
        raise RequestError(detail, "documents", 413)
    for place, document in enumerate(documents):
        if len(document.text) > LIMITS.document_characters:
            raise RequestError(
                f"A document may have {LIMITS.document_characters:,} characters at most, and this one has "
                f"{len(document.text):,}. Split it, or use the command conceptary link.",
                f"documents[{place}].text" if len(documents) > 1 else "text",
                413,
            )


def documents_in(files: Sequence[tuple[str, bytes]], field: str, format: str | None = None) -> list[Document]:
    """Reads named files of any format that the command line reads, and stops just past the batch limit."""
    options = ReadOptions(format=format)
    # Together they may unpack to what one body may hold.
    share = LIMITS.body_bytes - sum(len(data) for _, data in files)
    each = (read_upload(n, data, options, max_bytes=len(data) + share // len(files)) for n, data in files)
    with blaming(field):
        documents = list(islice(chain.from_iterable(each), LIMITS.batch_documents + 1))
    if not documents:
        raise RequestError("There is no text in what was sent. Send a file that has some.", field)
    return documents


def uploads() -> list[tuple[str, bytes]]:
    return [(file.filename, file.read()) for file in request.files.getlist("file") if file.filename]


def sent_files() -> list[Document]:
    """The documents of a body that is neither JSON nor plain text."""
    match request.mimetype:
        case "application/x-ndjson" | "application/jsonl":
            return documents_in([("body", request.get_data())], "body", "jsonl")
        case "multipart/form-data":
            if stray := next(iter(request.form), None):
                detail = f"Send {stray} in the query string, or as a part named file that has a file name."
                raise RequestError(detail, stray)
            return documents_in(uploads(), "file")
    detail = "Send Content-Type: application/json, text/plain, application/x-ndjson or multipart/form-data."
    raise RequestError(detail, "Content-Type", 415)
