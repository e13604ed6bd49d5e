"""All names and their senses, as sorted hashes that are searched with NumPy."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Self

import numpy as np

from kb.concept import NameSource
from kb.names import name_key
from linker.arrays import Array, Arrays, distinct, expand, pair_ids, places
from linker.spotting.tokens import Tokens, word_hash

RIVAL = -1
"""Stands for the senses of a name that are no concepts of this knowledge base."""
LONGEST_NAME = 24
"""In tokens."""
_ENTRIES_AT_ONCE = 4096

# How a name came to a sense, and how it is written, as bits.
SOURCE_BITS = {source: 1 << bit for bit, source in enumerate(NameSource)}
VARIANT, ENDS_POSSESSIVE, NEEDS_CAPITALS, QUALIFIED = (1 << bit for bit in range(12, 16))
TITLED = SOURCE_BITS[NameSource.TITLE] | SOURCE_BITS[NameSource.REDIRECT]
SYNONYM = TITLED | SOURCE_BITS[NameSource.BOLD] | SOURCE_BITS[NameSource.ALIAS]
BROADER = SOURCE_BITS[NameSource.BROADER]
STATED = SYNONYM | SOURCE_BITS[NameSource.SHORT_TITLE] | SOURCE_BITS[NameSource.DISAMBIGUATION] | VARIANT
"""The sense stands even where no link is counted for it."""

WEIGHTS = np.full(LONGEST_NAME + 1, 0x9E3779B97F4A7C15, np.uint64).cumprod()
"""A name's hash is the sum of its words' hashes, each times the weight of its place."""

Entry = tuple[str, int, int]
"""A name's key, a concept's number and the bits above."""


@dataclass(frozen=True)
class Lexicon(Arrays):
    """The bits of names and senses end in a row of zeros, which -1 finds."""

    hashes: Array
    """Sorted: of each name, and of each start of a longer name."""
    names: Array
    """For each hash the number of its name, or -1."""
    goes_on: Array
    """For each hash, whether a longer name starts so."""
    words: Array
    """Sorted: the hashes of all words in names."""
    name_bits: Array
    first_senses: Array
    """The senses of name n are those from `first_senses[n]` up to `first_senses[n + 1]`."""
    sense_concepts: Array
    sense_bits: Array

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Self:
        word_hashes, lengths, concepts, bits = bytearray(), array("q"), array("i"), array("H")
        usable = (entry for entry in entries if entry[0] and entry[0].count(" ") < LONGEST_NAME)
        while batch := [*islice(usable, _ENTRIES_AT_ONCE)]:
            keys, their_concepts, their_bits = zip(*batch, strict=True)
            word_hashes += b"".join(map(_cached_word_hash, " ".join(keys).split(" ")))
            lengths.extend([key.count(" ") + 1 for key in keys])
            concepts.extend(their_concepts)
            bits.extend(their_bits)
        word_array = np.frombuffer(word_hashes, "<u8")
        running, is_last = _running_hashes(word_array, np.asarray(lengths, np.int64))
        name_hashes, name_of_entry = np.unique(running[is_last], return_inverse=True)
        starts = distinct(running[~is_last])
        hashes = distinct(np.append(name_hashes, starts))

        _, examples, sense_of_entry = np.unique(
            pair_ids(name_of_entry, np.asarray(concepts)), return_index=True, return_inverse=True
        )
        sense_bits = np.zeros(len(examples), np.uint16)
        # A sense needs capitals only if all its spellings do, so that bit is gathered inverted.
        np.bitwise_or.at(sense_bits, sense_of_entry, np.asarray(bits, np.uint16) ^ NEEDS_CAPITALS)
        sense_bits ^= NEEDS_CAPITALS
        name_bits = np.zeros(len(name_hashes) + 1, np.uint16)
        np.bitwise_or.at(name_bits, name_of_entry[examples], sense_bits)
        return cls(
            hashes=hashes,
            names=places(name_hashes, hashes).astype(np.int32),
            goes_on=places(starts, hashes) >= 0,
            words=distinct(word_array),
            name_bits=name_bits,
            first_senses=name_of_entry[examples].searchsorted(np.arange(len(name_hashes) + 1)),
            sense_concepts=np.asarray(concepts, np.int32)[examples],
            sense_bits=np.append(sense_bits, np.uint16(0)),
        )

    def names_hashed(self, hashes: Array) -> Array:
        nodes = places(self.hashes, hashes)
        names = np.full(len(hashes), -1)
        names[nodes >= 0] = self.names[nodes[nodes >= 0]]
        return names

    def names_written(self, texts: Sequence[str]) -> Array:
        """The number of the name that each text is, or -1."""
        keys = [name_key(text).split(" ")[: LONGEST_NAME + 1] for text in texts]
        words = np.frombuffer(b"".join(_cached_word_hash(word) for key in keys for word in key), "<u8")
        running, is_last = _running_hashes(words, np.array([*map(len, keys)], np.int64))
        return self.names_hashed(running[is_last])

    def names_of_tokens(self, tokens: Tokens, firsts: Array, afters: Array) -> Array:
        """The number of the name that each range of tokens is, or -1."""
        lengths = np.minimum(afters - firsts, LONGEST_NAME + 1)
        owners, at = expand(firsts, firsts + lengths)
        words = np.where(lengths[owners] == 1, tokens.lone_keys[at], tokens.stems[at])
        running, is_last = _running_hashes(words, lengths)
        return self.names_hashed(running[is_last])

    def senses_of(self, names: Array) -> tuple[Array, Array]:
        """Each sense of each of these names: the index of the name, and the sense. -1 has none."""
        return expand(self.first_senses[np.maximum(names, 0)], self.first_senses[names + 1])


_cached_word_hash = lru_cache(maxsize=1 << 17)(word_hash)


def _running_hashes(words: Array, lengths: Array) -> tuple[Array, Array]:
    """For the words of many names in a row: the hash of each name up to each word, and where names end."""
    owners, places_in_name = expand(np.zeros_like(lengths), lengths)
    weighted = words * WEIGHTS[places_in_name]
    sums = weighted.cumsum()
    return sums - (sums - weighted)[(lengths.cumsum() - lengths)[owners]], places_in_name == lengths[
        owners
    ] - 1
