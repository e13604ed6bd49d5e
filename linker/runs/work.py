"""What is done with one batch, be it in this process, in a worker or on a cluster."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from kb.folder import KBFolder
from kb.search.engines import ClusterAccess
from linker.document import Document, LinkedDocument, LinkOptions
from linker.pipeline import Linker
from linker.readers.records import BadRecord, ReadOptions
from linker.runs.batches import Batch
from linker.runs.packing import packed
from linker.runs.pinning import RunPin, open_pinned
from linker.writers import Writer

Result = TypeVar("Result")


class Job(msgspec.Struct, frozen=True, kw_only=True):
    """All that a worker needs to know. It is sent with each batch, so a worker may join at any time."""

    token: str
    """Tells this job from the others that a cluster's worker has seen."""
    kb: Path
    access: ClusterAccess
    device: str
    pin: RunPin
    options: LinkOptions
    reading: ReadOptions = ReadOptions()
    writers: Sequence[Writer] = ()
    packs: bool = False
    """Compresses the chunks, which are to wait on disk."""


class Outcome(msgspec.Struct, frozen=True):
    documents: int
    mentions: int
    bad_records: list[BadRecord]
    chunks: list[bytes]
    """One for each of the job's writers."""


Step = Callable[[Linker, Job, Batch], Result]


def link(linker: Linker, job: Job, batch: Batch) -> list[LinkedDocument]:
    documents = [entry for entry in batch.entries if isinstance(entry, Document)]
    return linker.link(documents, job.options)


def link_and_encode(linker: Linker, job: Job, batch: Batch) -> Outcome:
    records = list(batch.records(job.reading))
    documents = [record for record in records if isinstance(record, Document)]
    linked = linker.link(documents, job.options) if documents else []
    chunks = [writer.encode(linked) for writer in job.writers]
    return Outcome(
        len(linked),
        sum(len(document.mentions) for document in linked),
        [record for record in records if isinstance(record, BadRecord)],
        [packed(chunk) for chunk in chunks] if job.packs else chunks,
    )


_loading = threading.Lock()
_loaded: dict[str, Linker] = {}
_JOBS_KEPT = 2


def in_worker(step: Step[Result], job: Job, batch: Batch) -> Result:
    """Loads the knowledge base and the model once a process, however many threads and batches it has."""
    with _loading:
        if job.token not in _loaded:
            if len(_loaded) >= _JOBS_KEPT:
                del _loaded[next(iter(_loaded))]
            _loaded[job.token] = open_pinned(job.pin, KBFolder(job.kb), job.access, job.device)
        linker = _loaded[job.token]
    return step(linker, job, batch)
