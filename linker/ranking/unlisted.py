"""Candidates for a name that the lexicon lacks: those with a name like it, or with a name inside it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from kb.concept import ConceptRecord
from kb.generation import Generation
from kb.names import name_key
from kb.search.document import is_established
from linker.ranking import priors
from linker.ranking.evidence import ANY_FORM, Evidence

_LEAST_SIMILARITY = 0.5
_MOST_FROM_INDEX = 5
_LONGEST_EXACT_WORD, _LONGEST_ENDING, _SHORTEST_MISTYPED = 4, 2, 6
_SIMILARITY_OF_A_TYPO = 0.97
_MINOR_WORDS = frozenset(["and", "in", "of", "the"])

NamedLike = Callable[[Sequence[str]], Sequence[Sequence[tuple[int, float]]]]
"""Asks the search index: for each name, concepts and how alike their nearest name is."""


class Guess(NamedTuple):
    concept: int
    similarity: float
    as_ending: float = 0.0
    as_opening: float = 0.0
    """How much of the name one of the concept's names fills, at its end or its start."""


def index_lookup(generation: Generation, type_iris: frozenset[str]) -> NamedLike:
    def named_like(names: Sequence[str]) -> list[list[tuple[int, float]]]:
        return [
            [
                (number, similarity)
                for number, by_trigrams in matches
                if (by_trigrams >= _LEAST_SIMILARITY or name.isalpha())
                and (similarity := _checked(name, generation.store.concept(number), by_trigrams))
            ]
            for name, matches in zip(names, generation.searcher.named_like(names, type_iris), strict=True)
        ]

    return named_like


def _checked(text: str, concept: ConceptRecord, similarity: float) -> float:
    """0 unless the text has all the words of one of the concept's names; high if it is one mistyped.

    An enzyme is written much like its deficiency, and hypoplasia like hyperplasia. Neither is the other.
    """
    from rapidfuzz.distance import OSA, Prefix

    said = name_key(text.lower())
    said_words, closed_up = said.split(" "), said.replace(" ", "")

    def is_said(word: str) -> bool:
        if len(word) <= _LONGEST_EXACT_WORD:
            return word in said_words or word in _MINOR_WORDS or not word.isalnum()
        root = max(_LONGEST_EXACT_WORD + 1, len(word) - _LONGEST_ENDING)
        return word in closed_up or any(
            OSA.distance(word, other) <= 1 or Prefix.similarity(word, other) >= root for other in said_words
        )

    keys = {name_key(name.text.lower()) for name in concept.names if is_established(name)}
    fitting = [key for key in keys if 2 * len(key) > len(said) and all(map(is_said, key.split(" ")))]
    if len(said) >= _SHORTEST_MISTYPED and any(OSA.distance(key, said) <= 1 for key in fitting):
        return max(similarity, _SIMILARITY_OF_A_TYPO)
    return similarity if fitting else 0.0


def guesses(evidence: Evidence, names: Sequence[str], named_like: NamedLike) -> dict[str, list[Guess]]:
    """In one call to the index."""
    distinct = list(dict.fromkeys(names))
    found = {}
    for name, matches in zip(distinct, named_like(distinct) if distinct else [], strict=True):
        similarities = dict(sorted(matches, key=lambda match: -match[1])[:_MOST_FROM_INDEX])
        words = name.split()
        ending = _longest_listed(evidence, name, [" ".join(words[cut:]) for cut in range(1, len(words))])
        opening = _longest_listed(evidence, name, [" ".join(words[:-cut]) for cut in range(1, len(words))])
        for concept, share in [*ending.items(), *opening.items()]:
            similarities[concept] = max(similarities.get(concept, 0.0), 2 * share / (1 + share))
        found[name] = [
            Guess(concept, similarity, ending.get(concept, 0.0), opening.get(concept, 0.0))
            for concept, similarity in similarities.items()
            if similarity >= _LEAST_SIMILARITY
        ]
    return found


def _longest_listed(evidence: Evidence, name: str, parts: list[str]) -> dict[int, float]:
    """The likeliest concept of the first of `parts` that has one, and that part's share of the name."""
    if not parts:
        return {}
    lexicon = evidence.lexicon
    owners, senses = lexicon.senses_of(lexicon.names_written(parts))
    weights = evidence.counts.sense_links[senses, ANY_FORM] + priors.pseudo_links(lexicon.sense_bits[senses])
    usable = np.flatnonzero((weights > 0) & (lexicon.sense_concepts[senses] >= 0))
    if not len(usable):
        return {}
    best = min(usable.tolist(), key=lambda row: (owners[row], -weights[row]))
    return {int(lexicon.sense_concepts[senses[best]]): len(parts[owners[best]]) / len(name)}
