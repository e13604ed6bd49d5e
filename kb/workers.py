"""Spreads batches of work over all cores, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from typing import TypeVar

import loky

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_BATCHES_AHEAD_PER_CORE = 3
# Each worker has a core to itself, so threads within one would only contend.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def map_on_all_cores(work: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
    """Like `map`. Only a few batches are read ahead, and a lone batch starts no process."""
    batches = iter(batches)
    first = list(islice(batches, 2))
    cores = loky.cpu_count()
    if len(first) < 2 or cores == 1:
        yield from map(work, chain(first, batches))
        return
    # Unlike multiprocessing's, loky's workers never run the caller's script again.
    pool = loky.get_reusable_executor(cores, env=_ONE_THREAD)
    pending: deque[Future[Result]] = deque()
    try:
        for batch in chain(first, batches):
            pending.append(pool.submit(work, batch))
            if len(pending) >= cores * _BATCHES_AHEAD_PER_CORE:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
