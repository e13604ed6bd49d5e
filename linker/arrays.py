"""Groups of NumPy arrays that are kept as files and opened by memory map, and ragged rows over them."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from kb.errors import StorageError

Array = NDArray[Any]


@dataclasses.dataclass(frozen=True)
class Arrays:
    """The base of a dataclass whose fields are all arrays."""

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        for name, array in vars(self).items():
            np.save(folder / f"{name}.npy", array, allow_pickle=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Opens at once at any size, and processes share the memory."""
        paths = [folder / f"{field.name}.npy" for field in dataclasses.fields(cls)]
        try:
            return cls(*(np.asarray(np.load(path, mmap_mode="r", allow_pickle=False)) for path in paths))
        except (OSError, ValueError, EOFError) as error:
            raise StorageError(
                f"Cannot read {folder} ({error}). Restore it from a copy, or build again."
            ) from None


@dataclasses.dataclass(frozen=True)
class Table(Arrays):
    """Arrays that are the columns of one table."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def take(self, rows: Array | slice) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    @classmethod
    def joined(cls, tables: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(table).values() for table in tables), strict=True)))


def places(sorted_keys: Array, keys: Array) -> Array:
    """Where each key stands among `sorted_keys`; -1 when it is absent."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    # In order, the searches find what they need in the processor's cache: thrice as fast, sorting included.
    order, found = keys.argsort(), np.empty(len(keys), np.int64)
    found[order] = np.minimum(sorted_keys.searchsorted(keys[order]), len(sorted_keys) - 1)
    return np.where(sorted_keys[found] == keys, found, -1)


def expand(starts: Array, ends: Array) -> tuple[Array, Array]:
    """For every position in every range: the index of its range, and the position."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - (lengths.cumsum() - lengths))[owners]


def group_sum(groups: Array, values: Array, count: int) -> Array:
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


def group_max(groups: Array, values: Array, count: int, least: float = 0.0) -> Array:
    greatest = np.full(count, least, values.dtype)
    np.maximum.at(greatest, groups, values)
    return greatest


def pair_ids(first: Array, second: Array) -> Array:
    """One integer for each pair, in the pairs' order. `second` may be as low as -8."""
    ids: Array = (first.astype(np.int64) << 32) + second + 8
    return ids


def distinct(keys: Array) -> Array:
    """In order. On hashes it is faster than `np.unique`, which makes a hash table of them."""
    ordered = np.sort(keys)
    kept: Array = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
    return kept


def numbered(keys: Array) -> tuple[Array, int]:
    """Each key's place among the distinct ones, and how many those are."""
    values, inverse = np.unique(keys, return_inverse=True)
    return inverse, len(values)
