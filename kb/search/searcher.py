"""Answers queries from a generation's index and store."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kb.concept import Concept
from kb.names import trigrams
from kb.search import document, plan
from kb.search.clauses import Engine, Request
from kb.search.query import FacetCount, Hit, Query, SearchResult
from kb.search.snippets import snippet
from kb.store.reader import Store

_RETRIEVED_A_NAME = 8


class NameMatch(NamedTuple):
    number: int
    similarity: float
    """From 0 to 1: the overlap of trigrams with the concept's nearest name."""


class Searcher:
    def __init__(self, store: Store, engine: Engine, concept: Callable[[int], Concept]) -> None:
        self._store = store
        self._engine = engine
        self._concept = concept
        self._planner = plan.Planner(store)

    def search(self, query: Query) -> SearchResult:
        planned = self._planner.plan(query)
        facet_fields = document.FACET_FIELDS if query.facets else ()
        [response] = self._engine.search(
            [Request(planned.clause, query.limit, query.offset, True, facet_fields)]
        )
        facets = {field: self._facet(field, counts) for field, counts in response.facets.items()}
        hits = [self._hit(number, score, planned.words) for number, score in response.hits]
        return SearchResult(response.total, hits, facets if query.facets else None, planned.corrected_text)

    def named_like(self, names: Sequence[str], type_iris: frozenset[str]) -> list[list[NameMatch]]:
        """For each name the concepts with a name like it, best first, in one call to the engine.

        The engine only retrieves. Similarity is computed here, so it means the same on both.
        """
        requests = [Request(plan.named_like(name, type_iris), _RETRIEVED_A_NAME) for name in names]
        return [
            sorted(
                (NameMatch(number, self._similarity(trigrams(name), number)) for number, _ in response.hits),
                key=lambda match: (-match.similarity, match.number),
            )
            for name, response in zip(names, self._engine.search(requests), strict=True)
        ]

    def _similarity(self, grams: set[str], number: int) -> float:
        names = (
            trigrams(name.text) for name in self._store.concept(number).names if document.is_established(name)
        )
        return max(2 * len(grams & other) / max(1, len(grams) + len(other)) for other in names)

    def _hit(self, number: int, score: float, words: list[str]) -> Hit:
        record = self._store.concept(number)
        language = self._store.summary.site.language
        shown = snippet(record.description, self._store.text_of(record), words, language)
        return Hit(self._concept(number), round(score, 3), shown)

    def _facet(self, field: str, counts: list[tuple[str, int]]) -> list[FacetCount]:
        label = self._store.types.label if field == document.TYPES else str
        facet = [FacetCount(value, label(value), count) for value, count in counts]
        return sorted(facet, key=lambda item: (-item.count, item.label, item.id))
