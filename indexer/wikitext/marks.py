"""Control characters that carry what one step knows to a later one.

Offsets are counted only at the end, from these marks, so no step has to keep them right.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kb.page import Link

LINK_START = "\x01"
LINK_END = "\x02"
"""Followed by the number of the link's target, then by `NUMBER_END`."""
NUMBER_END = "\x03"
BOLD = "\x04"
"""Turns bold on or off."""
GAP = "\x05"
"""Where markup was removed. It keeps its neighbours apart and shows where to look for debris."""
SEAM = "\u2060"
"""Keeps markup from forming across it, as `<nowiki/>` does, and then vanishes without a trace."""

_CONTROLS = bytes([*range(0x09), *range(0x0B, 0x20), 0x7F])
_MARKED_LINK = re.compile(f"{LINK_START}([^{LINK_END}]*){LINK_END}([0-9]+){NUMBER_END}")
_ACTIVE = re.compile(r"""[\[\]{}<>|'=*#:;!_]|-(?=---)|&(?!#?\w+;)|(&#?\w+;)""")


class Target(NamedTuple):
    title: str
    to_section: bool


def without_controls(wikitext: str) -> str:
    """Input that cannot forge a mark, and has no lone surrogate."""
    return wikitext.encode(errors="ignore").translate(None, _CONTROLS).decode()


def literal(text: str) -> str:
    """`text` with its markup characters as entities, which only the last step decodes."""
    return _ACTIVE.sub(lambda found: found[1] or f"&#{ord(found[0])};", text)


def mark_link(anchor: str, target_number: int) -> str:
    return f"{LINK_START}{anchor}{LINK_END}{target_number}{NUMBER_END}"


def without_link_marks(marked: str) -> str:
    return "".join(part for place, part in enumerate(_MARKED_LINK.split(marked)) if place % 3 != 2)


def read_marks(marked: str, targets: Sequence[Target]) -> tuple[str, tuple[Link, ...]]:
    """The plain text of tidied prose, and the links in it."""
    parts = _MARKED_LINK.split(marked.replace(BOLD, ""))
    links = []
    end = 0
    for before, anchor, number in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        start = end + len(before)
        end = start + len(anchor)
        links.append(Link(start, end, *targets[int(number)]))
    del parts[2::3]
    return "".join(parts), tuple(links)
