"""Says beforehand how long a long run will take, with the tagger and without."""

import time
from collections.abc import Sequence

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


def estimate(pool: Pool, head: Sequence[Batch], done: float, uses_tagger: bool) -> str | None:
    """`head` are the first batches after the fraction `done` of the input."""
    if not head or (read := head[-1].fraction or 0) <= done:
        return None
    times_head = (1 - done) / (read - done)
    weight = times_head * sum(batch.weight for batch in head)
    if weight / (_SLOWEST_TAGGER if uses_tagger else _SLOWEST_RANKER) <= SECONDS_WORTH_SAYING:
        return None
    sample, batches = max(head, key=lambda batch: batch.weight), times_head * len(head)
    scale = weight / sample.weight / min(pool.size(), batches)
    own, fast = (seconds * scale for seconds in pool.call(_try, sample, is_alone=batches < 2))
    if own < SECONDS_WORTH_SAYING:
        return None
    if pool.job.options.fast:
        return f"This will take about {spoken(own)}."
    how = " with the tagger" if uses_tagger else ""
    return f"This will take about {spoken(own)}{how}, or about {spoken(fast)} with --fast."


def _try(linker: Linker, job: Job, batch: Batch) -> tuple[float, float]:
    """The seconds that the batch takes with the run's own options, and with --fast."""
    started = time.perf_counter()
    text = "\n\n".join(record.text for record in batch.records(job.reading) if isinstance(record, Document))
    reading = time.perf_counter() - started
    fast = msgspec.structs.replace(job.options, fast=True)
    return reading + _seconds(linker, text, job.options), reading + _seconds(linker, text, fast)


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
