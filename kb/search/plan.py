"""Turns a query into clauses. All ranking decisions are made here, once for both engines."""

import math
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from kb.errors import InputError, LimitError
from kb.hierarchy import closure
from kb.identifiers import local_name
from kb.names import folded_words, trigrams
from kb.search import analysis, document
from kb.search.clauses import AnyTerm, Clause, Combined, Phrase, Prefix, Term
from kb.search.query import MAX_QUERY_WORDS, Query
from kb.search.spelling import Speller
from kb.store.reader import Store
from kb.suggestions import did_you_mean

# Each tier outweighs all that BM25 can add, and a title meets the tiers below its own too.
_EXACT_SCORES = [
    ("title-typed", "typed", 1000.0),
    ("title-folded", "folded", 1000.0),
    ("title-key", "key", 1000.0),
    ("name-key", "key", 500.0),
    ("any-key", "key", 10.0),
]
_CORRECTED_WEIGHT = 0.3
_COMPLETES_NAME, _COMPLETES_TITLE = 30.0, 10.0
_POPULARITY_SCORE = 1.5
_SHARE_OF_WORDS_NEEDED = 0.75
_MOST_CATEGORIES = 50_000
_MOST_TRIGRAMS = 200


@dataclass(frozen=True)
class Plan:
    clause: Clause
    words: list[str]
    """What a snippet should show."""
    corrected_text: str | None = None


class Planner:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._language = store.summary.site.language
        self._speller = Speller(store)

    def plan(self, query: Query) -> Plan:
        constraints = self._constraints(query)
        text = unicodedata.normalize("NFC", " ".join(query.text.split()))
        if not text:
            return Plan(Combined(must=constraints), [])
        words = analysis.words(text)
        if len(words) > MAX_QUERY_WORDS:
            raise LimitError(f"A query may have {MAX_QUERY_WORDS} words at most. Use link for longer text.")
        weights = self._weights(query)
        unfinished = words[-1] if query.prefix and words else None
        corrections = {
            word: correction
            for word in words
            if query.fuzzy and word != unfinished and (correction := self._speller.correction(word))
        }
        corrected = " ".join(corrections.get(word, word) for word in words) if corrections else None

        telling = [
            word for word in words if word == unfinished or not analysis.is_stop_word(word, self._language)
        ]
        by_word = [
            _word_clause(word, corrections.get(word), word == unfinished, weights)
            for word in dict.fromkeys(telling or words)
        ]
        needed = len(by_word) if query.prefix else math.ceil(len(by_word) * _SHARE_OF_WORDS_NEEDED)
        matches = _exact_clauses(text, 1.0)
        if by_word:
            matches.append(Combined(should=by_word, at_least=needed))
        if corrected:
            matches += _exact_clauses(corrected, _CORRECTED_WEIGHT)
        if unfinished:
            matches += _completion_clauses(corrected or text)

        bonuses: list[Clause] = [
            AnyTerm(document.POPULARITY, [str(level)], _POPULARITY_SCORE)
            for level in range(1, document.POPULARITY_LEVELS + 1)
        ]
        if len(words) > 1:
            bonuses += [Phrase(field, corrected or text, weight) for field, weight in weights.items()]
        clause = Combined(must=[Combined(should=matches, at_least=1), *constraints], should=bonuses)
        return Plan(clause, [*telling, *corrections.values()], corrected)

    def _weights(self, query: Query) -> dict[str, float]:
        for field, weight in query.weights.items():
            if field not in document.TEXT_WEIGHTS:
                raise InputError(f"Unknown text field {field!r}. Use {', '.join(document.TEXT_WEIGHTS)}.")
            if not 0 <= weight <= 10:
                raise InputError(f"The weight of {field} must lie between 0 and 10.")
        return {
            field: weight for field, weight in {**document.TEXT_WEIGHTS, **query.weights}.items() if weight
        }

    def _constraints(self, query: Query) -> list[Clause]:
        clauses: list[Clause] = [self._fact(constraint, query) for constraint in query.where]
        if query.types:
            clauses.append(of_types(self._store.types.resolve(query.types)))
        if query.categories:
            clauses.append(self._in_categories(query.categories, query.category_depth))
        return clauses

    def _fact(self, constraint: str, query: Query) -> Clause:
        name, _, value = (part.strip() for part in constraint.partition("="))
        if not name or not value:
            raise InputError(f"Write a fact as PROPERTY=VALUE, such as mesh=D007251, not {constraint!r}.")
        if name.lower() == "type":
            return of_types(self._store.types.resolve([value]))
        if name.lower() == "category":
            return self._in_categories([value], query.category_depth)
        properties = self._store.properties
        known = properties.get(name.lower()) or properties.get(local_name(name).lower())
        if not known:
            choices = sorted({"type", "category", *properties.values()})
            advice = did_you_mean(name, choices) or f" Try one such as {', '.join(choices[:12])}."
            raise InputError(f"Unknown property {name!r}.{advice}")
        return AnyTerm(document.FACTS, [document.fact_term(known, value)])

    def _in_categories(self, names: Iterable[str], depth: int) -> Clause:
        titles = []
        for name in names:
            title = name.replace("_", " ").strip().removeprefix("Category:")
            found = self._store.categories_titled(title)
            if not found:
                advice = did_you_mean(title, self._store.categories()) or " Search with facets to see some."
                raise InputError(f"Unknown category {name!r}.{advice}")
            titles += found
        titles = closure(titles, self._store.subcategories, depth)
        if len(titles) > _MOST_CATEGORIES:
            raise LimitError(f"That reaches over {_MOST_CATEGORIES:,} categories. Lower the category depth.")
        return AnyTerm(document.CATEGORIES, titles)


def of_types(iris: Iterable[str]) -> Clause:
    return AnyTerm(document.TYPES, sorted(iris))


def named_like(name: str, type_iris: frozenset[str]) -> Clause:
    """Concepts that have `name`, or a name that is spelt much like it."""
    forms = document.name_forms(name)
    grams = sorted(trigrams(name))[:_MOST_TRIGRAMS]
    alike = Combined(
        should=[Term(document.NAME_TRIGRAMS, gram) for gram in grams], at_least=max(1, len(grams) * 3 // 5)
    )
    exact = AnyTerm(document.EXACT, [document.exact_term("any-key", forms["key"])], 1000.0)
    return Combined(must=[of_types(type_iris)] if type_iris else [], should=[alike, exact], at_least=1)


def _word_clause(word: str, correction: str | None, unfinished: bool, weights: dict[str, float]) -> Clause:
    ways: list[Clause] = [Phrase(field, word, weight) for field, weight in weights.items()]
    if correction:
        ways += [Phrase(field, correction, weight * _CORRECTED_WEIGHT) for field, weight in weights.items()]
    if unfinished:
        # What is half typed may be a rare word by accident, so its own BM25 score must not count.
        starts = [Prefix(document.NAME_WORDS, start) for start in folded_words(word)]
        return Combined(must=starts) if starts else Combined(should=ways, at_least=1)
    return Combined(should=ways, at_least=1)


def _exact_clauses(text: str, weight: float) -> list[Clause]:
    forms = document.name_forms(text)
    return [
        AnyTerm(document.EXACT, [document.exact_term(tier, forms[level])], score * weight)
        for tier, level, score in _EXACT_SCORES
    ]


def _completion_clauses(text: str) -> list[Clause]:
    start = document.name_forms(text)["folded"]
    return [
        Prefix(document.EXACT, document.exact_term("name-folded", start), _COMPLETES_NAME),
        Prefix(document.EXACT, document.exact_term("title-folded", start), _COMPLETES_TITLE),
    ]
