"""What the topic methods read of a generation. Each thing is read when first needed, and kept."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kb.generation import Generation
from kb.maintenance import is_maintenance
from kb.search import document, weighting
from kb.search.clauses import AnyTerm, Request
from kb.search.weighting import Vector

_FIRST_WORDS, _LETTERS_A_GRAM = 10, 4
_KEPT = 1 << 15
_LEAST_RARITY = 0.05
_CHILDREN_OF_A_HUB = 30


class Node(NamedTuple):
    title: str
    has_page: bool
    rarity: float
    """From near 0, for a hub that every page links to, to 1."""
    categories: list[str]


class Surroundings:
    def __init__(self, generation: Generation) -> None:
        self.generation = generation
        self.vectorizer = generation.vectorizer
        self._store = store = generation.store
        self.articles = store.summary.counts.get("articles", 0)
        self.node = lru_cache(_KEPT * 4)(self._node)
        self.number_of = lru_cache(_KEPT)(store.number_of_id)
        self.links = lru_cache(_KEPT)(store.numbers_linked_from)
        self.link_vector = lru_cache(_KEPT)(self._link_vector)
        self.opening = lru_cache(_KEPT)(self._opening)
        self.parents = lru_cache(_KEPT)(self._parents)
        self.narrowness = lru_cache(_KEPT)(self._narrowness)
        self._sizes: dict[str, int] = {}
        self._title_weights: dict[str, dict[str, float]] = {}

    def sizes(self, categories: Sequence[str]) -> dict[str, int]:
        """How many members each has."""
        new = [category for category in categories if category not in self._sizes]
        requests = [Request(AnyTerm(document.CATEGORIES, [category]), 0, count=True) for category in new]
        responses = self.generation.searcher.engine.search(requests)
        self._sizes.update(zip(new, [response.total for response in responses], strict=True))
        return {category: self._sizes[category] for category in categories}

    def title_weights(self, categories: Sequence[str]) -> list[dict[str, float]]:
        new = [category for category in categories if category not in self._title_weights]
        self._title_weights.update(zip(new, self.vectorizer.word_weights(new), strict=True))
        return [self._title_weights[category] for category in categories]

    def opening_vectors(self, opening: str) -> tuple[Vector, Vector]:
        """Of its words, and of the first words' letters, in which "-itis" or "-phobia" shows."""
        words = [f"_{word}_" for word in opening.lower().split()[:_FIRST_WORDS]]
        grams = (
            word[at : at + _LETTERS_A_GRAM] for word in words for at in range(len(word) - _LETTERS_A_GRAM + 1)
        )
        return self.vectorizer.text_vector(opening), weighting.unit_vector(dict.fromkeys(grams, 1.0))

    def _node(self, number: int) -> Node:
        record, pages = self._store.concept(number), self.articles + 2
        rarity = math.log(pages / (record.linking_pages + 1)) / math.log(pages)
        categories = [category for category in record.categories if not is_maintenance(category)]
        return Node(record.title, record.has_page, max(_LEAST_RARITY, rarity), categories)

    def _link_vector(self, number: int) -> Vector:
        return link_vector({target: self.node(target).rarity for target in (number, *self.links(number))})

    def _opening(self, number: int) -> tuple[Vector, Vector]:
        return self.opening_vectors(self.vectorizer.profile(number).opening)

    def _parents(self, category: str) -> list[str]:
        return [parent for parent in self._store.parent_categories(category) if not is_maintenance(parent)]

    def _narrowness(self, category: str) -> float:
        """Near 1 for most categories, and less for a hub that gathers activation from everywhere."""
        return 1 / math.sqrt(1 + len(self._store.subcategories(category)) / _CHILDREN_OF_A_HUB)


def link_vector(weights: Mapping[int, float]) -> Vector:
    return Vector(np.array([*weights], np.int32), np.array([*weights.values()], np.float32))
