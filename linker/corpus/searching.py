"""Searches corpora, following their changes and the knowledge base's generations."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from kb.errors import EngineError, NotFoundError
from kb.search.clauses import Clause, Combined, Engine, Numbered, Request, Response
from kb.search.engines import ClusterAccess, open_engine
from kb.search.query import FacetCount, check_is_text
from linker.corpus import highlights
from linker.corpus.concepts import CorpusConcepts
from linker.corpus.folders import corpus_names, existing_shelf
from linker.corpus.planning import Plan, mentioning, telling_terms
from linker.corpus.query import (
    CorpusDocument,
    CorpusHit,
    CorpusMention,
    CorpusQuery,
    CorpusResult,
    CorpusSummary,
)
from linker.corpus.ranking import RECIPES, Pool
from linker.corpus.shelf import Shelf
from linker.corpus.state import State
from linker.corpus.terms import MENTIONED, Entry, Kind
from linker.document import Document, LinkOptions
from linker.pipeline import Linker

Result = TypeVar("Result")

DEPTH = 1_000
"""How many documents are ranked, unless paging asks for more."""
_FIRST_DEPTH = 200
_LEAST_SHARE_OF_RELATED = 0.15
"""Of the best score, for a document that has nothing of the query itself."""
_CONCEPTS_OF_A_HIT = 6
_QUERY_LINKING = LinkOptions(fast=True)


class _View(NamedTuple):
    """One state of a corpus, seen through one generation."""

    state: State
    linker: Linker
    engine: Engine
    concepts: CorpusConcepts


class _Ranked(NamedTuple):
    number: int
    score: float
    related: bool


class CorpusSearcher:
    """It may serve many threads, and holds no lock that a writer would wait for."""

    def __init__(self, corpora: Path, access: ClusterAccess) -> None:
        self._corpora, self._access = corpora, access
        self._views: dict[str, _View] = {}
        self._lock = threading.Lock()

    def summaries(self) -> list[CorpusSummary]:
        found = []
        for name in corpus_names(self._corpora):
            with existing_shelf(self._corpora, name) as shelf:
                state = shelf.state()
                cluster = state.index and state.index.cluster
                engine = ", ".join(cluster.nodes) if cluster else "embedded"
                found.append(CorpusSummary(name, state.documents, len(shelf.concept_keys()), engine))
        return found

    def search(self, name: str, query: CorpusQuery, linker: Linker) -> CorpusResult:
        return self._consistently(name, linker, lambda shelf, view: _Search(shelf, view, query).result())

    def scores(self, name: str, query: CorpusQuery, linker: Linker) -> dict[str, float]:
        """The hits' ids and scores alone."""
        return self._consistently(name, linker, lambda shelf, view: _Search(shelf, view, query).scores())

    def document(self, name: str, id_: str, linker: Linker) -> CorpusDocument:
        check_is_text(id_, "The id")

        def read(shelf: Shelf, view: _View) -> CorpusDocument | None:
            for entry in shelf.entries(shelf.numbers_of([id_]).values()).values():
                mentions = [
                    CorpusMention(start, end, concept)
                    for start, end, key in entry.mentions
                    if (concept := view.concepts.concept(key))
                ]
                return CorpusDocument(id_, highlights.title_of(entry), entry.text, mentions, entry.metadata)
            return None

        if found := self._consistently(name, linker, read):
            return found
        raise NotFoundError(f"The corpus {name!r} has no document {id_!r}. Search it to see its ids.")

    def _consistently(self, name: str, linker: Linker, read: Callable[[Shelf, _View], Result]) -> Result:
        """Reads again if the corpus changed meanwhile."""
        while True:
            with existing_shelf(self._corpora, name) as shelf:
                state = shelf.state()
                try:
                    result = read(shelf, self._view(shelf, state, linker))
                except EngineError:
                    if shelf.state() == state:
                        raise
                else:
                    if shelf.state() == state:
                        return result

    def _view(self, shelf: Shelf, state: State, linker: Linker) -> _View:
        with self._lock:
            view = self._views.get(shelf.folder.name)
        if view and view.state == state and view.linker is linker:
            return view
        if not state.index:
            raise EngineError(f"The corpus {shelf.folder.name!r} has no index. Run `conceptary reindex`.")
        engine = open_engine(shelf.home_of(state.index), state.index.cluster, self._access, state.language)
        view = _View(state, linker, engine, CorpusConcepts(linker.generation, shelf.concept_keys()))
        with self._lock:
            self._views[shelf.folder.name] = view
        return view


class _Search:
    def __init__(self, shelf: Shelf, view: _View, query: CorpusQuery) -> None:
        self._shelf, self._view, self._query = shelf, view, query
        uses_concepts = query.text.strip() and Kind.CONCEPT in RECIPES[query.method].weights
        linked = view.linker.link([Document(query.text)], _QUERY_LINKING)[0] if uses_concepts else None
        self._mentions = linked.mentions if linked else []
        self._plan = plan = Plan(query, self._mentions, view.concepts, view.state.language)
        highest = view.state.highest
        self._constraints = [*plan.constraints, Numbered(highest, shelf.hidden_up_to(highest))]
        self._is_listing = not (plan.weights or (query.text.strip() and not plan.constraints))
        self._own = (
            self._constrained() if self._is_listing else self._constrained(plan.matching(plan.weights, shelf))
        )

    def scores(self) -> dict[str, float]:
        page = self._page(self._ranked()[0])
        ids = self._shelf.ids(hit.number for hit in page)
        return {ids[hit.number]: hit.score for hit in page if hit.number in ids}

    def result(self) -> CorpusResult:
        ranked, first = self._ranked()
        page = self._page(ranked)
        entries = self._shelf.entries(hit.number for hit in page)
        return CorpusResult(
            first.total + sum(hit.related for hit in ranked),
            [self._hit(hit, entries[hit.number]) for hit in page if hit.number in entries],
            [
                *{
                    mention.concept.id: mention.concept for mention in self._mentions if mention.concept
                }.values()
            ],
            self._facets(first) if self._query.facets else None,
        )

    def _page(self, ranked: list[_Ranked]) -> list[_Ranked]:
        return ranked[self._query.offset :][: self._query.limit]

    def _constrained(self, *clauses: Clause) -> Clause:
        return Combined(must=[*clauses, *self._constraints])

    def _ranked(self) -> tuple[list[_Ranked], Response]:
        """With the engine's answer to the query's own terms."""
        query, plan, recipe = self._query, self._plan, self._plan.recipe
        depth = max(DEPTH, query.offset + query.limit)
        if self._is_listing:
            # Those that mention the filters' concepts most come first.
            weighted = plan.matching(dict.fromkeys(plan.filter_terms, 1.0), self._shelf)
            first = self._ask(Combined(must=[self._own], should=[weighted]), depth, is_first=True)
            return [_Ranked(number, score, False) for number, score in first.hits], first
        first = self._ask(self._own, depth, is_first=True)
        numbers, added = [number for number, _ in first.hits], {}
        if recipe.feedback and numbers:
            best = Pool(self._shelf, self._view.state, numbers[:_FIRST_DEPTH])
            added = best.feedback(best.bm25(plan.weights, plan.stands_for), recipe, plan.length)
            expanded = {one: plan.weights.get(one, 0) + added.get(one, 0) for one in {*plan.weights, *added}}
            second = self._ask(self._constrained(plan.matching(expanded, self._shelf)), DEPTH)
            numbers += [number for number, _ in second.hits]
        pool = Pool(self._shelf, self._view.state, numbers)
        scores = pool.bm25(plan.weights, plan.stands_for) + pool.bm25(added, {})
        if recipe.smoothing:
            scores = pool.smoothed(scores, recipe.smoothing)
        related = pool.uses(telling_terms(plan.weights, self._shelf)).sum(axis=1) == 0
        least = _LEAST_SHARE_OF_RELATED * scores.max(initial=0) if recipe.softness else 0.0
        order = np.argsort(-scores, kind="stable")
        order = order[~related[order] | (scores[order] > least)]
        columns = (pool.numbers[order].tolist(), scores[order].tolist(), related[order].tolist())
        return [_Ranked(*row) for row in zip(*columns, strict=True)], first

    def _ask(self, clause: Clause, depth: int, is_first: bool = False) -> Response:
        facets = [MENTIONED] if is_first and self._query.facets else []
        return self._view.engine.search([Request(clause, depth, 0, is_first, facets)])[0]

    def _hit(self, ranked: _Ranked, entry: Entry) -> CorpusHit:
        matches = highlights.matches_in(entry, self._plan.stems, self._plan.keys, self._view.state.language)
        return CorpusHit(
            entry.id,
            round(ranked.score, 3),
            highlights.title_of(entry),
            *highlights.snippet_of(entry.text, matches),
            ranked.related,
            self._view.concepts.most_mentioned(entry, _CONCEPTS_OF_A_HIT),
            entry.metadata,
        )

    def _facets(self, first: Response) -> list[FacetCount]:
        """Counted again by concept, since a document may have two keys of one."""
        concepts = self._view.concepts
        keys = concepts.keys_sharing(value for value, _ in first.facets[MENTIONED])
        requests = [
            Request(Combined(must=[self._own, mentioning(own)]), 0, count=True) for own in keys.values()
        ]
        counts = (response.total for response in self._view.engine.search(requests))
        return sorted(map(concepts.facet, keys, counts), key=lambda facet: (-facet.count, facet.label))
