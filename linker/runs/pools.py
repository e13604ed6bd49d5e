"""Where batches are linked: in this process, or in one a core."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from typing import Any, Self

from kb.workers import ONE_THREAD, result_of, worker_died
from linker.pipeline import Linker
from linker.runs.batches import Batch
from linker.runs.work import Job, Result, Step, in_worker

_BATCHES_AHEAD_PER_WORKER = 3
# Starting workers takes about this long, so less work than that is done without them.
_SECONDS_ALONE = 1.0
_SURELY_LONG = 0.02
_FEWER_WORKERS = "Try again with fewer --workers."


class Pool:
    """Links in this process."""

    def __init__(self, linker: Linker, job: Job) -> None:
        self.job = job
        self._linker = linker
        self._seconds_here = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def size(self) -> int:
        return 1

    def map(
        self, step: Step[Result], batches: Iterable[Batch], is_idle: Callable[[], bool] = bool
    ) -> Iterator[tuple[Batch, Result]]:
        """In order, and only a few batches ahead. While the input is idle, all that is under way is given."""
        pending: deque[tuple[Batch, Future[Result]]] = deque()
        for batch in batches:
            if not pending and self._is_better_here(batch):
                started = time.monotonic()
                result = step(self._linker, self.job, batch)
                self._seconds_here += time.monotonic() - started
                yield batch, result
                continue
            pending.append((batch, self._submit(step, batch)))
            most = self.size() * _BATCHES_AHEAD_PER_WORKER
            while pending and (len(pending) >= most or (not batch.is_full and is_idle())):
                yield self._oldest(pending)
        while pending:
            yield self._oldest(pending)

    def call(self, step: Step[Result], batch: Batch, is_alone: bool) -> Result:
        """One step, in the place where the run's batches will be linked."""
        if is_alone and self._is_better_here(batch):
            return step(self._linker, self.job, batch)
        return self._result(self._submit(step, batch))

    def _oldest(self, pending: deque[tuple[Batch, Future[Result]]]) -> tuple[Batch, Result]:
        batch, future = pending.popleft()
        return batch, self._result(future)

    def _is_better_here(self, batch: Batch) -> bool:
        return True

    def _submit(self, step: Step[Result], batch: Batch) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(step(self._linker, self.job, batch))
        return future

    def _result(self, future: Future[Result]) -> Result:
        return future.result()


class Processes(Pool):
    """Each worker is a new interpreter, on any system. Unlike multiprocessing's, none reruns the caller."""

    def __init__(self, linker: Linker, job: Job, workers: int | None) -> None:
        super().__init__(linker, job)
        self._workers = workers
        self._executor: Any = None

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)

    def size(self) -> int:
        if self._workers is None:
            import loky

            self._workers = int(loky.cpu_count())
        return self._workers

    def _is_better_here(self, batch: Batch) -> bool:
        is_long = self._seconds_here > _SECONDS_ALONE or (batch.fraction or 1) < _SURELY_LONG
        return not batch.is_full or not (is_long or self._executor) or self.size() == 1

    def _submit(self, step: Step[Result], batch: Batch) -> Future[Result]:
        if self.size() == 1:
            return super()._submit(step, batch)
        import loky

        self._executor = self._executor or loky.ProcessPoolExecutor(
            self.size(), initializer=_end_with_parent, initargs=(os.getpid(),), env=ONE_THREAD
        )
        try:
            future: Future[Result] = self._executor.submit(in_worker, step, self.job, batch)
        except BrokenExecutor:
            raise worker_died(_FEWER_WORKERS) from None
        return future

    def _result(self, future: Future[Result]) -> Result:
        return result_of(future, _FEWER_WORKERS)


def _end_with_parent(parent: int) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends its workers.
    if os.name != "nt":
        threading.Thread(target=watch, daemon=True).start()
