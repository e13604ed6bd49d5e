import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from linker.coreference.clustering import average_linkage, blocked, components
from linker.coreference.rows import one_hot


def partition(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels.tolist())}


def test_one_bad_pair_chains_components_but_not_averages():
    truth = np.repeat([0, 1], 5)
    keys, ranks = one_hot(np.zeros(10, int)), np.arange(10)

    def score(pairs):
        return np.where(pairs.same(truth), 0.9, np.where(pairs.firsts * pairs.seconds == 4 * 5, 0.8, 0.05))

    pairs = blocked(keys, 10, ranks)
    assert len(partition(components(10, pairs.take(score(pairs) > 0.5)))) == 1
    assert partition(average_linkage(keys, ranks, score, 0.5)) == partition(truth)


def test_the_pairs_scored_grow_with_the_entities_even_in_one_block():
    def scored(count):
        sizes, truth = [], np.arange(count) % 3

        def score(pairs):
            sizes.append(len(pairs.firsts))
            return pairs.same(truth) * 1.0

        labels = average_linkage(one_hot(np.zeros(count, int)), np.arange(count), score, 0.5)
        assert partition(labels) == partition(truth)
        return sum(sizes)

    assert scored(8_000) < 10 * scored(1_000)


@given(st.lists(st.integers(0, 7), min_size=1, max_size=80))
def test_a_faultless_scorer_gives_the_true_clusters(truth):
    truth = np.array(truth)
    labels = average_linkage(one_hot(truth // 4), np.arange(len(truth)), lambda p: p.same(truth) * 1.0, 0.5)
    assert partition(labels) == partition(truth)


def test_blocking_pairs_only_those_that_share_a_key():
    pairs = blocked(one_hot(np.array([0, 1, 0, -1, 1, 0, -1])), 5, np.arange(7))
    assert [*zip(*pairs, strict=True)] == [(0, 2), (0, 5), (1, 4), (2, 5)]
