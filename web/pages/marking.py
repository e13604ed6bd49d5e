"""Cuts a text into the pieces that a template highlights."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from linker.corpus.query import CorpusMention
from linker.document import Mention

Mark = TypeVar("Mark")
Linked = TypeVar("Linked", Mention, CorpusMention)


def pieces(text: str, marks: Iterable[tuple[int, int, Mark]]) -> Iterator[tuple[str, Mark | None]]:
    """The text in order, each piece with its mark if it has one."""
    done = 0
    for start, end, mark in marks:
        yield text[done:start], None
        yield text[start:end], mark
        done = end
    yield text[done:], None


def linked_pieces(text: str, mentions: Iterable[Linked], room: int) -> list[tuple[str, Linked | None]]:
    """Of the first `room` characters."""
    marks = ((one.start, one.end, one) for one in mentions if one.concept and one.end <= room)
    return list(pieces(text[:room], marks))
