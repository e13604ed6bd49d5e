"""Linking on a caller's behalf, within the limits. Every route that links comes through here."""

from collections.abc import Sequence
from contextlib import nullcontext

import msgspec

from linker.document import Document, LinkedDocument, LinkOptions
from web.limits import LIMITS
from web.problems import RequestError, blaming
from web.service import linker, service


def link(
    documents: Sequence[Document], options: LinkOptions, types_field: str = "type"
) -> list[LinkedDocument]:
    check_size(documents)
    if service().settings.fast:
        options = msgspec.structs.replace(options, fast=True)
    check_types(options.types, types_field)
    with nullcontext() if options.fast else service().using_engine():
        linked = linker().link(documents, options)
    service().metrics.count_linked(documents)
    return linked


def check_types(types: Sequence[str], field: str) -> None:
    with blaming(field):
        linker().generation.store.types.resolve(types)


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
