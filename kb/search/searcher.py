"""Answers queries from a generation's index and store."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kb.concept import Concept, ConceptRecord
from kb.names import trigrams
from kb.search import document, plan
from kb.search.clauses import Engine, Request
from kb.search.query import FacetCount, Hit, Query, SearchResult
from kb.search.snippets import Snippets
from kb.search.spelling import Speller
from kb.store.reader import Store

_RETRIEVED_A_NAME = 8


class NameMatch(NamedTuple):
    number: int
    similarity: float
    """From 0 to 1: the overlap of trigrams with the concept's nearest name."""


class Searcher:
    def __init__(self, store: Store, engine: Engine, concept: Callable[[int], Concept]) -> None:
        self._store = store
        self.engine = engine
        self._concept = concept
        self._speller = Speller(store, engine)
        self._planner = plan.Planner(store, self._speller)

    def search(self, query: Query) -> SearchResult:
        result = self._answer(query, self._planner.plan(query))
        if query.prefix and query.fuzzy and not result.total:
            return self._answer(query, self._planner.plan(query, doubt_last_word=True))
        return result

    def _answer(self, query: Query, planned: plan.Plan) -> SearchResult:
        facet_fields = document.FACET_FIELDS if query.facets else ()
        [response] = self.engine.search(
            [Request(planned.clause, query.limit, query.offset, True, facet_fields)]
        )
        facets = {field: self._facet(field, counts) for field, counts in response.facets.items()}
        snippets = Snippets(planned.words, self._store.summary.site.language)
        hits = [self._hit(number, score, snippets) for number, score in response.hits]
        return SearchResult(response.total, hits, facets if query.facets else None, planned.corrected_text)

    def named_like(self, names: Sequence[str], type_iris: frozenset[str]) -> list[list[NameMatch]]:
        """For each name the concepts with a name like it, best first, in one call to the engine.

        The engine only retrieves. Similarity is computed here, so it means the same on both.
        """
        # One typo spoils too many of a lone word's trigrams, so its correction is looked for too.
        corrections = [self._speller.correction(name) if name.isalpha() else None for name in names]
        requests = [
            Request(plan.named_like(name, corrected, type_iris), _RETRIEVED_A_NAME)
            for name, corrected in zip(names, corrections, strict=True)
        ]
        return [
            sorted(
                (NameMatch(number, self._similarity(trigrams(name), number)) for number, _ in response.hits),
                key=lambda match: (-match.similarity, match.number),
            )
            for name, response in zip(names, self.engine.search(requests), strict=True)
        ]

    def _similarity(self, grams: set[str], number: int) -> float:
        names = (
            trigrams(name.text) for name in self._store.concept(number).names if document.is_established(name)
        )
        return max(2 * len(grams & other) / max(1, len(grams) + len(other)) for other in names)

    def _hit(self, number: int, score: float, snippets: Snippets) -> Hit:
        record = self._store.concept(number)
        shown = snippets.choose(record.description, lambda: self._store.text_of(record) or _synonyms(record))
        return Hit(self._concept(number), round(score, 3), shown)

    def _facet(self, field: str, counts: list[tuple[str, int]]) -> list[FacetCount]:
        label = self._store.types.label if field == document.TYPES else str
        facet = [FacetCount(value, label(value), count) for value, count in counts]
        return sorted(facet, key=lambda item: (-item.count, item.label, item.id))


def _synonyms(record: ConceptRecord) -> str:
    """All that a concept without a page has to show why it was found."""
    title = record.title.lower()
    return "\n".join(name.text for name in record.names if name.text.lower() != title)
