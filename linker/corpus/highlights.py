"""Shows why a document was found."""

import unicodedata
from collections.abc import Container
from typing import NamedTuple

from kb.search import analysis
from kb.search.snippets import LONGEST_SNIPPET
from kb.search.weighting import telling_stem
from linker.corpus.terms import Entry
from linker.prose import prose_of

_BEFORE_FIRST_MATCH = 60
_LONGEST_TITLE = 300


class Match(NamedTuple):
    start: int
    end: int
    what: str


def matches_in(entry: Entry, stems: Container[str], keys: Container[str], language: str) -> list[Match]:
    """In text order and without overlaps: a mention takes in the words within it."""
    found = [Match(*mention) for mention in entry.mentions if mention.key in keys]
    for word in analysis.WORD.finditer(prose_of(entry.text, entry.sections)):
        if (stem := telling_stem(unicodedata.normalize("NFC", word[0]).lower(), language)) in stems:
            found.append(Match(*word.span(), stem))
    kept: list[Match] = []
    for match in sorted(found, key=lambda match: (match.start, -match.end)):
        if not kept or match.start >= kept[-1].end:
            kept.append(match)
    return kept


def snippet_of(text: str, matches: list[Match]) -> tuple[str, list[tuple[int, int]]]:
    """The stretch with the most different matches, and where they are in it."""
    reach = LONGEST_SNIPPET - _BEFORE_FIRST_MATCH

    def variety(place: int) -> int:
        return len({m.what for m in matches[place : place + 30] if m.end <= matches[place].start + reach})

    first = matches[max(range(len(matches)), key=variety)].start if matches else 0
    start = max(0, min(first - _BEFORE_FIRST_MATCH, len(text) - LONGEST_SNIPPET))
    if start:
        start = text.find(" ", start, first) + 1 or start
    end = start + LONGEST_SNIPPET
    if end < len(text):
        end = max(text.rfind(" ", start, end), end - 30)
    before, after = "… " * (start > 0), " …" * (end < len(text))
    shift = len(before) - start
    shown = [(m.start + shift, min(m.end, end) + shift) for m in matches if start <= m.start < end]
    return before + text[start:end] + after, shown


def title_of(entry: Entry) -> str:
    titles = (entry.text[one.start : one.end] for one in entry.sections if one.name.lower() == "title")
    title = next(titles, None) or entry.metadata.get("title")
    return " ".join(title.split())[:_LONGEST_TITLE] if isinstance(title, str) else ""
