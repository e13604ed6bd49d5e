"""What a text is about around each span, as sums of word vectors."""

from dataclasses import dataclass

import numpy as np

from linker.arrays import Array, Arrays
from linker.spotting.tokens import Tokens

DIMENSIONS = 64
_WORDS_EACH_SIDE = 8
_ROWS_AT_ONCE = 128
"""NumPy sums a column at a time, which is slow unless the rows stay in the nearest cache."""


@dataclass(frozen=True)
class Words(Arrays):
    hashes: Array
    """Sorted."""
    vectors: Array
    """Whole numbers, so that their sums are exact in any order. A last row of zeros serves unknown words."""
    telling: Array
    """Whether a word's vector is other than zero."""


class Context:
    def __init__(self, tokens: Tokens, words: Words) -> None:
        self.word_numbers = tokens.places_among(words.hashes)
        telling = words.telling[self.word_numbers]
        self._telling_before = np.concatenate([[0], telling.cumsum()])
        self._sums = np.zeros((self._telling_before[-1] + 1, DIMENSIONS), np.int32)
        self._sums[1:] = words.vectors.take(self.word_numbers[telling], axis=0)
        for start in range(0, len(self._sums), _ROWS_AT_ONCE):
            rows = self._sums[start : start + _ROWS_AT_ONCE + 1]
            np.add.accumulate(rows, axis=0, out=rows)
        self._passages = tokens.passages
        self._passage_edges = self._passages.searchsorted(np.arange(self._passages[-1] + 2))

    def within(self, firsts: Array, afters: Array) -> Array:
        return self._between(self._telling_before[firsts], self._telling_before[afters])

    def near(self, firsts: Array, afters: Array) -> Array:
        """The words just before and after each range of tokens, within its passage."""
        passages, before = self._passages[firsts], self._telling_before
        left = np.maximum(before[firsts] - _WORDS_EACH_SIDE, before[self._passage_edges[passages]])
        right = np.minimum(before[afters] + _WORDS_EACH_SIDE, before[self._passage_edges[passages + 1]])
        around: Array = self._between(left, np.maximum(right, before[afters])) - self.within(firsts, afters)
        return around

    def of_passages(self) -> Array:
        return self.within(self._passage_edges[:-1], self._passage_edges[1:])

    def _between(self, starts: Array, ends: Array) -> Array:
        sums: Array = self._sums.take(ends, axis=0) - self._sums.take(starts, axis=0)
        return sums


def unit(vectors: Array) -> Array:
    scaled = vectors.astype(np.float32)
    scaled /= np.sqrt(dots(scaled, scaled))[:, None] + 1e-6
    return scaled


def dots(first: Array, second: Array) -> Array:
    products: Array = np.einsum("ij,ij->i", first, second)
    return products
