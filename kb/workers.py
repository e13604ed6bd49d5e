"""Spreads batches of work over all cores, in order and in bounded memory."""

import atexit
import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from kb.errors import ConceptaryError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_BATCHES_AHEAD_PER_CORE = 3
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "RAYON")}
"""Each worker has a core to itself, so threads within one would only contend."""
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_FREE_SOME = "Free some, and try again."


def map_on_all_cores(work: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
    """Like `map`. Only a few batches are read ahead, and a lone batch starts no process.

    Workers outlive a change of directory, so the paths that they are given must be absolute.
    """
    batches = iter(batches)
    first = list(islice(batches, 2))
    if len(first) < 2 or (cores := _cores()) == 1:
        yield from map(work, chain(first, batches))
        return
    pool = _pool()
    pending: deque[Future[Result]] = deque()
    try:
        for batch in chain(first, batches):
            pending.append(pool.submit(work, batch))
            if len(pending) >= cores * _BATCHES_AHEAD_PER_CORE:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise worker_died() from None
    finally:
        for future in pending:
            future.cancel()


def begin(work: Callable[[], Result], is_long: bool) -> Callable[[], Result]:
    """Gives a call that waits for the result. Only long work is worth another process."""
    return partial(result_of, _pool().submit(work)) if is_long and _cores() > 1 else work


def result_of(future: Future[Result], advice: str = _FREE_SOME) -> Result:
    try:
        return future.result()
    except BrokenExecutor:
        raise worker_died(advice) from None


def worker_died(advice: str = _FREE_SOME) -> ConceptaryError:
    return ConceptaryError(f"A worker was killed, perhaps for lack of memory. {advice}")


@contextmanager
def without_collecting() -> Iterator[None]:
    """For work that makes millions of objects and no cycles. Collecting would take a tenth of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def collect_seldom() -> None:
    """For a process of our own, which makes many objects and hardly a cycle."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _cores() -> int:
    import loky  # it loads slowly, and most commands start no worker

    return int(loky.cpu_count())


def _pool() -> Executor:
    import loky

    # Unlike multiprocessing's, loky's workers never run the caller's script again.
    pool: Executor = loky.get_reusable_executor(_cores(), initializer=collect_seldom, env=ONE_THREAD)
    return pool
