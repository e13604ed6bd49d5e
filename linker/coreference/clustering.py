"""Chooses the pairs to compare and makes clusters of them, with work that is not quadratic."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from linker.arrays import Array, expand, group_max, group_sum, numbered, pair_ids, places
from linker.coreference.rows import Pairs, Rows

Scorer = Callable[[Pairs], Array]

_REACH = 3
_REACH_AT_THE_END = 12
_PAIRS_TO_PROBE, _PAIRS_TO_JUDGE = 2, 24
_HOPELESS = 0.3
"""The share of the threshold below which a probe settles it."""
_SLACK = 0.08


def blocked(keys: Rows, reach: int, ranks: Array, groups: Array | None = None) -> Pairs:
    """Those that share a key are lined up by rank, and each is paired with the next `reach`.

    With `groups`, the pairs are of groups, and `ranks` are theirs.
    """
    entries = keys.tocoo()
    members = entries.row if groups is None else groups[entries.row]
    _, distinct = np.unique(pair_ids(entries.col, ranks[members]), return_index=True)
    blocks, members = entries.col[distinct], members[distinct].astype(np.int64)
    found = [np.zeros(0, np.int64)]
    for step in range(1, reach + 1):
        within = np.flatnonzero(blocks[step:] == blocks[:-step])
        firsts, seconds = members[within], members[within + step]
        found.append(np.minimum(firsts, seconds) * len(ranks) + np.maximum(firsts, seconds))
    return Pairs(*np.divmod(np.unique(np.concatenate(found)), len(ranks)))


def components(count: int, pairs: Pairs) -> Array:
    graph = sparse.coo_array((np.ones(len(pairs.firsts), bool), tuple(pairs)), (count, count))
    labels: Array = connected_components(graph, directed=False)[1]
    return labels


def average_linkage(keys: Rows, ranks: Array, score: Scorer, threshold: float) -> Array:
    """Merges two clusters while the mean score of the pairs between them passes `threshold`.

    So one bad pair chains nothing. The mean is taken on a sample, and the clusters are blocked anew in each
    round: as a large block's members merge, those that stood far apart in it meet.
    """
    labels = names = np.arange(len(ranks))
    # A cluster's name changes when it grows, so a score that is kept under two names is never stale.
    known, known_scores, next_name = np.zeros(0, np.int64), np.zeros(0), len(ranks)
    for reach in (_REACH, _REACH_AT_THE_END):
        while True:
            sizes = np.bincount(labels)
            pairs = blocked(keys, reach, group_max(labels, ranks, len(sizes)), labels)
            ids = pair_ids(pairs.least(names), pairs.most(names))
            found = places(known, ids)
            scores = np.append(known_scores, 0.0)[found]
            members = np.argsort(labels, kind="stable")
            for most, least in ((_PAIRS_TO_PROBE, 0.0), (_PAIRS_TO_JUDGE, _HOPELESS * threshold)):
                has_more = least == 0 or sizes[pairs.firsts] * sizes[pairs.seconds] > _PAIRS_TO_PROBE
                chosen = np.flatnonzero((found < 0) & (scores >= least) & has_more)
                scores[chosen] = _mean_scores(pairs.take(chosen), members, sizes, score, most)
            known, known_scores = np.sort(ids), scores[np.argsort(ids)]
            passing = scores >= threshold
            if not passing.any():
                break
            targets, count = numbered(_targets(pairs.take(passing), scores[passing], sizes))
            has_grown = np.bincount(targets) > 1
            names = np.where(has_grown, next_name + has_grown.cumsum(), group_max(targets, names, count))
            labels, next_name = targets[labels], next_name + has_grown.sum() + 1
    return labels


def _mean_scores(clusters: Pairs, members: Array, sizes: Array, score: Scorer, most: int) -> Array:
    """Over all pairs between two clusters, or over `most` that are spread evenly over both."""
    starts, widths = sizes.cumsum() - sizes, sizes[clusters.seconds]
    totals = sizes[clusters.firsts] * widths
    counts = np.minimum(totals, most)
    owners, steps = expand(np.zeros_like(counts), counts)
    rows, columns = np.divmod(steps, widths[owners])
    is_sampled = (totals > most)[owners]
    rows = np.where(is_sampled, (steps + 0.5) / most * sizes[clusters.firsts][owners], rows).astype(int)
    columns = np.where(is_sampled, (steps + 0.5) * 0.618034 % 1 * widths[owners], columns).astype(int)
    pairs = Pairs(
        members[starts[clusters.firsts][owners] + rows], members[starts[clusters.seconds][owners] + columns]
    )
    means: Array = group_sum(owners, score(pairs), len(counts)) / counts
    return means


def _targets(pairs: Pairs, scores: Array, sizes: Array) -> Array:
    """What each cluster joins in this round: a larger one that is about its best, and at most doubles."""
    best = np.maximum(*(group_max(side, scores, len(sizes)) for side in pairs))
    swapped = sizes[pairs.firsts] < sizes[pairs.seconds]
    larger = np.where(swapped, pairs.seconds, pairs.firsts)
    smaller = np.where(swapped, pairs.firsts, pairs.seconds)
    order = np.flatnonzero(scores >= pairs.most(best) - _SLACK)
    order = order[np.argsort(-scores[order], kind="stable")]
    targets, size, room = list(range(len(sizes))), sizes.tolist(), sizes.tolist()
    for host, guest in zip(larger[order].tolist(), smaller[order].tolist(), strict=True):
        if targets[host] == host and targets[guest] == guest and size[guest] == room[guest] <= room[host]:
            targets[guest] = host
            room[host] -= size[guest]
    return np.array(targets)
