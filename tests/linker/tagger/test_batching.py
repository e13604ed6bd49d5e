import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from kb.errors import ModelError
from linker.tagger.batching import Batcher


def firsts(sequences):
    return [sequence[0] for sequence in sequences]


def test_results_come_back_in_order_to_each_of_many_callers():
    batcher = Batcher(firsts, 64, MemoryError)
    jobs = [[[100 * job + n] * (1 + 7 * n % 30) for n in range(job % 20)] for job in range(100)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(batcher.run, jobs)) == [firsts(job) for job in jobs]


def test_short_documents_share_a_batch_and_do_not_wait_for_a_long_one():
    batches, started, queued = [], threading.Event(), threading.Event()

    def encode(sequences):
        batches.append(firsts(sequences))
        started.set()
        queued.wait()
        return batches[-1]

    batcher = Batcher(encode, 3, MemoryError)
    with ThreadPoolExecutor(3) as pool:
        pool.submit(batcher.run, [[0]] * 20)
        started.wait()
        pool.submit(batcher.run, [[1]])
        pool.submit(batcher.run, [[2]])
        while len(batcher._jobs) < 3:
            queued.wait(0.001)
        queued.set()
    assert sorted(batches[1]) == [0, 1, 2]


def test_running_out_of_memory_shrinks_the_batch():
    def encode(sequences):
        if len(sequences) > 2:
            raise MemoryError
        return firsts(sequences)

    batcher = Batcher(encode, 1000, MemoryError)
    assert batcher.run([[n] for n in range(10)]) == list(range(10))
    assert batcher.tokens_a_batch <= 2


def test_a_failure_reaches_its_caller_and_the_next_call_works():
    failures = [MemoryError, ValueError]

    def encode(sequences):
        if failures:
            raise failures.pop()
        return firsts(sequences)

    batcher = Batcher(encode, 64, MemoryError)
    with pytest.raises(ValueError):  # noqa: PT011
        batcher.run([[1]])
    with pytest.raises(ModelError, match="no memory"):
        batcher.run([[1]])
    assert batcher.run([[1]]) == [1]
