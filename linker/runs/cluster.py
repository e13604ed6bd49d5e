"""Links batches on a Dask cluster."""

import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any

from kb.errors import ConceptaryError, InputError
from linker.extras import require
from linker.pipeline import Linker
from linker.runs.batches import Batch
from linker.runs.pools import Pool
from linker.runs.work import Job, Result, Step, in_worker

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 5


class Cluster(Pool):
    """Dask gives a lost worker's batches to the others."""

    def __init__(self, linker: Linker, job: Job, address: str, note: Callable[[str], None]) -> None:
        require("distributed", "dask", "--scheduler")
        from distributed import Client

        super().__init__(linker, job)
        try:
            self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError):
            raise InputError(
                f"No Dask scheduler answers at {address!r}. Start one with `dask scheduler`, and give its "
                "address, such as tcp://127.0.0.1:8786."
            ) from None
        if not self._count_threads():
            note(f"The cluster has no workers yet. Waiting for: dask worker {address}")

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def size(self) -> int:
        if time.monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            self._count_threads()
        return max(1, self._threads)

    def _count_threads(self) -> int:
        self._threads: int = sum(self._asking(self._client.nthreads).values())
        self._counted: float = time.monotonic()
        return self._threads

    def _is_better_here(self, batch: Batch) -> bool:
        return False

    def _submit(self, step: Step[Result], batch: Batch) -> Future[Result]:
        future: Future[Result] = self._asking(
            lambda: self._client.submit(in_worker, step, self.job, batch, pure=False)
        )
        return future

    def _result(self, future: Future[Result]) -> Result:
        return self._asking(future.result)

    def _asking(self, call: Callable[[], Result]) -> Result:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            return call()
        except KilledWorker:
            raise ConceptaryError("One batch killed several workers. Give each worker more memory.") from None
        except (CancelledError, ClosedClientError, OSError):
            if self._client.status == "running":
                raise
            raise ConceptaryError(
                "The Dask scheduler is gone. Start it, and run the command again."
            ) from None
