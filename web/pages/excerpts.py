"""Pieces of the wiki's text that show a concept: its lead, and sentences in which the editors link to it."""

from itertools import chain
from typing import NamedTuple

from kb.concept import ConceptRecord
from kb.store.reader import Store
from linker.sentences import sentence_ranges

_PAGES_READ = 12
_REACH = 400
_LONGEST_LEAD = 500
_SHORTEST, _LONGEST = 50, 320


class Usage(NamedTuple):
    page: str
    before: str
    anchor: str
    after: str


def lead_of(store: Store, record: ConceptRecord) -> str:
    """A few whole sentences that follow the description."""
    paragraph = store.text_of(record).partition("\n\n")[0][: 4 * _LONGEST_LEAD]
    ranges = sentence_ranges(paragraph)[1:]
    kept = [(start, end) for start, end in ranges if end - ranges[0][0] <= _LONGEST_LEAD]
    return paragraph[kept[0][0] : kept[-1][1]] if kept else ""


def usages(store: Store, record: ConceptRecord, limit: int) -> list[Usage]:
    """One a page, whole sentences before fragments, and as many ways of writing it as there are."""
    anchors = {name.text for name in record.names if name.links}
    sources = store.numbers_linking_to(record.number)[:_PAGES_READ]
    found = [usage for source in sources if (usage := _in_page(store, source, anchors, record.number))]
    found.sort(key=lambda one: not _SHORTEST <= len(one.before + one.after) <= _LONGEST)
    varied = {usage.anchor.lower(): usage for usage in reversed(found[: 2 * limit])}
    return list(dict.fromkeys(chain((one for one in found if one in varied.values()), found)))[:limit]


def _in_page(store: Store, source: int, anchors: set[str], number: int) -> Usage | None:
    page = store.page(store.concept(source).id)
    for start, end, target, _ in page.links if page else ():
        assert page
        if page.text[start:end] in anchors and store.numbers_titled(target) == [number]:
            first = max(0, start - _REACH)
            window, start, end = page.text[first : end + _REACH], start - first, end - first
            ranges = [(one, other) for one, other in sentence_ranges(window) if one < end and other > start]
            opening, closing = ranges[0][0], ranges[-1][1]
            before = "… " * bool(first and not opening) + window[opening:start]
            return Usage(
                page.title, before, window[start:end], window[end:closing] + " …" * (closing == end + _REACH)
            )
    return None
