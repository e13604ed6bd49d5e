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
from kb.search.clauses import AnyTerm, Best, Clause, Combined, Phrase, Prefix, Term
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
_COMPLETION_SCORES = {"name-folded": 30.0, "title-folded": 2.0, "own-folded": 8.0}
_POPULARITY_CLAUSES: list[Clause] = [
    AnyTerm(document.POPULARITY, [str(level)], 1.5 * level)
    for level in range(1, document.POPULARITY_LEVELS + 1)
]
_CORRECTED_NAME_WEIGHT, _CORRECTED_WORD_WEIGHT = 0.3, 0.9
_SHARE_OF_OTHER_FIELDS = 0.1
_TOGETHER_WEIGHT, _AS_TYPED_WEIGHT = 1.25, 0.5
_SHARE_OF_WORDS_NEEDED = 0.75
_MOST_CATEGORIES = 50_000
_LONGEST_START = 200  # characters; a cluster refuses a prefix of 1,000 bytes
_MOST_TRIGRAMS = 200


@dataclass(frozen=True)
class Plan:
    clause: Clause
    words: list[str]
    """What a snippet should show."""
    corrected_text: str | None = None


class Planner:
    def __init__(self, store: Store, speller: Speller) -> None:
        self._store = store
        self._language = store.summary.site.language
        self._speller = speller

    def plan(self, query: Query, *, doubt_last_word: bool = False) -> Plan:
        """With `doubt_last_word`, the word to complete may have a typo too."""
        constraints, weights = self._constraints(query), self._weights(query)
        text = unicodedata.normalize("NFC", " ".join(query.text.split()))
        if not text:
            return Plan(Combined(must=constraints), [])
        words = analysis.words(text)
        if max(len(words), len(folded_words(text))) > MAX_QUERY_WORDS:
            raise LimitError(f"A query may have {MAX_QUERY_WORDS} words at most. Use link for longer text.")
        unfinished = words.pop() if query.prefix and words else ""
        corrections = self._corrections(words) if query.fuzzy else {}
        if doubt_last_word and (start := self._speller.corrected_start(unfinished)):
            corrections[unfinished] = start
            unfinished = start
        corrected = analysis.with_words_replaced(text, corrections) if corrections else None

        telling = [word for word in words if not analysis.is_stop_word(word, self._language)]
        telling = list(dict.fromkeys(telling if telling or unfinished else words))
        by_word = [_word_clause(word, corrections.get(word), weights) for word in telling]
        matches = _exact_clauses(text, 1.0)
        if corrected:
            matches += _exact_clauses(corrected, _CORRECTED_NAME_WEIGHT)
        if starts := [
            Prefix(document.NAME_WORDS, start[:_LONGEST_START]) for start in folded_words(unfinished)
        ]:
            # What is half typed may be a rare word by accident, so its own BM25 score must not count.
            matches += [Combined(must=[*by_word, *starts]), *_completion_clauses(corrected or text)]
        elif by_word:
            matches.append(
                Combined(should=by_word, at_least=math.ceil(len(by_word) * _SHARE_OF_WORDS_NEEDED))
            )

        bonuses = [*_POPULARITY_CLAUSES]
        meant = [corrections.get(word, word) for word in telling]
        if len(words) > 1 and not unfinished:
            bonuses += _closeness_clauses(corrected or text, meant, weights)
        clause = Combined(must=[Combined(should=matches, at_least=1), *constraints], should=bonuses)
        return Plan(clause, meant, corrected)

    def _corrections(self, words: list[str]) -> dict[str, str]:
        return {
            word: correction
            for word in words
            if not analysis.is_stop_word(word, self._language)
            and (correction := self._speller.correction(word))
        }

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


def named_like(name: str, corrected: str | None, type_iris: frozenset[str]) -> Clause:
    """Concepts that have `name` or its correction, or a name that is spelt much like it."""
    keys = [document.name_forms(text)["key"] for text in (name, corrected) if text]
    grams = sorted(trigrams(name))[:_MOST_TRIGRAMS]
    alike = Combined(
        should=[Term(document.NAME_TRIGRAMS, gram) for gram in grams], at_least=max(1, len(grams) * 3 // 5)
    )
    exact = AnyTerm(document.EXACT, [document.exact_term("any-key", key) for key in keys], 1000.0)
    return Combined(must=[of_types(type_iris)] if type_iris else [], should=[alike, exact], at_least=1)


def _word_clause(word: str, correction: str | None, weights: dict[str, float]) -> Clause:
    """Mostly the word's best field, so that one word in all fields does not beat all words in one."""
    spellings = {word: 1.0}
    if correction:
        spellings[correction] = _CORRECTED_WORD_WEIGHT
    elif len(parts := folded_words(word)) > 1:
        spellings[" ".join(parts)] = 1.0  # "covid19" for "COVID-19"
    ways = [
        Phrase(field, spelling, weight * trust)
        for spelling, trust in spellings.items()
        for field, weight in weights.items()
    ]
    return Best(ways, _SHARE_OF_OTHER_FIELDS)


def _closeness_clauses(text: str, words: list[str], weights: dict[str, float]) -> list[Clause]:
    """Rewards the words for standing in one short field, and more for standing as they were typed."""
    together = [
        Combined(must=[Phrase(field, word, weight * _TOGETHER_WEIGHT) for word in words])
        for field, weight in weights.items()
        if field != "body"
    ]
    as_typed = [Phrase(field, text, weight * _AS_TYPED_WEIGHT) for field, weight in weights.items()]
    return [Best(together), Best(as_typed, _SHARE_OF_OTHER_FIELDS)]


def _exact_clauses(text: str, weight: float) -> list[Clause]:
    forms = document.name_forms(text)
    return [
        AnyTerm(document.EXACT, [document.exact_term(tier, forms[level])], score * weight)
        for tier, level, score in _EXACT_SCORES
    ]


def _completion_clauses(text: str) -> list[Clause]:
    start = document.name_forms(text)["folded"][:_LONGEST_START]
    return [
        Prefix(document.EXACT, document.exact_term(tier, start), score)
        for tier, score in _COMPLETION_SCORES.items()
    ]
