"""Dumps as a wiki whose pages can be asked for by title. They are unpacked once, into a scratch file."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from pathlib import Path

import msgspec

from indexer.sources.scratch import ScratchDatabase
from indexer.sources.wiki import CATEGORY, MOST_LINKERS, ROWS_A_REQUEST, Linkers, Outline
from kb.page import Page, PageKind
from kb.site import Site

_SCHEMA = """
CREATE TABLE pages (
    title TEXT NOT NULL UNIQUE, revision INTEGER, redirect TEXT, to_section INTEGER, hidden INTEGER,
    categories TEXT, targets TEXT, parsed BLOB
);
"""
_PAGES_AT_ONCE = 1_000
_MOST_SUGGESTED = 20


class SpooledDump:
    seconds_a_request = 0.0

    def __init__(self, site: Site, scratch: Path) -> None:
        self.site = site
        self._db = ScratchDatabase(scratch, _SCHEMA)

    def close(self) -> None:
        self._db.close()

    def add_pages(self, pages: Iterable[Page]) -> None:
        """Of two pages with one title, the later revision is kept."""
        statement = """INSERT OR REPLACE INTO pages SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8
                       WHERE NOT EXISTS (SELECT 1 FROM pages WHERE title = ?1 AND revision > ?2)"""
        with self._db.writing() as database:
            database.executemany(statement, map(_row, pages))
            database.execute("CREATE INDEX IF NOT EXISTS by_redirect ON pages (redirect) WHERE redirect > ''")

    def outlines(self, titles: Sequence[str]) -> Iterator[dict[str, Outline | None]]:
        for start in range(0, len(titles), _PAGES_AT_ONCE):
            yield {title: self._outline(title) for title in titles[start : start + _PAGES_AT_ONCE]}

    def texts(self, titles: Sequence[str]) -> Iterator[dict[str, Page | None]]:
        for start in range(0, len(titles), _PAGES_AT_ONCE):
            yield {title: self._page(title) for title in titles[start : start + _PAGES_AT_ONCE]}

    def linkers(self, titles: Sequence[str], most_requests: int) -> Iterator[dict[str, Linkers]]:
        rows: dict[str, list[tuple[int, str]]] = {title: [] for title in titles}
        for place, source, targets in self._db.execute("SELECT rowid, title, targets FROM pages"):
            for target in targets.split("|"):
                if target in rows and len(rows[target]) < ROWS_A_REQUEST:
                    rows[target].append((place, source))
        yield {title: Linkers(found[:MOST_LINKERS], len(found)) for title, found in rows.items()}

    def members(self, categories: Sequence[str]) -> list[str]:
        names = {category.removeprefix(CATEGORY) for category in categories}
        rows = self._db.execute("SELECT title, categories FROM pages WHERE categories > ''")
        return [title for title, its_own in rows if not names.isdisjoint(its_own.split("|"))]

    def titles_like(self, title: str) -> list[str]:
        from rapidfuzz import fuzz, process

        titles = (known for (known,) in self._db.execute("SELECT title FROM pages"))
        near = process.extract_iter(title, titles, scorer=fuzz.ratio, processor=str.lower, score_cutoff=60)
        return [match[0] for match in nlargest(_MOST_SUGGESTED, near, key=lambda match: match[1])]

    def moved_to(self, title: str) -> str | None:
        """A dump has no log of moves."""
        return None

    def _page(self, title: str) -> Page | None:
        row = self._db.execute("SELECT parsed FROM pages WHERE title = ?", [title]).fetchone()
        return msgspec.msgpack.decode(zlib.decompress(row[0]), type=Page) if row else None

    def _outline(self, title: str) -> Outline | None:
        if not (page := self._page(title)):
            return None
        if page.kind is PageKind.REDIRECT:
            return Outline(redirect=page.redirect, to_section=page.redirect_to_section)
        query = "SELECT title, to_section FROM pages WHERE redirect = ? AND redirect > ''"
        return Outline(
            page.page_id,
            page.revision_id,
            is_disambiguation=page.kind is PageKind.DISAMBIGUATION,
            hidden=page.hidden,
            redirects={source: bool(to_section) for source, to_section in self._db.execute(query, [title])},
            categories=tuple(sorted(name for name in page.categories if not self._is_hidden(name))),
        )

    def _is_hidden(self, category: str) -> bool:
        query = "SELECT 1 FROM pages WHERE title = ? AND hidden"
        return bool(self._db.execute(query, [CATEGORY + category]).fetchone())


def _row(page: Page) -> tuple[object, ...]:
    # No title holds a bar.
    return (
        CATEGORY + page.title if page.kind is PageKind.CATEGORY else page.title,
        page.revision_id,
        page.redirect,
        page.redirect_to_section,
        page.hidden,
        "|".join(page.categories),
        "|".join({link.target for link in page.links} - {page.title})
        if page.kind is PageKind.ARTICLE
        else "",
        zlib.compress(msgspec.msgpack.encode(page), 1),
    )
