"""Cuts documents into pieces and packs those into blocks, so that memory does not grow with the input."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from linker.document import Document
from linker.spotting.tokens import SEPARATOR

_LONGEST_PIECE = 100_000
_BLOCK_CHARACTERS = 60_000  # its arrays stay in the processor's cache
_PLACES_TO_CUT = ("\n\n", "\n\r\n", ". ", "\n", " ")


class Piece(NamedTuple):
    document: int
    offset: int
    text: str
    given: list[tuple[int, int]] | None
    """The caller's spans, counted from the piece's start."""


def blocks(documents: Sequence[Document]) -> Iterator[list[Piece]]:
    """A document's pieces depend on it alone, so its mentions do not depend on its neighbours."""
    block: list[Piece] = []
    size = 0
    for number, document in enumerate(documents):
        for piece in _pieces(number, document):
            block.append(piece)
            size += len(piece.text) + 1
            if size >= _BLOCK_CHARACTERS:
                yield block
                block, size = [], 0
    if block:
        yield block


def _pieces(number: int, document: Document) -> Iterator[Piece]:
    given = None if document.spans is None else sorted({(start, end) for start, end in document.spans})
    text = document.text if given is not None else _without_unlinked_sections(document)
    start = first = 0
    while start < len(text):
        end = _cut(text, start)
        inside = None
        if given is not None:
            after = bisect_left(given, (end, 0))
            end = max(end, given[after - 1][1]) if after else end
            inside, first = [(left - start, right - start) for left, right in given[first:after]], after
        yield Piece(number, start, text[start:end], inside)
        start = end


def _cut(text: str, start: int) -> int:
    limit = start + _LONGEST_PIECE
    if limit < len(text):
        for mark in _PLACES_TO_CUT:
            if (place := text.rfind(mark, start + _LONGEST_PIECE // 2, limit)) >= 0:
                return place + len(mark)
    return min(limit, len(text))


def _without_unlinked_sections(document: Document) -> str:
    parts, done = [], 0
    for start, end in sorted(
        (section.start, section.end) for section in document.sections if not section.linked
    ):
        start, end = max(start, done), min(end, len(document.text))
        if start < end:
            parts += [document.text[done:start], SEPARATOR.ljust(end - start)]
            done = end
    return "".join([*parts, document.text[done:]])
