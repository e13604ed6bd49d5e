"""Corrects a query's words against the words of the knowledge base's names."""

import re
from collections import Counter
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from kb.names import fold, stem
from kb.search.clauses import Engine, Phrase, Request
from kb.store.reader import Store

_SHORTEST_CORRECTED = 4
_SHORTEST_WITH_TWO_TYPOS = 8
_LONGEST_COMPLETED = 32
_PAGES_READ, _PAGES_THAT_MAKE_A_WORD = 6, 2


class Speller:
    def __init__(self, store: Store, engine: Engine) -> None:
        self._store = store
        self._engine = engine
        self._words = lru_cache(maxsize=64)(store.name_words)
        self._starts = lru_cache(maxsize=8)(self._starts_of_length)
        self.correction = lru_cache(maxsize=4096)(self._correction)

    def corrected_start(self, start: str) -> str | None:
        """The nearest way in which a word of a name starts; None when `start` is one, or none is near."""
        folded = fold(start)
        if not _is_correctable(folded) or folded in (starts := self._starts(len(folded))):
            return None
        near = _near(folded, starts)
        return min(near)[-1] if near else None

    def _correction(self, word: str) -> str | None:
        """The nearest word of a name; None when `word` is a real one, or none is near."""
        folded = fold(word)
        if not _is_correctable(folded) or folded in self._words(len(folded)):
            return None
        lengths = range(len(folded) - _typos(folded), len(folded) + _typos(folded) + 1)
        near = [found for length in lengths for found in _near(folded, self._words(length))]
        if not near or any(stem(candidate) == stem(folded) for *_, candidate in near):
            return None
        return None if self._is_in_use(word) else min(near)[-1]

    def _is_in_use(self, word: str) -> bool:
        """Whether pages write the word. The index cannot tell, because a typo may have a real word's stem."""
        [response] = self._engine.search([Request(Phrase("body", word), _PAGES_READ)])
        written = re.compile(rf"{re.escape(word.lower())}\b")
        texts = (self._store.text_of(self._store.concept(number)) for number, _ in response.hits)
        return sum(bool(written.search(text.lower())) for text in texts) >= _PAGES_THAT_MAKE_A_WORD

    def _starts_of_length(self, length: int) -> list[str]:
        words = (word for longer in range(length, _LONGEST_COMPLETED) for word in self._words(longer))
        return [start for start, _ in Counter(word[:length] for word in words).most_common()]


def _is_correctable(folded: str) -> bool:
    return len(folded) >= _SHORTEST_CORRECTED and folded.isalpha()


def _typos(folded: str) -> int:
    return 2 if len(folded) >= _SHORTEST_WITH_TWO_TYPOS else 1


def _near(folded: str, commonest_first: list[str]) -> list[tuple[float, bool, int, str]]:
    """The likeliest is the least: few typos, none in the first letter, a common word."""
    found = process.extract(folded, commonest_first, scorer=OSA.distance, score_cutoff=_typos(folded))
    return [(distance, candidate[0] != folded[0], rank, candidate) for candidate, distance, rank in found]
