"""Shares the encoder's batches between the threads that wait for it."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from kb.errors import ModelError

Result = TypeVar("Result")


@dataclass(eq=False)
class _Job(Generic[Result]):
    sequences: Sequence[list[int]]
    waiting: list[int]
    """Places in `sequences`."""
    results: dict[int, Result] = field(default_factory=dict)
    error: BaseException | None = None


class Batcher(Generic[Result]):
    """Whichever caller finds the encoder idle runs the next batch, for all.

    Callers take turns to fill a batch, so a long document does not hold up a short one.
    """

    def __init__(
        self,
        encode: Callable[[list[list[int]]], Sequence[Result]],
        tokens_a_batch: int,
        out_of_memory: type[Exception],
    ) -> None:
        self.tokens_a_batch = tokens_a_batch
        self._encode, self._out_of_memory = encode, out_of_memory
        self._jobs: list[_Job[Result]] = []
        self._changed = threading.Condition()
        self._is_busy = False

    def run(self, sequences: Sequence[list[int]]) -> list[Result]:
        job: _Job[Result] = _Job(sequences, list(range(len(sequences))))
        with self._changed:
            self._jobs.append(job)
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
        turns = deque(job for job in self._jobs if job.waiting and not job.error)
        batch: list[tuple[_Job[Result], int]] = []
        room = self.tokens_a_batch
        while turns:
            job = turns.popleft()
            size = len(job.sequences[job.waiting[-1]])
            if size <= room or not batch:
                batch.append((job, job.waiting.pop()))
                room -= size
                if job.waiting:
                    turns.append(job)
        return batch

    def _work(self, batch: list[tuple[_Job[Result], int]]) -> None:
        sequences = [job.sequences[place] for job, place in batch]
        try:
            for (job, place), result in zip(batch, self._encode(sequences), strict=True):
                job.results[place] = result
        except self._out_of_memory:
            if len(batch) == 1:
                batch[0][0].error = ModelError("The GPU has no memory left. Free some, or use --device cpu.")
            self.tokens_a_batch = sum(map(len, sequences)) // 2
            for job, place in batch:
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
