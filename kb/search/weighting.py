"""Texts as unit vectors, weighted as SMART's lnc.ltc, so that a cosine means the same on both engines.

Only a query's words are weighted by rarity. So a concept's vector needs nothing but its own text,
and is made when it is first retrieved.
"""

import math
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.search import analysis
from kb.search.clauses import Engine, Phrase, Request

_DIMENSIONS = 1 << 22
_LONGEST_WORD = 40
_COUNTS_A_CALL = 1_000
_COUNTS_KEPT = 500_000


class Vector(NamedTuple):
    places: NDArray[np.int32]
    """The hashes of its stems."""
    weights: NDArray[np.float32]


class Word(NamedTuple):
    spelling: str
    """One way to write the stem, for an engine to analyse."""
    uses: int


@lru_cache(maxsize=1 << 18)
def telling_stem(word: str, language: str) -> str:
    """The stem of a lower-case word; empty for a stop word."""
    if len(word) > _LONGEST_WORD or analysis.is_stop_word(word, language):
        return ""
    return "".join(analysis.analyzer(language).analyze(word))


def counted_words(text: str, language: str) -> dict[str, Word]:
    """The telling words of a text, by stem."""
    found: dict[str, Word] = {}
    for word, uses in Counter(analysis.words(unicodedata.normalize("NFC", text).lower())).items():
        if stem := telling_stem(word, language):
            found[stem] = Word(word, uses + found[stem].uses if stem in found else uses)
    return found


def damped(words: Mapping[str, Word]) -> dict[str, float]:
    return {stem: 1 + math.log(word.uses) for stem, word in words.items()}


def place_of(stem: str) -> int:
    return zlib.crc32(stem.encode()) % _DIMENSIONS


def unit_vector(weights: Mapping[str, float]) -> Vector:
    by_place = {place_of(stem): weight for stem, weight in weights.items()}
    values = np.fromiter(by_place.values(), np.float32, len(by_place))
    return Vector(np.fromiter(by_place, np.int32, len(by_place)), values / (math.sqrt(values @ values) or 1))


class Frequencies:
    """How many documents of an index have a word in a field. The engine is asked once for each stem."""

    def __init__(self, engine: Engine, field: str) -> None:
        self._engine = engine
        self._field = field
        self._counts: dict[str, int] = {}

    def of(self, texts: Iterable[Mapping[str, Word]]) -> Mapping[str, int]:
        """Has an entry for each stem of the texts, and may have more."""
        if len(self._counts) > _COUNTS_KEPT:
            self._counts = {}
        counts = self._counts
        new = [*{s: word.spelling for words in texts for s, word in words.items() if s not in counts}.items()]
        for start in range(0, len(new), _COUNTS_A_CALL):
            batch = new[start : start + _COUNTS_A_CALL]
            requests = [Request(Phrase(self._field, spelling), 0, count=True) for _, spelling in batch]
            for (stem, _), response in zip(batch, self._engine.search(requests), strict=True):
                counts[stem] = response.total
        return counts
