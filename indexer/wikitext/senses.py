"""Finds the meanings that a disambiguation page offers for its name."""

import re
from collections.abc import Sequence

from indexer.wikitext.blocks import Block, Role
from indexer.wikitext.marks import BOLD, LINK_START, Target, read_marks
from kb.names import without_qualifier
from kb.page import Link

_WORD = re.compile(r"\w+")
_MAX_OFFER_LENGTH = 60  # Of the words for "may refer to".
_MAX_INTRODUCTION_LENGTH = 120
# Nothing but an article or a quotation mark, or words that say "another name follows".
_INTRODUCTION = re.compile(
    r"(?:^|\b(?:or|see|aka|called|named|now|later|formerly|(?:known|referred to) as|"
    r"(?:short|name|term|word|slang|symbol|code|abbreviation|acronym|initialism|synonym|spelling)"
    r" (?:for|of))\b)\W*+(?:(?:an?|the)\b\W*+)?$",
    re.IGNORECASE,
)


def read_senses(title: str, blocks: list[Block], targets: Sequence[Target]) -> tuple[str, ...]:
    """One sense an entry at most. In "Cold, a song by [[Some Band]]" the link is no sense."""
    name = _words(without_qualifier(title))
    senses = []
    for block in blocks:
        # A paragraph counts when it opens with a link, as the one on the primary topic does.
        if block.role is not Role.HEADING and LINK_START in block.marked:
            text, links = read_marks(block.marked, targets)
            candidates = links if block.role is Role.ITEM else ()
            named = (link for link in candidates if _carries(name, link.target, text[link.start : link.end]))
            sense = links[0] if _is_subject(links[0], text) else next(named, None)
            if sense and (not sense.to_section or _carries(name, sense.target)):
                senses.append(sense.target)
    return tuple(dict.fromkeys(senses))


def repeats_name_in_list(title: str, blocks: list[Block]) -> bool:
    """A disambiguation page's shape in any language: a bold name, a colon, and entries with that name."""
    paragraphs = [block.marked for block in blocks if block.role is Role.PARAGRAPH]
    if len(paragraphs) != 1 or BOLD not in paragraphs[0] or not paragraphs[0].endswith((":", "：")):
        return False
    if len(paragraphs[0]) > len(title) + _MAX_OFFER_LENGTH:
        return False
    name = _words(without_qualifier(title))
    entries = [block.marked for block in blocks if block.role is Role.ITEM]
    named = sum(_carries(name, entry) for entry in entries)
    return named >= 2 and named * 2 > len(entries)


def _is_subject(link: Link, entry: str) -> bool:
    return link.start <= _MAX_INTRODUCTION_LENGTH and _INTRODUCTION.search(entry[: link.start]) is not None


def _carries(name: str, *texts: str) -> bool:
    return any(name in _words(text) for text in texts)


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "
