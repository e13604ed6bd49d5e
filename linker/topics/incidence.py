"""A small part of a graph as a table."""

from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np

from kb.vectors import Key
from linker.arrays import Array


def incidence(rows: Sequence[Collection[Key]]) -> tuple[Array, list[Key]]:
    """1 where a row has a column's key, and 0 elsewhere; and the key of each column."""
    columns: dict[Key, int] = {}
    places = [columns.setdefault(key, len(columns)) for key in chain.from_iterable(rows)]
    table = np.zeros((len(rows), len(columns)))
    table[np.repeat(np.arange(len(rows)), [*map(len, rows)]), places] = 1
    return table, list(columns)
