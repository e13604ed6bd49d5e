"""Reads the runs of apostrophes that make bold and italics."""

import re

from indexer.wikitext.marks import BOLD

_RUN = re.compile("(''+)")
_ITALIC, _BOLD, _BOTH = 2, 3, 5


def mark_bold(line: str) -> str:
    """Marks bold, drops italics, and keeps the apostrophes that are text."""
    if "'''" not in line:
        return line.replace("''", "")
    parts = _RUN.split(line)
    texts, runs = parts[::2], []
    for place, run in enumerate(parts[1::2]):
        length = _BOLD if len(run) == _BOLD + 1 else min(len(run), _BOTH)
        texts[place] += run[length:]
        runs.append(length)
    both = runs.count(_BOTH)
    if (runs.count(_ITALIC) + both) % 2 and (runs.count(_BOLD) + both) % 2 and _BOLD in runs:
        # As in ''Nature'''s: one bold is really an apostrophe beside italics.
        bolds = (place for place, length in enumerate(runs) if length == _BOLD)
        place = min(bolds, key=lambda place: _unlikeliness_of_apostrophe(texts[place]))
        texts[place] += "'"
        runs[place] = _ITALIC
    marks = ["" if length == _ITALIC else BOLD for length in runs]
    return "".join(text + mark for text, mark in zip(texts, [*marks, ""], strict=True))


def _unlikeliness_of_apostrophe(before: str) -> int:
    """MediaWiki's order: after a one-letter word, after a longer word, after a space."""
    if before[-1:] in ("", " "):
        return 2
    return 0 if before[-2:-1] in ("", " ") else 1
