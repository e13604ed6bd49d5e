"""Whole articles as unit vectors, and cosines among many of them. Python touches each distinct word once."""

import math
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kb.search import weighting
from kb.search.weighting import Vector

_CHUNKS_KEPT = 500_000
_LOW_BITS = 0xFFFF
# In UTF-8: lowers ASCII letters, blanks the rest of ASCII but its digits, and leaves other characters whole.
_FOLDING = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256)).lower()


class TextVectors(dict[bytes, bytes]):
    """Makes vectors without rarities. It keeps, for each chunk of text between blanks, its stems' places."""

    def __init__(self, language: str) -> None:
        self._language = language

    def of(self, text: str) -> Vector:
        chunks = text.encode(errors="replace").translate(_FOLDING).split()
        in_order = np.frombuffer(b"".join(map(self.__getitem__, chunks)), np.int32)
        places, uses = np.unique(in_order, return_counts=True)
        weights = 1 + np.log(uses, dtype=np.float32)
        return Vector(places, weights / (math.sqrt(weights @ weights) or 1))

    def __missing__(self, chunk: bytes) -> bytes:
        if len(self) >= _CHUNKS_KEPT:
            self.clear()
        if chunk.isascii():
            stem = weighting.telling_stem(chunk.decode(), self._language)
            places = _place(stem) if stem else b""
        else:
            words = weighting.counted_words(chunk.decode(), self._language)
            places = b"".join(_place(stem) * word.uses for stem, word in words.items())
        self[chunk] = places
        return places


def _place(stem: str) -> bytes:
    return weighting.place_of(stem).to_bytes(4, sys.byteorder)


def cosines_with(query: Vector, others: Sequence[Vector]) -> list[float]:
    """All must be unit vectors."""
    if not (others and len(query.places)):
        return [0.0] * len(others)
    places, weights, sizes = _in_a_row(others)
    # A small table of hash bits rules out most places at once.
    possible = np.zeros(_LOW_BITS + 1, bool)
    possible[query.places & _LOW_BITS] = True
    near = possible.take(places & _LOW_BITS).nonzero()[0]
    order = query.places.argsort()
    matches = order.take(query.places[order].searchsorted(places[near]), mode="clip")
    products = weights[near] * query.weights[matches] * (query.places[matches] == places[near])
    owners = sizes.cumsum().searchsorted(near, "right")
    cosines: list[float] = np.minimum(1.0, np.bincount(owners, products, len(others))).tolist()
    return cosines


def cosines_among(vectors: Sequence[Vector]) -> NDArray[np.float64]:
    """Weighted by rarity among these vectors, which brings out what tells them apart."""
    count, (places, weights, sizes) = len(vectors), _in_a_row(vectors)
    owners = np.arange(count).repeat(sizes)
    # One entry of each place stands for all that have it. This finds them several times quicker than sorting.
    standing = np.empty(places.max(initial=0) + 1, np.int32)
    standing[places] = np.arange(len(places), dtype=np.int32)
    groups = standing.take(places).astype(np.intp)
    spreads = np.bincount(groups)
    rarities = np.log((count + 1) / np.arange(1, count + 1), dtype=np.float32) + 0.5
    weights *= rarities.take(spreads.take(groups) - 1)
    weights /= np.sqrt(np.bincount(owners, weights * weights, count), dtype=np.float32).repeat(sizes)
    # Most places are in one vector alone, and add only to its norm. They all go to an unused first column.
    shared = (spreads > 1).nonzero()[0]
    columns = np.zeros_like(spreads)
    columns[shared] = np.arange(1, len(shared) + 1)
    table = np.zeros((count, len(shared) + 1), np.float32)
    table.ravel()[owners * table.shape[1] + columns.take(groups)] = weights
    table[:, 0] = 0
    products: NDArray[np.float64] = (table @ table.T).astype(np.float64)
    np.fill_diagonal(products, sizes > 0)
    return products


def _in_a_row(vectors: Sequence[Vector]) -> tuple[NDArray[np.intp], NDArray[np.float32], NDArray[np.intp]]:
    """All their places, all their weights, and how many each has."""
    places, weights = zip(*vectors, strict=True)
    return np.concatenate(places, dtype=np.intp), np.concatenate(weights), np.array([*map(len, places)])
