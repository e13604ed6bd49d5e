"""Cuts a text where no token can go on, and tells which of the fragments are the same.

A text repeats its words, so the pattern of a token need only be run on the few distinct fragments.
"""

import string
from typing import NamedTuple

import numpy as np

from linker.arrays import Array

_WITHIN, _BLANK, _ALONE = range(3)
_LAST_BLANK = 0x3000
_KIND_OF_CODE = np.array(
    [_BLANK if chr(code).isspace() else _WITHIN for code in range(_LAST_BLANK + 2)], np.uint8
)
# A possessive has an apostrophe in it, and is none before an underscore.
_KIND_OF_CODE[[ord(sign) for sign in f"\0{string.punctuation}" if sign not in "'_"]] = _ALONE
_BASE = np.uint64(0x9E3779B97F4A7C15)


class Fragments(NamedTuple):
    starts: Array
    numbers: Array
    """The place of each among the distinct ones."""
    distinct: list[str]


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def fragments_of(text: str) -> Fragments:
    """All but the lone spaces. The text must not be empty."""
    codes = code_points(text)
    kinds = _KIND_OF_CODE.take(codes, mode="clip")
    is_edge = np.ones(len(codes) + 1, bool)
    is_edge[1:-1] = (kinds[1:] != kinds[:-1]) | (kinds[1:] == _ALONE)
    edges = np.flatnonzero(is_edge)
    kept = np.flatnonzero((codes[edges[:-1]] != ord(" ")) | (np.diff(edges) > 1))
    starts, ends = edges[kept], edges[kept + 1]

    # A polynomial hash. The last factor brings all fragments to the same power, wherever they stand.
    powers = np.full(len(codes), _BASE).cumprod()
    hashes = np.add.reduceat(powers * codes, edges[:-1])[kept] * powers[::-1][starts]
    distinct, numbers = np.unique(hashes, return_inverse=True)
    examples = np.empty(len(distinct), np.int64)
    examples[numbers] = np.arange(len(numbers))
    ranges = zip(starts[examples].tolist(), ends[examples].tolist(), strict=True)
    return Fragments(starts, numbers, [text[start:end] for start, end in ranges])
