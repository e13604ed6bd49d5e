"""Coreference on a caller's behalf, within the limits."""

from collections.abc import Sequence

import msgspec

from kb.errors import LimitError
from kb.progress import Progress
from linker.coreference.entities import Cluster, CorefOptions, EntityDocument, Entry
from linker.coreference.resolving import resolve
from linker.document import Document
from web.limits import LIMITS
from web.linking import check_size, check_types
from web.problems import RequestError, blaming
from web.service import linker, service
from web.uploads import Uploads

MOST_ENTITIES = 5_000
"""Each is a query to the index, so more would hold a worker for too long."""


def cluster(entries: Sequence[Entry], options: CorefOptions, types_field: str = "type") -> list[Cluster]:
    texts = [Document(entry.text) for entry in entries if not isinstance(entry, EntityDocument)]
    check_size(texts)
    if service().settings.fast:
        options = msgspec.structs.replace(options, fast=True)
    check_types(options.types, types_field)
    with service().using_engine(), blaming("documents"):
        try:
            clusters = resolve(entries, linker(), options, Progress(), most_entities=MOST_ENTITIES)
        except LimitError as error:
            raise RequestError(str(error), "documents", 413) from None
    service().metrics.count_linked(texts)
    return clusters


def entries_of(uploads: Uploads) -> list[Entry]:
    return uploads.entries(MOST_ENTITIES + LIMITS.batch_documents)
