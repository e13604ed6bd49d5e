"""Suggests new categories: groups of closely linked pages that no category names."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial import distance

from linker.arrays import Array
from linker.topics.incidence import incidence
from linker.topics.query import NewCategory
from linker.topics.surroundings import Surroundings

PAGES = 60
"""How many of a text's best pages are grouped."""
_FEWEST_MEMBERS = 3
_LEAST_CLOSENESS = 0.25
_SHARE_THAT_NAMES = 0.6
_TIMES_LARGER_THAT_NAMES = 10


def new_categories(pages: Sequence[int], around: Surroundings) -> list[NewCategory]:
    """The closest groups first."""
    found = [
        NewCategory(
            _hub(members, around), [around.generation.concept(n).id for n in members], round(score, 3)
        )
        for members, score in _groups(pages, around)
        if not _is_named(members, around)
    ]
    return sorted(found, key=lambda group: -group.score)


def _groups(pages: Sequence[int], around: Surroundings) -> Iterator[tuple[list[int], float]]:
    if len(pages) < _FEWEST_MEMBERS:
        return
    closeness = _closeness(pages, around)
    tree = hierarchy.linkage(distance.squareform(1 - closeness, checks=False), "average")
    labels = hierarchy.fcluster(tree, 1 - _LEAST_CLOSENESS, "distance")
    for label in np.unique(labels):
        if len(rows := np.flatnonzero(labels == label)) >= _FEWEST_MEMBERS:
            score = closeness[np.ix_(rows, rows)].sum() / (len(rows) * (len(rows) - 1))
            yield [pages[row] for row in rows.tolist()], float(score)


def _closeness(pages: Sequence[int], around: Surroundings) -> Array:
    """Half from the links between two pages, and half from the rare links that they share."""
    links, targets = incidence([(page, *around.links(page)) for page in pages])
    links *= [around.node(target).rarity for target in targets]
    shared = links @ links.T
    norms = np.sqrt(shared.diagonal())
    direct = links[:, [*map(targets.index, pages)]] > 0
    closeness: Array = np.minimum(1, direct / 4 + direct.T / 4 + shared / np.outer(norms, norms) / 2)
    np.fill_diagonal(closeness, 0)
    return closeness


def _is_named(members: list[int], around: Surroundings) -> bool:
    """A category names a group if it has most of it, and is not so large that the group is lost in it."""
    counts = Counter(category for number in members for category in around.node(number).categories)
    common = [category for category, count in counts.items() if count >= _SHARE_THAT_NAMES * len(members)]
    return any(size <= _TIMES_LARGER_THAT_NAMES * len(members) for size in around.sizes(common).values())


def _hub(members: list[int], around: Surroundings) -> str:
    counts = Counter(target for number in members for target in {number, *around.links(number)})
    best = max(sorted(counts), key=lambda n: counts[n] * around.node(n).rarity ** 0.25)
    return around.generation.concept(best).id
