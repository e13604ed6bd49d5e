"""Shares the encoder's batches between the threads that wait for it."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from kb.errors import ModelError

Result = TypeVar("Result")

_LENGTH_STEP = 8


@dataclass(eq=False)
class _Job(Generic[Result]):
    sequences: Sequence[list[int]]
    waiting: list[int]
    """Places in `sequences`, the longest last."""
    results: dict[int, Result] = field(default_factory=dict)
    error: BaseException | None = None


class Batcher(Generic[Result]):
    """Whichever caller finds the encoder idle runs the next batch, for all.

    Callers take turns at the head of a batch, so a long document does not hold up a short one.
    """

    def __init__(
        self,
        encode: Callable[[list[list[int]], int], Sequence[Result]],
        tokens_a_batch: int,
        pads_freely: bool,
        out_of_memory: type[Exception],
    ) -> None:
        """Unless it `pads_freely`, a sequence is padded to the same length in any batch."""
        self.tokens_a_batch = tokens_a_batch
        self._encode, self._pads_freely, self._out_of_memory = encode, pads_freely, out_of_memory
        self._jobs: deque[_Job[Result]] = deque()
        self._changed = threading.Condition()
        self._is_busy = False

    def run(self, sequences: Sequence[list[int]]) -> list[Result]:
        job: _Job[Result] = _Job(
            sequences, sorted(range(len(sequences)), key=lambda place: len(sequences[place]))
        )
        with self._changed:
            self._jobs.appendleft(job)
        try:
            while batch := self._turn(job):
                self._work(batch)
        finally:
            with self._changed:
                self._jobs.remove(job)
        if job.error:
            raise job.error
        return [job.results[place] for place in range(len(sequences))]

    def _turn(self, own: _Job[Result]) -> list[tuple[_Job[Result], int]]:
        """The next batch to run; nothing once `own` is done."""
        with self._changed:
            while not own.error and len(own.results) < len(own.sequences):
                if not self._is_busy:
                    self._is_busy = True
                    return self._next_batch()
                self._changed.wait()
            return []

    def _next_batch(self) -> list[tuple[_Job[Result], int]]:
        jobs = [job for job in self._jobs if job.waiting and not job.error]
        self._jobs.remove(jobs[0])
        self._jobs.append(jobs[0])
        length = padded_length(jobs[0].sequences[jobs[0].waiting[-1]])
        room = max(1, self.tokens_a_batch // length)
        batch: list[tuple[_Job[Result], int]] = []
        for job in jobs:
            while job.waiting and len(batch) < room:
                other = padded_length(job.sequences[job.waiting[-1]])
                if other > length or (other < length and not self._pads_freely):
                    break
                batch.append((job, job.waiting.pop()))
        return batch

    def _work(self, batch: list[tuple[_Job[Result], int]]) -> None:
        sequences = [job.sequences[place] for job, place in batch]
        length = padded_length(sequences[0])
        try:
            for (job, place), result in zip(batch, self._encode(sequences, length), strict=True):
                job.results[place] = result
        except self._out_of_memory:
            if len(batch) == 1:
                batch[0][0].error = ModelError(
                    "The GPU has no memory left for one sentence. Free some, or use --device cpu."
                )
            self.tokens_a_batch = max(1, len(batch) // 2) * length
            for job, place in reversed(batch):
                job.waiting.append(place)
        except BaseException as error:
            for job, _ in batch:
                job.error = error
            if not isinstance(error, Exception):
                raise
        finally:
            with self._changed:
                self._is_busy = False
                self._changed.notify_all()


def padded_length(sequence: Sequence[int]) -> int:
    return -(-len(sequence) // _LENGTH_STEP) * _LENGTH_STEP
