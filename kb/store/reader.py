"""Reads a generation's store."""

import sqlite3
import threading
import weakref
from collections.abc import Container, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from kb.concept import TERM_KEY, ConceptRecord, Name, NameSource
from kb.errors import StorageError
from kb.hierarchy import Type, TypeHierarchy
from kb.page import Page, PageKind
from kb.store.records import STORE_FILE, Summary, Triple

Value = TypeVar("Value")


class _PageText(msgspec.Struct):
    """Decoding a page's links would take several times as long."""

    text: str = ""


_decode_text = msgspec.msgpack.Decoder(_PageText).decode
_decode_page = msgspec.msgpack.Decoder(Page).decode
_decode_concept = msgspec.msgpack.Decoder(ConceptRecord).decode
_SOURCES = {source.value: source for source in NameSource}
_ROWS_AT_ONCE = 64
_PAGE = "SELECT parsed FROM pages WHERE title = ? AND is_category = 0"
_TRIPLES = "SELECT subject, predicate, object, is_literal FROM triples"


class Store:
    """One store may serve many threads."""

    def __init__(self, generation: Path) -> None:
        self.folder = generation
        self._path = generation / STORE_FILE
        self._lock = threading.Lock()
        try:
            self._connection = self._connect()
        except sqlite3.Error as error:
            raise self._damaged(error) from None
        self.close = weakref.finalize(self, self._connection.close)

    def _connect(self) -> sqlite3.Connection:
        # Immutable: no locks and no journal, so a read-only mount works.
        uri = f"{self._path.resolve().as_uri()}?mode=ro&immutable=1"
        return sqlite3.connect(uri, uri=True, check_same_thread=False)

    @cached_property
    def summary(self) -> Summary:
        return self._meta("summary", Summary)

    @cached_property
    def types(self) -> TypeHierarchy:
        return TypeHierarchy(self._meta("types", list[Type]))

    @cached_property
    def properties(self) -> dict[str, str]:
        """Each property of the facts, under every lower-cased name that it goes by."""
        return self._meta("properties", dict[str, str])

    def origin(self, shape: type[Value]) -> Value | None:
        """How the indexer gathered the pages and triples, in its own terms."""
        return (
            self._meta("origin", shape) if self._column("SELECT 1 FROM meta WHERE name = 'origin'") else None
        )

    def pages(self) -> Iterator[Page]:
        return (_decode_page(parsed) for (parsed,) in self._rows("SELECT parsed FROM pages ORDER BY rowid"))

    def article_titles(self) -> list[str]:
        """As they lie in the file."""
        return self._column("SELECT title FROM pages WHERE kind = ? ORDER BY rowid", PageKind.ARTICLE)

    def page(self, title: str) -> Page | None:
        found = self._column(_PAGE, title)
        return _decode_page(found[0]) if found else None

    def text_of(self, record: ConceptRecord) -> str:
        found = self._column(_PAGE, record.id) if record.has_page else None
        return _decode_text(found[0]).text if found else ""

    def triples(self, fetched: bool) -> Iterator[Triple]:
        return (Triple(*row) for row in self._rows(f"{_TRIPLES} WHERE fetched = ?", fetched))

    def triples_about(self, subject: str) -> list[Triple]:
        rows = self._rows(f"{_TRIPLES} WHERE subject = ?", subject)
        return [Triple(*row) for row in rows]

    def subjects_with(self, resource: str, predicates: Container[str]) -> list[str]:
        rows = self._rows(
            "SELECT subject, predicate FROM triples WHERE object = ? AND NOT is_literal", resource
        )
        return [subject for subject, predicate in rows if predicate in predicates]

    def titles_with_triples(self, prefix: str) -> set[str]:
        """What follows `prefix` in each subject or object that starts with it."""
        query = """SELECT subject FROM triples WHERE subject GLOB ?1
                   UNION SELECT object FROM triples WHERE object GLOB ?1 AND NOT is_literal"""
        return {node.removeprefix(prefix) for node in self._column(query, prefix + "*")}

    def concept(self, number: int) -> ConceptRecord:
        return _decode_concept(self._column("SELECT record FROM concepts WHERE number = ?", number)[0])

    def concepts(self) -> Iterator[ConceptRecord]:
        rows = self._rows("SELECT record FROM concepts ORDER BY number")
        return (_decode_concept(record) for (record,) in rows)

    def numbers_by_title(self) -> dict[str, int]:
        return dict(self._rows("SELECT title, concept FROM titles"))

    def numbers_titled(self, title: str) -> list[int]:
        """The concepts that a title leads to, now or before a move. Failing those, in any letter case."""
        return (
            self._column("SELECT concept FROM titles WHERE title = ?", title)
            or self._column(
                "SELECT number FROM aliases JOIN concepts USING (key) WHERE aliases.id = ?", title
            )
            or self._column("SELECT DISTINCT concept FROM titles WHERE lowered = ?", title.lower())
        )

    def numbers_identified(self, value: str, scheme: str) -> list[int]:
        return self._column("SELECT concept FROM identifiers WHERE value = ? AND scheme = ?", value, scheme)

    def schemes_having(self, value: str) -> list[str]:
        return self._column("SELECT DISTINCT scheme FROM identifiers WHERE value = ?", value)

    def why_left_out(self, title: str) -> str | None:
        return next(iter(self._column("SELECT reason FROM left_out WHERE title = ?", title)), None)

    def ambiguous_titles(self) -> set[str]:
        return set(self._column("SELECT title FROM ambiguous_titles"))

    def disambiguation_page(self, title: str) -> Page | None:
        found = self._column("SELECT page FROM ambiguous_titles WHERE title = ?", title)
        return self.page(found[0]) if found else None

    def keys_by_alias(self) -> dict[str, str]:
        return dict(self._rows("SELECT id, key FROM aliases"))

    def keys_by_id(self) -> dict[str, str]:
        """Of the wiki's concepts."""
        return dict(self._rows("SELECT id, key FROM concepts WHERE key NOT GLOB ?", TERM_KEY + "*"))

    def concept_count(self) -> int:
        return int(self._column("SELECT count(*) FROM concepts")[0])

    def number_of_key(self, key: str) -> int | None:
        """The concept that has a stable key, or that has since taken in the one that had it."""
        found = (
            self._column("SELECT number FROM concepts WHERE key = ?", key)
            or self._column("SELECT concept FROM terms WHERE key = ?", key)
            or self._column("SELECT concept FROM aliases JOIN titles ON title = id WHERE key = ?", key)
        )
        return int(found[0]) if found else None

    def number_of_id(self, id_: str) -> int | None:
        return next(iter(self._column("SELECT number FROM concepts WHERE id = ?", id_)), None)

    def numbers_of_term(self, id_: str) -> list[int]:
        """The concepts that vocabularies call by this id, in any letter case."""
        return self._column("SELECT concept FROM terms WHERE id = ?", id_)

    def check(self) -> None:
        """Reads the whole file, and raises StorageError if it is damaged."""
        if (verdict := self._column("PRAGMA quick_check(1)")[0]) != "ok" or not self.summary:
            raise self._damaged(sqlite3.DatabaseError(" ".join(verdict.split())))

    def rival_names(self) -> Iterator[Name]:
        rows = self._rows("SELECT text, source, links FROM rival_names")
        return (Name(text, _SOURCES[source], links) for text, source, links in rows)

    def links(self) -> Iterator[tuple[int, int]]:
        return self._rows("SELECT source, target FROM links ORDER BY source, target")

    def ids_linked_from(self, number: int) -> list[str]:
        return self._column("SELECT id FROM links JOIN concepts ON number = target WHERE source = ?", number)

    def ids_linking_to(self, number: int) -> list[str]:
        return self._column("SELECT id FROM links JOIN concepts ON number = source WHERE target = ?", number)

    def numbers_linked_from(self, number: int) -> list[int]:
        return self._column("SELECT target FROM links WHERE source = ?", number)

    def numbers_linking_to(self, number: int) -> list[int]:
        return self._column("SELECT source FROM links WHERE target = ?", number)

    def most_linked_by(self, sources: list[int], limit: int) -> list[tuple[int, int]]:
        """Targets, each with how many of `sources` link to it."""
        query = """SELECT target, count(*) AS n FROM links WHERE source IN (SELECT value FROM json_each(?))
                   GROUP BY +target ORDER BY n DESC, target LIMIT ?"""
        return list(self._rows(query, str(sources), limit))

    def links_among(self, numbers: list[int]) -> list[tuple[int, int]]:
        query = """WITH among AS (SELECT value FROM json_each(?))
                   SELECT source, target FROM links WHERE source IN among AND target IN among"""
        return list(self._rows(query, str(numbers)))

    def categories_by_breadth(self) -> list[str]:
        """Those with most subcategories first."""
        return self._column("""SELECT title FROM categories LEFT JOIN subcategories ON parent = title
                               GROUP BY title ORDER BY count(child) DESC, title""")

    def parent_categories(self, child: str) -> list[str]:
        return self._column("SELECT parent FROM subcategories WHERE child = ?", child)

    def categories(self) -> list[str]:
        return self._column("SELECT title FROM categories")

    def categories_titled(self, title: str) -> list[str]:
        return self._column("SELECT title FROM categories WHERE lowered = ?", title.lower())

    def subcategories(self, parent: str) -> list[str]:
        return self._column("SELECT child FROM subcategories WHERE parent = ?", parent)

    def name_words(self, length: int) -> list[str]:
        return "".join(self._column("SELECT words FROM name_words WHERE length = ?", length)).split()

    def _meta(self, name: str, shape: type[Value]) -> Value:
        return msgspec.json.decode(self._column("SELECT value FROM meta WHERE name = ?", name)[0], type=shape)

    def _column(self, query: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self._rows(query, *parameters)]

    def _rows(self, query: str, *parameters: object) -> Iterator[Any]:
        try:
            with self._lock:
                cursor = self._connection.execute(query, parameters)
                rows = cursor.fetchmany(_ROWS_AT_ONCE)
            yield from rows
            while len(rows) == _ROWS_AT_ONCE:
                with self._lock:
                    rows = cursor.fetchmany(_ROWS_AT_ONCE)
                yield from rows
        except sqlite3.DatabaseError as error:
            raise self._damaged(error) from None

    def _damaged(self, error: sqlite3.Error) -> StorageError:
        return StorageError(f"Cannot read {self._path} ({error}). Restore it from a copy, or build again.")
