"""Texts as arrays of tokens. Python touches each distinct token once; the rest is NumPy's work."""

import re
import struct
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b

import numpy as np

from kb.names import POSSESSIVE, TOKEN, acronym, stem
from linker.arrays import Array, expand, places
from linker.spotting.fragments import code_points, fragments_of

# A token's shape, as bits.
WORD, NUMBER, CAPITAL, INNER_CAPITAL, ALL_CAPITALS, PLURAL, OWNS, SINGLE = (1 << bit for bit in range(8))
ENDS_SENTENCE, BREAK, CONJUNCTION, COMMA, UNSPACED, BRACKET = (1 << bit for bit in range(8, 14))

SEPARATOR = "\0"
"""Stands before, between and after the texts, as a token of its own."""

_SHAPE_OF_TOKEN = dict.fromkeys(".!?。", ENDS_SENTENCE) | {
    ",": COMMA,
    "(": BRACKET,
    "and": CONJUNCTION,
    "or": CONJUNCTION,
}
_FIRST_UNSPACED = "\u3040"
_BROKEN_WORD = re.compile(r"[-\u00ad\u2010][^\S\n]*\n[^\S\n]*(?=[^\W\d_])")
_HYPHENS = code_points("-\u2010\u2011\u2013")[:, None]
_PASSAGE_TOKENS = 400
_RECORD = np.dtype([("stem", "<u8"), ("lone_key", "<u8"), ("shape", "<i4"), ("start", "<i4"), ("end", "<i4")])
_pack = struct.Struct("<8s8siii").pack
_FRAGMENTS_KEPT, _LONGEST_KEPT = 1 << 18, 40


def word_hash(word: str) -> bytes:
    return blake2b(word.encode(errors="surrogatepass"), digest_size=8).digest()


def _record(token: str, start: int = 0) -> bytes:
    stemmed, cased = word_hash(stem(token)), acronym(token)
    return _pack(stemmed, word_hash(cased) if cased else stemmed, _shape(token), start, start + len(token))


class _RecordsOfFragments(dict[str, bytes]):
    def __missing__(self, fragment: str) -> bytes:
        records = b"".join([_record(token[0], token.start()) for token in TOKEN.finditer(fragment)])
        if len(self) >= _FRAGMENTS_KEPT:
            self.clear()
        if len(fragment) <= _LONGEST_KEPT:
            self[fragment] = records
        return records


_records_of = _RecordsOfFragments().__getitem__


def _shape(token: str) -> int:
    if token[0] in f"{SEPARATOR}\n":
        return BREAK | ENDS_SENTENCE
    bare = token if token.isalpha() else POSSESSIVE.sub("", token)
    unspaced = token[0] >= _FIRST_UNSPACED and len(token) == 1
    return (
        _SHAPE_OF_TOKEN.get(token, 0)
        | WORD * token[0].isalpha()
        | NUMBER * token[0].isdigit()
        | CAPITAL * token[0].isupper()
        | INNER_CAPITAL * (bare[1:] != bare[1:].lower())
        | ALL_CAPITALS * (len(bare) > 1 and bare.isupper())
        | PLURAL * bare.endswith("s")
        | OWNS * (bare != token)
        | (UNSPACED if unspaced else SINGLE * (len(bare) == 1))
    )


class Tokens:
    """The tokens of several texts, which are joined into `text`. Offsets count in that."""

    def __init__(self, texts: Sequence[str], name_words: Array) -> None:
        """A word that a line's end has broken is made whole when it is among `name_words`."""
        self.text = SEPARATOR.join(["", *texts, ""])
        self.text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
        fragments = fragments_of(self.text)
        packed = [*map(_records_of, fragments.distinct)]
        self._records = np.frombuffer(b"".join(packed), _RECORD)
        edges = np.fromiter([0, *map(len, packed)], np.int64).cumsum() // _RECORD.itemsize
        owners, self._rows = expand(edges[fragments.numbers], edges[fragments.numbers + 1])
        shifts = fragments.starts[owners]
        self.starts, self.ends = shifts + self._column("start"), shifts + self._column("end")
        if "\n" in self.text and (broken := [match.span() for match in _BROKEN_WORD.finditer(self.text)]):
            self._mend(broken, name_words)
        self.stems, self.lone_keys, self.shapes = map(self._column, ("stem", "lone_key", "shape"))

    def __len__(self) -> int:
        return len(self.starts)

    def has(self, shape: int, at: Array | slice = slice(None)) -> Array:
        found: Array = self.shapes[at] & shape != 0
        return found

    def places_among(self, hashes: Array, weight: np.uint64 | int = 1) -> Array:
        """Where each token's stem, times `weight`, stands among these sorted hashes; -1 when it is absent."""
        found: Array = places(hashes, self._records["stem"] * weight)[self._rows]
        return found

    def covering(self, starts: Array, ends: Array) -> tuple[Array, Array]:
        """The range of tokens that each range of characters touches. It may be empty."""
        return self.ends.searchsorted(starts, "right"), self.starts.searchsorted(ends)

    @cached_property
    def text_numbers(self) -> Array:
        """The text that each token is of. A separator counts to the text after it."""
        numbers: Array = self.text_starts[1:].searchsorted(self.starts + 1, "right")
        return numbers

    @cached_property
    def passages(self) -> Array:
        """Each token's passage. A long text is cut into several, so that all context has a like length."""
        sizes = np.bincount(self.text_numbers)
        counts = -(-sizes // _PASSAGE_TOKENS)
        text = self.text_numbers
        within = np.arange(len(self)) - (sizes.cumsum() - sizes)[text]
        numbers: Array = (counts.cumsum() - counts)[text] + within * counts[text] // sizes[text]
        return numbers

    @cached_property
    def opens_sentence(self) -> Array:
        return _of_previous(self.has(ENDS_SENTENCE))

    @cached_property
    def glued(self) -> Array:
        """Whether a token goes on with the word before it, as the 2 of ACE2 does."""
        in_word = self.has(WORD | NUMBER) & ~self.has(UNSPACED)
        glued: Array = in_word & _of_previous(in_word) & (self.starts == _of_previous(self.ends))
        return glued

    @cached_property
    def hyphenated(self) -> Array:
        """Whether a hyphen, and nothing else, stands between a token and the one before."""
        is_hyphen = (code_points(self.text)[self.starts - 1] == _HYPHENS).any(axis=0)
        joined: Array = is_hyphen & (self.starts == _of_previous(self.ends) + 1)
        return joined

    def _column(self, name: str) -> Array:
        column: Array = self._records[name].take(self._rows)
        return column

    def _mend(self, broken: list[tuple[int, int]], name_words: Array) -> None:
        kept, wholes = np.ones(len(self), bool), list[bytes]()
        for hyphen, resumed in broken:
            tail = int(self.starts.searchsorted(resumed))
            head = tail - 1
            if not kept[head] or self.ends[head] < hyphen or not self.text[hyphen - 1].isalpha():
                continue
            whole = _record(self.text[self.starts[head] : hyphen] + self.text[resumed : self.ends[tail]])
            if places(name_words, np.frombuffer(whole, _RECORD)["stem"])[0] >= 0:
                self._rows[head] = len(self._records) + len(wholes)
                self.ends[head], kept[tail] = self.ends[tail], False
                wholes.append(whole)
        self._records = np.append(self._records, np.frombuffer(b"".join(wholes), _RECORD))
        self.starts, self.ends, self._rows = self.starts[kept], self.ends[kept], self._rows[kept]


def _of_previous(values: Array) -> Array:
    """As `np.roll` by one, which is slow on a short text."""
    return np.concatenate([values[-1:], values[:-1]])
