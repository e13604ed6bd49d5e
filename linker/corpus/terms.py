"""A corpus's document: as it is kept, as it is scored, and as an engine indexes it."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
import numpy as np

from kb.search import weighting
from kb.search.document import NUMBER, IndexDocument, Layout
from linker.arrays import Array
from linker.document import Section
from linker.prose import prose_of

TEXT, CONCEPTS, MENTIONED = "text", "concepts", "mentioned"
LAYOUT = Layout(text=(TEXT, CONCEPTS), keywords=(MENTIONED,), facets=(MENTIONED,), changes=True)
WEIGHTED_CONCEPTS = 50
COUNTS = np.dtype([("term", "<i8"), ("uses", "<f4")])

_ROOT_LETTERS = 5
_OPENING_CHARACTERS = 150
_KIND_BITS = 3


class Kind(IntEnum):
    WORD = 0
    ROOT = 1
    """A word's first letters, which "hepatic" and "hepatitis" share where their stems differ."""
    OPENING = 2
    """A word of the title or the first line."""
    CONCEPT = 3
    """One of the `WEIGHTED_CONCEPTS` most mentioned."""
    MENTIONED = 4
    """Any concept of the document, for filters and facets."""


class KeyedMention(NamedTuple):
    start: int
    end: int
    key: str
    """The concept's stable key."""


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    text: str
    mentions: list[KeyedMention] = []
    sections: Sequence[Section] = ()
    metadata: dict[str, Any] = {}

    def concept_counts(self) -> list[tuple[str, int]]:
        """By key: the most mentioned first, then the earliest."""
        return Counter(mention.key for mention in self.mentions).most_common()


@lru_cache(maxsize=1 << 18)
def term(kind: Kind, text: str) -> int:
    """A 63-bit hash whose lowest bits give its kind."""
    digest = hashlib.blake2b(text.encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> (_KIND_BITS + 1) << _KIND_BITS | kind


def kinds_of(terms: Array) -> Array:
    return terms & ((1 << _KIND_BITS) - 1)


def word_terms(stem: str) -> tuple[int, int, int]:
    return term(Kind.WORD, stem), term(Kind.ROOT, stem[:_ROOT_LETTERS]), term(Kind.OPENING, stem)


def counted_terms(entry: Entry, language: str) -> tuple[Array, dict[int, str]]:
    """Its `COUNTS`, and the spelling of each word and the key of each concept."""
    text = prose_of(entry.text, entry.sections)
    counts: dict[int, int] = {}
    labels: dict[int, str] = {}
    for stem, (spelling, uses) in weighting.counted_words(text, language).items():
        word, root, _ = word_terms(stem)
        counts[word], labels[word], counts[root] = uses, spelling, counts.get(root, 0) + uses
    for stem, (_, uses) in weighting.counted_words(text.lstrip()[:_OPENING_CHARACTERS], language).items():
        counts[term(Kind.OPENING, stem)] = uses
    for place, (key, uses) in enumerate(entry.concept_counts()):
        counts[term(Kind.MENTIONED, key)], labels[term(Kind.MENTIONED, key)] = uses, key
        if place < WEIGHTED_CONCEPTS:
            counts[term(Kind.CONCEPT, key)] = uses
    return np.array([*counts.items()], COUNTS), labels


def index_document(number: int, entry: Entry) -> IndexDocument:
    counts = entry.concept_counts()
    # Both engines weigh a term by how often it stands in a field.
    weighted = (f"{term(Kind.CONCEPT, key)} " * uses for key, uses in counts[:WEIGHTED_CONCEPTS])
    return {
        NUMBER: number,
        TEXT: [unicodedata.normalize("NFC", prose_of(entry.text, entry.sections))],
        CONCEPTS: ["".join(weighted)],
        MENTIONED: [str(term(Kind.MENTIONED, key)) for key, _ in counts],
    }
