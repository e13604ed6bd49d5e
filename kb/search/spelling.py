"""Corrects a query's words against the words of the knowledge base's names."""

from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from kb.names import fold, stem
from kb.store.reader import Store

_SHORTEST_CORRECTED = 4
_SHORTEST_WITH_TWO_TYPOS = 8


class Speller:
    def __init__(self, store: Store) -> None:
        self._words = lru_cache(maxsize=64)(store.name_words)

    def correction(self, word: str) -> str | None:
        """The nearest word of a name; None when `word` is one, or none is near."""
        folded = fold(word)
        if len(folded) < _SHORTEST_CORRECTED or not folded.isalpha() or folded in self._words(len(folded)):
            return None
        typos = 2 if len(folded) >= _SHORTEST_WITH_TWO_TYPOS else 1
        near = [
            (distance, candidate[0] != folded[0], rank, candidate)
            for length in range(len(folded) - typos, len(folded) + typos + 1)
            for candidate, distance, rank in process.extract(
                folded, self._words(length), scorer=OSA.distance, score_cutoff=typos
            )
        ]
        if not near or any(stem(candidate) == stem(folded) for *_, candidate in near):
            return None
        return min(near)[-1]
