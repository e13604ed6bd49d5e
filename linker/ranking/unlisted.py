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
_LONGEST_EXACT_WORD = 3
_LIKENESS_OF_WORDS = 80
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
                match
                for match in matches
                if match.similarity >= _LEAST_SIMILARITY
                and _says_all_of_a_name(name, generation.store.concept(match.number))
            ]
            for name, matches in zip(names, generation.searcher.named_like(names, type_iris), strict=True)
        ]

    return named_like


def _says_all_of_a_name(text: str, concept: ConceptRecord) -> bool:
    """An enzyme is written much like its deficiency, and type 1 like type 2. Neither may pass for the other."""
    from rapidfuzz import fuzz

    said = name_key(text.lower()).split(" ")
    closed_up = "".join(said)

    def is_said(word: str) -> bool:
        if len(word) <= _LONGEST_EXACT_WORD:
            return word in said or word in _MINOR_WORDS or not word.isalnum()
        return word in closed_up or any(fuzz.ratio(word, other) >= _LIKENESS_OF_WORDS for other in said)

    return any(
        all(map(is_said, name_key(name.text.lower()).split(" "))) and 2 * len(name.text) > len(text)
        for name in concept.names
        if is_established(name)
    )


def guesses(evidence: Evidence, names: Sequence[str], named_like: NamedLike) -> dict[str, list[Guess]]:
    """In one call to the index."""
    distinct = list(dict.fromkeys(names))
    found = {}
    for name, matches in zip(distinct, named_like(distinct) if distinct else [], strict=True):
        similarities = dict(matches[:_MOST_FROM_INDEX])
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
