"""Wikitology's ways from a text's best matching articles to its topics."""

import math
from collections.abc import Mapping
from itertools import islice

from kb.spreading import pulses, shared_among, spread
from kb.vectors import Key
from linker.topics.surroundings import Surroundings

ARTICLES = 10
"""How many of the best matching articles the methods start from."""
CATEGORY_PULSES, LINK_PULSES = 2, 1


def general_categories(articles: Mapping[int, float], count: int, around: Surroundings) -> dict[str, float]:
    """What the last pulse brings. A category without parents keeps what it has."""
    active: dict[str, float] = {}
    for number, score in articles.items():
        for category, share in shared_among(around.node(number).categories).items():
            active[category] = active.get(category, 0.0) + score * share
    upwards = pulses(active, lambda category: shared_among(around.parents(category) or [category]))
    for received in islice(upwards, count - 1):
        active = received
    return _scaled({category: value * around.narrowness(category) for category, value in active.items()})


def linked_concepts(articles: Mapping[int, float], count: int, around: Surroundings) -> dict[int, float]:
    def edges(number: int) -> dict[int, float]:
        targets = around.links(number)
        return {target: around.node(target).rarity / math.sqrt(len(targets)) for target in targets}

    return _scaled(spread(articles, edges, count))


def _scaled(scores: dict[Key, float]) -> dict[Key, float]:
    best = max(scores.values(), default=1.0)
    return {key: score / best for key, score in scores.items()}
