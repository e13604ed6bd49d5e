"""Article and category vectors: the best matches for a text or an entity, scored from 0 to 1.

The engine retrieves. The scores are computed here, so they mean the same on both engines.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from kb.concept import ConceptRecord, Name, NameSource
from kb.maintenance import is_maintenance
from kb.search import document, weighting
from kb.search.clauses import AnyTerm, Clause, Combined, Engine, Phrase, Request
from kb.search.weighting import Vector, Word
from kb.store.reader import Store
from kb.text_vectors import TextVectors, cosines_with

Key = TypeVar("Key", int, str)

OPENING_CHARACTERS = 300
_QUERIES_A_CALL = 250
_WORDS_OF_A_TEXT, _WORDS_OF_AN_ENTITY = 60, 12
_NAMES_OF_AN_ENTITY, _WORDS_OF_A_NAME = 8, 10
_SPARE_CANDIDATES = 12
_NAMES_SHARE, _TEXT_SHARE, _TYPES_SHARE = 0.55, 0.35, 0.1
_EXACT_SCORES = {"title-key": 40.0, "any-key": 20.0}
_NAME_WORD_WEIGHT, _TYPE_SCORE = 2.0, 3.0
# A title or redirect is the surest sign that a name means the concept.
_TRUST = defaultdict(lambda: 0.9, {NameSource.TITLE: 1.0, NameSource.REDIRECT: 1.0, NameSource.BROADER: 0.7})


@dataclass(frozen=True)
class EntityQuery:
    names: Mapping[str, float]
    """Each name with its weight. They are matched against titles, redirects and other names."""
    types: frozenset[str] = frozenset()
    """IRIs. A concept with one of them, or a subtype, scores higher; others still match."""
    words: str = ""
    """The context. It is matched, with the names, against the text."""


class Vectors(NamedTuple):
    """Both lists have the best first."""

    articles: list[tuple[int, float]]
    """Concept numbers. An entity may also match a concept that has no page."""
    categories: list[tuple[str, float]]
    """A category's score is its members' share of the scores of the best articles."""


class Profile(NamedTuple):
    """What is compared of a concept."""

    vector: Vector
    opening: str
    categories: list[str]
    """Without maintenance categories."""


class _Identity(NamedTuple):
    """What only an entity is compared with."""

    names: list[tuple[frozenset[str], float]]
    """The stems of each name, and the trust in it."""
    types: frozenset[str]


@dataclass
class _Weighted:
    query: str | EntityQuery
    words: dict[str, Word]
    weights: dict[str, float] = field(default_factory=dict)
    names: list[tuple[str, float]] = field(default_factory=list)


class Vectorizer:
    """One may serve many threads."""

    def __init__(self, store: Store, engine: Engine) -> None:
        self._store = store
        self._engine = engine
        self._language = store.summary.site.language
        articles = store.summary.counts.get("articles", 0)
        # A knowledge base of vocabularies alone has no text but its names.
        self._field = "body" if articles else "names"
        self._documents = articles or store.concept_count()
        self._frequencies = weighting.Frequencies(engine, self._field)
        self.text_vector = TextVectors(self._language).of
        self.profile = lru_cache(maxsize=1 << 15)(self._profile)
        self._identity = lru_cache(maxsize=1 << 15)(self._identity_of)
        self._name_similarity = lru_cache(maxsize=1 << 18)(self._similarity_to_names)
        self.name_stems = lru_cache(maxsize=1 << 16)(self.stems_of)

    def vectors(
        self,
        queries: Iterable[str | EntityQuery],
        *,
        articles: int = 10,
        categories: int = 10,
    ) -> Iterator[Vectors]:
        """One result a query, in order. The `articles` best articles vote for the categories."""
        queries = iter(queries)
        while batch := self._weighted([*islice(queries, _QUERIES_A_CALL)]):
            requests = [
                Request(self._clause(query), articles * 3 // 2 + _SPARE_CANDIDATES) for query in batch
            ]
            for query, response in zip(batch, self._engine.search(requests), strict=True):
                numbers = [number for number, _ in response.hits]
                scored = zip(numbers, self._scores(query, numbers), strict=True)
                best = best_first(scored, articles)
                yield Vectors(best, best_first(self.votes(best).items(), categories) if categories else [])

    def votes(self, articles: Sequence[tuple[int, float]]) -> dict[str, float]:
        """Each category's share of the articles' scores."""
        total = sum(score for _, score in articles)
        shares: dict[str, float] = defaultdict(float)
        for number, score in articles:
            for category in self.profile(number).categories:
                shares[category] += score / total
        return shares

    def word_weights(self, texts: Sequence[str]) -> list[dict[str, float]]:
        """TF-IDF by stem."""
        return [weighted.weights for weighted in self._weighted([*texts])]

    def _weighted(self, queries: list[str | EntityQuery]) -> list[_Weighted]:
        batch = []
        for query in queries:
            names = [] if isinstance(query, str) else best_first(query.names.items(), _NAMES_OF_AN_ENTITY)
            text = query if isinstance(query, str) else " ".join([*query.names, query.words])
            batch.append(_Weighted(query, weighting.counted_words(text, self._language), names=names))
        counts, documents = self._frequencies.of(query.words for query in batch), self._documents + 1
        for weighted in batch:
            weighted.weights = {
                stem: weight * math.log(documents / counts[stem])
                for stem, weight in weighting.damped(weighted.words).items()
                if counts[stem]
            }
        return batch

    def _clause(self, weighted: _Weighted) -> Clause:
        query, words = weighted.query, weighted.words
        most = _WORDS_OF_A_TEXT if isinstance(query, str) else _WORDS_OF_AN_ENTITY
        # BM25 brings in a word's rarity itself.
        matches: list[Clause] = [
            Phrase(self._field, words[stem].spelling, 1 + math.log(words[stem].uses))
            for stem in heapq.nlargest(most, weighted.weights, key=weighted.weights.__getitem__)
        ]
        if isinstance(query, str):
            return Combined(should=matches, at_least=1)
        name_words: dict[str, float] = {}
        for name, weight in reversed(weighted.names):
            share, key = weight / weighted.names[0][1], document.name_forms(name)["key"]
            matches += [
                AnyTerm(document.EXACT, [document.exact_term(tier, key)], score * share)
                for tier, score in _EXACT_SCORES.items()
            ]
            name_words |= dict.fromkeys(sorted(self.name_stems(name))[:_WORDS_OF_A_NAME], share)
        matches += [
            Phrase("names", words[stem].spelling, _NAME_WORD_WEIGHT * share)
            for stem, share in name_words.items()
        ]
        matching = Combined(should=matches, at_least=1)
        if not query.types:
            return matching
        return Combined(must=[matching], should=[AnyTerm(document.TYPES, sorted(query.types), _TYPE_SCORE)])

    def _scores(self, weighted: _Weighted, numbers: list[int]) -> list[float]:
        vectors = [self.profile(number).vector for number in numbers]
        by_text = cosines_with(weighting.unit_vector(weighted.weights), vectors)
        query = weighted.query
        if isinstance(query, str):
            return by_text
        scores = [_TEXT_SHARE * cosine for cosine in by_text]
        all_names = sum(weight for _, weight in weighted.names)
        for name, weight in weighted.names:
            share, stems = _NAMES_SHARE * weight / all_names, self.name_stems(name)
            scores = [
                s + share * self._name_similarity(stems, n) for s, n in zip(scores, numbers, strict=True)
            ]
        if not query.types:
            return [score / (1 - _TYPES_SHARE) for score in scores]
        return [
            score + _TYPES_SHARE * (not query.types.isdisjoint(self._identity(number).types))
            for score, number in zip(scores, numbers, strict=True)
        ]

    def _similarity_to_names(self, stems: frozenset[str], number: int) -> float:
        """The squared cosine with the nearest name, so that half a name counts for little."""
        return max(
            (
                trust * len(stems & other) ** 2 / (len(stems) * len(other))
                for other, trust in self._identity(number).names
                if not stems.isdisjoint(other)
            ),
            default=0.0,
        )

    def stems_of(self, text: str) -> frozenset[str]:
        return frozenset(weighting.counted_words(text, self._language))

    def _profile(self, number: int) -> Profile:
        record = self._store.concept(number)
        page = self._store.text_of(record)
        text = page or "\n".join([record.description, *(name.text for name in _established_names(record))])
        return Profile(
            self.text_vector(f"{record.title}\n{text}"),
            opening_of(page),
            [category for category in record.categories if not is_maintenance(category)],
        )

    def _identity_of(self, number: int) -> _Identity:
        record = self._store.concept(number)
        return _Identity(
            [*{(self.name_stems(name.text), _TRUST[name.source]) for name in _established_names(record)}],
            frozenset(self._store.types.with_ancestors(record.types)),
        )


def opening_of(text: str) -> str:
    """Where most texts say what they are about."""
    return text.lstrip()[:OPENING_CHARACTERS]


def best_first(scored: Iterable[tuple[Key, float]], limit: int) -> list[tuple[Key, float]]:
    """Those that score above 0. Ties go to the lowest key."""
    best = heapq.nsmallest(limit, [(-score, key) for key, score in scored if score > 0])
    return [(key, -negated) for negated, key in best]


def _established_names(record: ConceptRecord) -> Iterator[Name]:
    return filter(document.is_established, record.names)
