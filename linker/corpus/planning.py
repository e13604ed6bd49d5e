"""Turns a corpus query into weighted terms, and those into an engine's clauses."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from kb.errors import LimitError
from kb.search import analysis, weighting
from kb.search.clauses import AnyTerm, Clause, Combined, Phrase
from kb.search.query import MAX_CONSTRAINTS
from linker.arrays import Array
from linker.corpus.concepts import CorpusConcepts
from linker.corpus.query import CorpusQuery
from linker.corpus.ranking import RECIPES
from linker.corpus.shelf import Shelf
from linker.corpus.terms import CONCEPTS, MENTIONED, TEXT, Kind, kinds_of, term, word_terms
from linker.document import Mention

_QUOTED = re.compile(r'["“„]([^"“”„]{1,200})["”“]')
_LONGEST_WITH_PHRASES = 300
"""A longer text is a document to find the like of, and its quotation marks are its own."""
_TERMS_FOR_THE_ENGINE = 300


class Plan:
    def __init__(
        self, query: CorpusQuery, mentions: Sequence[Mention], concepts: CorpusConcepts, language: str
    ) -> None:
        self.recipe = recipe = RECIPES[query.method]
        words = weighting.counted_words(query.text, language)
        self.stems = set(words)
        self.keys: set[str] = set()
        """Those of the query's concepts and filters, to be highlighted."""
        self.weights: dict[int, float] = defaultdict(float)
        self.stands_for: dict[int, list[int]] = defaultdict(list)
        self.length = sum(word.uses for word in words.values())
        for stem, word in words.items():
            for kind, one in zip((Kind.WORD, Kind.ROOT, Kind.OPENING), word_terms(stem), strict=True):
                if kind in recipe.weights:
                    self.weights[one] += recipe.weights[kind] * word.uses
        for mention in mentions:
            for key in concepts.keys_of(mention.concept.id) if mention.concept else ():
                self.keys.add(key)
                self.weights[term(Kind.CONCEPT, key)] += recipe.weights[Kind.CONCEPT]
                for stem in weighting.counted_words(mention.text, language) if recipe.synonyms else ():
                    if stem in words:
                        self.stands_for[term(Kind.CONCEPT, key)] += word_terms(stem)[:2]

        self.constraints = _phrases(query.text)
        groups = [concepts.keys_of(reference) for reference in query.concepts]
        groups += [concepts.keys_of_types(query.types)] if query.types else []
        for keys in groups:
            self.keys.update(keys)
            self.constraints.append(mentioning(keys))
        self.filter_terms = [
            term(Kind.CONCEPT, key) for keys in groups[: len(query.concepts)] for key in keys
        ]

    def matching(self, weights: Mapping[int, float], shelf: Shelf) -> Clause:
        known = telling_terms(weights, shelf).tolist()
        spellings = shelf.labels(known)
        clauses = [
            Phrase(TEXT, spelling, weights[one])
            if (spelling := spellings.get(one))
            else Phrase(CONCEPTS, str(one), weights[one] + self._weight_as_words(one))
            for one in known
        ]
        return Combined(should=clauses, at_least=1)

    def _weight_as_words(self, concept: int) -> float:
        return sum(self.weights[one] for one in self.stands_for.get(concept, ())[::2])


def mentioning(keys: Sequence[str]) -> Clause:
    return AnyTerm(MENTIONED, [str(term(Kind.MENTIONED, key)) for key in keys])


def telling_terms(weights: Mapping[int, float], shelf: Shelf) -> Array:
    """The words and concepts that the corpus has, sorted; of very many, the most telling."""
    terms = np.array(sorted(weights), np.int64)
    frequencies = shelf.frequencies(terms)
    is_known = np.isin(kinds_of(terms), (Kind.WORD, Kind.CONCEPT)) & (frequencies > 0)
    merits = [weights[one] for one in terms[is_known].tolist()] / np.log1p(frequencies[is_known])
    return np.sort(terms[is_known][np.argsort(-merits, kind="stable")[:_TERMS_FOR_THE_ENGINE]])


def _phrases(text: str) -> list[Clause]:
    quoted = _QUOTED.findall(text) if len(text) <= _LONGEST_WITH_PHRASES else []
    if len(quoted) > MAX_CONSTRAINTS:
        raise LimitError(f"A query may have {MAX_CONSTRAINTS} quoted phrases at most.")
    return [Phrase(TEXT, phrase) for phrase in quoted if analysis.words(phrase)]
