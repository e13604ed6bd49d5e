"""Finds every occurrence of every name, overlapping ones too."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from linker.arrays import Array, Table, pair_ids, places
from linker.spotting import tokens as shape
from linker.spotting.lexicon import ENDS_POSSESSIVE, LONGEST_NAME, QUALIFIED, WEIGHTS, Lexicon
from linker.spotting.tokens import Tokens


@dataclass(frozen=True)
class Spans(Table):
    starts: Array
    ends: Array
    """In characters."""
    firsts: Array
    afters: Array
    """In tokens."""
    names: Array
    """-1 where the lexicon lacks it."""

    @classmethod
    def of_tokens(cls, tokens: Tokens, firsts: Array, afters: Array, names: Array) -> Self:
        return cls(tokens.starts[firsts], tokens.ends[afters - 1], firsts, afters, names)

    @classmethod
    def of_characters(cls, tokens: Tokens, starts: Array, ends: Array, lexicon: Lexicon) -> Self:
        if not len(starts):
            return cls(starts, ends, starts, ends, starts)
        firsts, afters = tokens.covering(starts, ends)
        # A span of spaces has no token. It borrows the one before, which is in the same text or opens it.
        firsts = np.where(afters > firsts, firsts, afters - 1)
        spans = cls(starts, ends, firsts, afters, np.empty(len(starts), np.int64))
        is_whole = (tokens.starts[firsts] == starts) & (tokens.ends[afters - 1] == ends)
        spans.names[is_whole] = lexicon.names_of_tokens(tokens, firsts[is_whole], afters[is_whole])
        if not is_whole.all():
            spans.names[~is_whole] = lexicon.names_written(spans.take(~is_whole).texts(tokens))
        return spans

    @property
    def extents(self) -> Array:
        """A number that two spans share when they have the same tokens."""
        return pair_ids(self.firsts, self.afters)

    @property
    def ranges(self) -> Array:
        """A number that two spans share when they have the same characters."""
        return pair_ids(self.starts, self.ends)

    def texts(self, tokens: Tokens) -> list[str]:
        return [
            tokens.text[start:end]
            for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        ]

    def forms(self, tokens: Tokens) -> Array:
        """How each is written, from 0 to 3: whether with a capital of its own, and whether in the plural."""
        capitals = tokens.has(shape.INNER_CAPITAL) | (tokens.has(shape.CAPITAL) & ~tokens.opens_sentence)
        before = np.concatenate([[0], capitals.cumsum()])
        forms: Array = (before[self.afters] > before[self.firsts]) + 2 * tokens.has(
            shape.PLURAL, self.afters - 1
        )
        return forms


FORMS = 4


def spot(tokens: Tokens, lexicon: Lexicon) -> Spans:
    """Walks all starting points through the lexicon at once, a token at a time."""
    firsts = np.flatnonzero(~tokens.glued & ~tokens.has(shape.BREAK) & bool(len(lexicon.hashes)))
    hashes = tokens.stems[firsts] * WEIGHTS[0]
    nodes = tokens.places_among(lexicon.hashes, WEIGHTS[0])[firsts]
    found = []
    for length in range(1, LONGEST_NAME + 1):
        names = np.where(nodes >= 0, lexicon.names[nodes], -1)
        if length == 1:
            names = _lone_names(tokens, lexicon, firsts, names)
        complete = (names >= 0) & ~tokens.glued[firsts + length]
        found.append((firsts[complete], firsts[complete] + length, names[complete]))
        goes_on = (nodes >= 0) & lexicon.goes_on[nodes] & ~tokens.has(shape.BREAK, firsts + length)
        if not goes_on.any():
            break
        firsts = firsts[goes_on]
        hashes = hashes[goes_on] + tokens.stems[firsts + length] * WEIGHTS[length]
        nodes = places(lexicon.hashes, hashes)
    spans = Spans.of_tokens(tokens, *map(np.concatenate, zip(*found, strict=True)))

    words_before = np.concatenate([[0], tokens.has(shape.WORD).cumsum()])
    # In running text, what follows a name in brackets is an aside or an abbreviation, and no part of it.
    is_bare = lexicon.name_bits[spans.names] & QUALIFIED == 0
    spans = spans.take(is_bare & (words_before[spans.afters] > words_before[spans.firsts]))
    spans.ends[
        tokens.has(shape.OWNS, spans.afters - 1) & (lexicon.name_bits[spans.names] & ENDS_POSSESSIVE == 0)
    ] -= 2
    return spans


def _lone_names(tokens: Tokens, lexicon: Lexicon, firsts: Array, names: Array) -> Array:
    """Alone, a short acronym is known by its case, and one letter is no name."""
    cased = np.flatnonzero(tokens.lone_keys[firsts] != tokens.stems[firsts])
    at = firsts[cased]
    as_acronym = lexicon.names_hashed(tokens.lone_keys[at] * WEIGHTS[0])
    is_long_shout = tokens.has(shape.ALL_CAPITALS) & (tokens.lone_keys == tokens.stems)
    shouted = is_long_shout[at - 1] | is_long_shout[at + 1]
    names[cased] = np.where((as_acronym < 0) & shouted, names[cased], as_acronym)
    names[tokens.has(shape.SINGLE, firsts)] = -1
    return names
