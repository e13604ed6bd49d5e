"""Says beforehand how long a long run will take, with the tagger and without."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from linker.document import Document, LinkOptions
from linker.pipeline import Linker
from linker.runs.batches import Batch
from linker.runs.pools import Pool
from linker.runs.progress import spoken
from linker.runs.work import Job

BATCHES_SAMPLED = 8
SECONDS_WORTH_SAYING = 300.0
# No machine links fewer characters a second, so a shorter input is not even timed.
_SLOWEST_TAGGER, _SLOWEST_RANKER = 1_000, 100_000
_SECONDS_OF_TRIAL = 1.0
_FIRST_TRIAL_CHARACTERS = 2_000


class _Trial(NamedTuple):
    characters: int
    seconds: float
    """For the batch's characters, with the run's own options."""
    fast_seconds: float


def estimate(pool: Pool, head: Sequence[Batch], done: float, uses_tagger: bool) -> str | None:
    """`head` are the batches that follow the fraction `done` of the input."""
    if len(head) < BATCHES_SAMPLED or (head[-1].fraction or 0) <= done:
        return None
    times_head = (1 - done) / ((head[-1].fraction or 1) - done)
    characters = times_head * sum(len(one.text) for batch in head for one in _documents(pool.job, batch))
    if characters / (_SLOWEST_TAGGER if uses_tagger else _SLOWEST_RANKER) < SECONDS_WORTH_SAYING:
        return None
    ((_, trial),) = pool.map(_try, [Batch(head[0].entries, is_full=True, fraction=1e-9)])
    scale = characters / max(1, trial.characters) / pool.size()
    if trial.seconds * scale < SECONDS_WORTH_SAYING:
        return None
    own, fast = spoken(trial.seconds * scale), spoken(trial.fast_seconds * scale)
    if pool.job.options.fast:
        return f"This will take about {own}."
    return f"This will take about {own}{' with the tagger' * uses_tagger}, or about {fast} with --fast."


def _documents(job: Job, batch: Batch) -> list[Document]:
    return [record for record in batch.records(job.reading) if isinstance(record, Document)]


def _try(linker: Linker, job: Job, batch: Batch) -> _Trial:
    text = "\n\n".join(document.text for document in _documents(job, batch))
    fast = msgspec.structs.replace(job.options, fast=True)
    return _Trial(len(text), _seconds(linker, text, job.options), _seconds(linker, text, fast))


def _seconds(linker: Linker, text: str, options: LinkOptions) -> float:
    """Links ever longer pieces. The first loads the model, so it never counts."""
    linker.link([Document(text[-_FIRST_TRIAL_CHARACTERS:])], options)
    start, length, seconds = 0, _FIRST_TRIAL_CHARACTERS, 0.0
    while start < len(text) and seconds < _SECONDS_OF_TRIAL:
        started = time.perf_counter()
        linker.link([Document(text[start : start + length])], options)
        seconds += time.perf_counter() - started
        start, length = start + length, length * 4
    return seconds * len(text) / max(1, min(start, len(text)))
