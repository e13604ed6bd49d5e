"""The abbreviations that the pieces of a block define and use."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linker.arrays import Array
from linker.resolving.pieces import Piece
from linker.spotting.abbreviations import definitions, singular, uses
from linker.spotting.tokens import Tokens


class Meaning(NamedTuple):
    long_form: str
    concept: int
    score: float


Glossaries = defaultdict[int, dict[str, Meaning]]
"""For each document, what its earlier pieces have defined."""


class Abbreviations:
    """Offsets count in the block's text."""

    def __init__(self, pieces: Sequence[Piece], tokens: Tokens) -> None:
        self._pieces = pieces
        self._shifts = tokens.text_starts.tolist()
        self._defined = [list(definitions(piece.text)) for piece in pieces]
        ranges = [
            (shift + definition.long_start, shift + definition.long_end)
            for shift, defined in zip(self._shifts, self._defined, strict=False)
            for definition in defined
        ]
        self.long_forms: Array = np.array(ranges, np.int64).reshape(-1, 2)

    def uses(self, meanings: Sequence[Meaning], glossaries: Glossaries) -> list[tuple[int, int, Meaning]]:
        """`meanings` are those of `long_forms`. A use takes the last definition before it, or the first."""
        remaining = iter(meanings)
        found = []
        for piece, shift, defined in zip(self._pieces, self._shifts, self._defined, strict=False):
            if not defined and piece.document not in glossaries:
                continue
            glossary = glossaries[piece.document]
            history = {short: ([-1], [meaning]) for short, meaning in glossary.items()}
            for definition in defined:
                places, meant = history.setdefault(short := singular(definition.short), ([], []))
                places.append(definition.short_start)
                meant.append(next(remaining))
                glossary[short] = meant[-1]
            for start, end, short in uses(piece.text, history):
                places, meant = history[short]
                # A lone letter means too many other things to be carried beyond its definition.
                if len(short) > 1 or start in places:
                    found.append((shift + start, shift + end, meant[max(0, bisect_right(places, start) - 1)]))
        return found
