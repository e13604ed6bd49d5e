"""Coreference on a caller's behalf, within the limits."""

from collections.abc import Sequence
from io import BytesIO
from itertools import chain, islice

import msgspec

from kb.errors import LimitError
from kb.progress import Progress
from linker.coreference.entities import Cluster, CorefOptions, EntityDocument, Entry
from linker.coreference.reading import entries_in
from linker.coreference.resolving import resolve
from linker.document import Document
from linker.readers.records import BadRecord, ReadOptions
from linker.readers.source import Source
from web.limits import LIMITS
from web.linking import check_size
from web.problems import RequestError, blaming
from web.service import linker, service

MOST_ENTITIES = 5_000
"""Each is a query to the index, so more would hold a worker for too long."""


def cluster(entries: Sequence[Entry], options: CorefOptions, types_field: str = "type") -> list[Cluster]:
    texts = [Document(entry.text) for entry in entries if not isinstance(entry, EntityDocument)]
    check_size(texts)
    if service().settings.fast:
        options = msgspec.structs.replace(options, fast=True)
    current, metrics = linker(), service().metrics
    with blaming(types_field):
        current.generation.store.types.resolve(options.types)
    with service().using_engine(), blaming("documents"):
        try:
            clusters = resolve(entries, current, options, Progress(), most_entities=MOST_ENTITIES)
        except LimitError as error:
            raise RequestError(str(error), "documents", 413) from None
    metrics.documents.inc(len(texts))
    metrics.characters.inc(sum(len(one.text) for one in texts))
    return clusters


def entries_of(files: Sequence[tuple[str, bytes]], field: str, format: str | None = None) -> list[Entry]:
    """Reads named files, which together may unpack to what one body may hold."""
    options = ReadOptions(format=format)
    spare = LIMITS.body_bytes - sum(len(data) for _, data in files)
    sources = (
        Source(name, BytesIO(data), options, max_bytes=len(data) + spare // len(files))
        for name, data in files
    )
    entries: list[Entry] = []
    with blaming(field):
        # One past what either limit lets through.
        most = MOST_ENTITIES + LIMITS.batch_documents + 1
        for entry in islice(chain.from_iterable(map(entries_in, sources)), most):
            if isinstance(entry, BadRecord):
                raise RequestError(str(entry), field)
            entries.append(entry)
    if not entries:
        raise RequestError("There is no text in what was sent. Send a file that has some.", field)
    return entries
