"""Text with its links, in the one form that all learning reads."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from kb.store.reader import Store
from linker.arrays import Array
from linker.spotting.lexicon import RIVAL

UNKNOWN = -2
"""The target of a link that tells no sense, such as one to a disambiguation page."""


class LinkedText(NamedTuple):
    title: str
    text: str
    links: Array
    """Rows of start, end and concept number, in order and without overlaps."""
    subject: int = UNKNOWN
    """The concept that it is the page of."""
    scope: Array | None = None
    """For a labelled document, the concepts of which every mention is marked, as a mask."""


def wiki_texts(store: Store, titles: Iterable[str] | None = None) -> Iterator[LinkedText]:
    """The articles, by default all, in an order that looks random and is always the same."""
    numbers = store.numbers_by_title() | dict.fromkeys(store.ambiguous_titles(), UNKNOWN)
    for title in sorted(store.article_titles(), key=lot) if titles is None else titles:
        if page := store.page(title):
            links = [(start, end, numbers.get(target, RIVAL)) for start, end, target, _ in page.links]
            yield LinkedText(title, page.text, as_links(links), numbers.get(title, UNKNOWN))


def as_links(links: Sequence[tuple[int, int, int]]) -> Array:
    return np.array(links, np.int64).reshape(-1, 3)


def lot(title: str) -> float:
    """A page's lot, from 0 to 1. Splits by page are drawn with it, so they outlast a rebuild."""
    return int.from_bytes(blake2b(title.encode(), digest_size=6).digest()) / (1 << 48)


def first_of(texts: Iterable[LinkedText], characters: int) -> list[LinkedText]:
    return next(batched(texts, characters), [])


def batched(
    texts: Iterable[LinkedText], characters: int, most: int | None = None
) -> Iterator[list[LinkedText]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text.text)
        if size >= characters or len(batch) == most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
