"""Splits marked text into tidy paragraphs, headings and list items."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from indexer.wikitext.emphasis import mark_bold
from indexer.wikitext.marks import GAP, without_link_marks
from indexer.wikitext.tidying import tidy

_BLANK = " \t" + GAP
_LIST_MARKS = "*#:;"
_MAX_HEADING_LEVEL = 6
_WORD = re.compile(r"[^\W_]")


class Role(Enum):
    PARAGRAPH = auto()
    HEADING = auto()
    ITEM = auto()
    INDENTED = auto()


class Block(NamedTuple):
    role: Role
    marked: str
    level: int = 0
    """A heading's number of equals signs."""


def read_blocks(marked: str) -> list[Block]:
    """The blocks that have a word in them."""
    blocks = []
    for block in _joined_paragraphs(marked):
        text = tidy(block.marked)
        if text[:1].isalnum() or _WORD.search(without_link_marks(text)):
            blocks.append(Block(block.role, text, block.level))
    return blocks


def _joined_paragraphs(marked: str) -> Iterator[Block]:
    for role, lines in groupby(map(_read_line, marked.split("\n")), key=lambda line: line and line.role):
        if role is Role.PARAGRAPH:
            yield Block(role, " ".join(line.marked for line in lines if line))
        elif role:
            yield from filter(None, lines)


def _read_line(line: str) -> Block | None:
    bare = line.strip(_BLANK)
    if not bare:
        return None
    if bare[0] == "=" and bare[-1] == "=":
        level = min(len(bare) - len(bare.lstrip("=")), len(bare) - len(bare.rstrip("=")), _MAX_HEADING_LEVEL)
        return Block(Role.HEADING, mark_bold(bare.strip("=")), level)
    # After a gap, a colon or semicolon is the rest of a sentence.
    if line[0] in _LIST_MARKS or bare[0] in "*#":
        content = bare.lstrip(_LIST_MARKS)
        marks = bare[: len(bare) - len(content)]
        return Block(Role.ITEM if marks.strip(":") else Role.INDENTED, mark_bold(content))
    if bare.startswith("----"):
        return Block(Role.INDENTED, mark_bold(bare.lstrip("-")))
    return Block(Role.PARAGRAPH, mark_bold(line))
