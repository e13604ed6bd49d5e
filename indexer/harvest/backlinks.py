"""Finds more linking sentences, outside the field, for the concepts that have few."""

from collections.abc import Iterator, Mapping

from indexer.harvest.field import Field
from indexer.harvest.reading import Reader
from indexer.sources.wiki import ROWS_A_REQUEST, TITLES_A_REQUEST
from kb.page import PageKind

ENOUGH_LINKS = 10
_CONCEPTS_A_REQUEST = 10


def add_backlinks(field: Field, reader: Reader, concepts: Mapping[str, int], requests: int) -> int:
    """Stores the oldest pages that link to each concept in prose. Says for how many the budget ran out.

    Half of the requests go to listing, and half to reading. Remembered answers are charged as new ones
    are, so that an update stops where a fresh harvest would.
    """
    reader.begin("Backlinks")
    needs = {title: ENOUGH_LINKS - links for title, links in concepts.items() if links < ENOUGH_LINKS}
    needy = sorted(needs, key=lambda title: title not in field.stored)
    candidates = {
        title: [linker for linker in linkers if linker not in field.scope.read and linker != title]
        for title, linkers in _listed(reader, needy, requests // 2)
    }
    linked: dict[str, set[str]] = {}
    allowance = (requests - requests // 2) * TITLES_A_REQUEST

    def linking(title: str) -> list[str]:
        return [page for page in candidates[title] if title in linked.get(page, ())][: needs[title]]

    def unread(title: str, eagerness: int) -> list[str]:
        # Older candidates are read even when later ones are at hand, so that batches never decide.
        pages, found = candidates[title], linking(title)
        if len(found) == needs[title]:
            pages = pages[: pages.index(found[-1])]
        return [page for page in pages if page not in linked][: needs[title] * eagerness]

    eagerness = 1
    while allowance > 0 and (pages := [*dict.fromkeys(p for t in candidates for p in unread(t, eagerness))]):
        pages = pages[:allowance]
        allowance -= len(pages) + -len(pages) % TITLES_A_REQUEST
        linked |= {title: set() for title in pages}
        for page in reader.texts(pages):
            if page.kind is PageKind.ARTICLE:
                linked[page.title] = {link.target for link in page.links if link.target in candidates}
        # Most backlinks come from navigation boxes, so each round tries more of them than the last.
        eagerness *= 3
    field.keep_text(reader.texts(sorted({page for title in candidates for page in linking(title)})))
    return sum(title not in candidates or bool(unread(title, 1)) for title in needy)


def _listed(reader: Reader, titles: list[str], requests: int) -> Iterator[tuple[str, list[str]]]:
    # A request ends when it has its rows or its titles, so a title is charged as a fiftieth of the rows.
    rows = requests * ROWS_A_REQUEST
    a_title = ROWS_A_REQUEST // TITLES_A_REQUEST
    for title, linkers in reader.linkers(titles[: requests * _CONCEPTS_A_REQUEST], requests):
        yield title, [linker for _, linker in linkers.first]
        rows -= a_title + linkers.count
        if rows <= 0:
            return
