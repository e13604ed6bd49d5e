"""Sparse matrices with a row an entity, so that many pairs are compared at once."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from linker.arrays import Array, numbered

Rows = Any
"""A `scipy.sparse.csr_array`."""


class Pairs(NamedTuple):
    firsts: Array
    seconds: Array

    def take(self, chosen: Array | slice) -> "Pairs":
        return Pairs(self.firsts[chosen], self.seconds[chosen])

    def dot(self, rows: Rows, others: Rows | None = None) -> Array:
        """Of the first's row in `rows` with the second's in `others`, by default the same matrix."""
        products = rows[self.firsts].multiply((rows if others is None else others)[self.seconds])
        dots: Array = products @ np.ones(rows.shape[1], np.float32)
        return dots

    def same(self, numbers: Array) -> Array:
        """A number below 0 equals nothing."""
        same: Array = (numbers[self.firsts] == numbers[self.seconds]) & (numbers[self.firsts] >= 0)
        return same

    def differ(self, numbers: Array) -> Array:
        """A number below 0 differs from nothing."""
        differ: Array = (numbers[self.firsts] != numbers[self.seconds]) & (self.least(numbers) >= 0)
        return differ

    def least(self, values: Array) -> Array:
        least: Array = np.minimum(values[self.firsts], values[self.seconds])
        return least

    def most(self, values: Array) -> Array:
        most: Array = np.maximum(values[self.firsts], values[self.seconds])
        return most


def rows_of(
    contents: Iterable[Mapping[Any, float] | Iterable[Any]], columns: dict[Any, int] | None = None
) -> Rows:
    """Each row is given as its keys, or as their weights. `columns` gathers each key's column."""
    columns = {} if columns is None else columns
    places, weights, edges = list[int](), list[float](), [0]
    for content in contents:
        row = content if isinstance(content, dict) else dict.fromkeys(content, 1.0)
        places += [columns.setdefault(key, len(columns)) for key in row]
        weights += row.values()
        edges.append(len(places))
    arrays = np.array(weights, np.float32), np.array(places, np.int32), np.array(edges, np.int32)
    rows = sparse.csr_array(arrays, (len(edges) - 1, len(columns) + 1))
    rows.sort_indices()
    return rows


def unit_rows(rows: Rows) -> Rows:
    lengths = np.sqrt(rows.multiply(rows).sum(axis=1)) + 1e-9
    scaled = rows.copy()
    scaled.data /= np.repeat(lengths, np.diff(rows.indptr))
    return scaled


def heaviest(rows: Rows, count: int) -> Rows:
    """Only the `count` greatest values of each row."""
    sizes = np.diff(rows.indptr)
    order = np.lexsort((-rows.data, np.repeat(np.arange(len(sizes)), sizes)))
    kept = rows.copy()
    kept.data[order[np.arange(len(order)) - np.repeat(rows.indptr[:-1], sizes) >= count]] = 0
    kept.eliminate_zeros()
    return kept


def numbers_of(values: Sequence[Hashable | None]) -> Array:
    """Equal values get equal numbers, and None gets -1."""
    seen: dict[Hashable, int] = {}
    return np.array([-1 if one is None else seen.setdefault(one, len(seen)) for one in values], np.int64)


def one_hot(numbers: Array) -> Rows:
    """A number below 0 gives an empty row."""
    known = np.flatnonzero(numbers >= 0)
    columns, count = numbered(numbers[known])
    return sparse.csr_array((np.ones(len(known), np.float32), (known, columns)), (len(numbers), count + 1))
