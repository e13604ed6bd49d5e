"""Fills the store of a generation that is being staged."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.resources import files

import msgspec

from kb.concept import ConceptRecord, Name, NameSource
from kb.errors import StorageError
from kb.hierarchy import Type
from kb.names import folded_words
from kb.page import Page, PageKind
from kb.store.reader import Store
from kb.store.records import Summary, Triple

_CACHE_KILOBYTES = 64_000


class StoreWriter(Store):
    """A store that can also be added to. `finish` must end its use."""

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, check_same_thread=False)
        # No reader sees the file before it is whole and flushed, so a journal would protect nothing.
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
        # Rows come in the order of one index at best, so the others must fit into the cache.
        connection.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        self._set_up(connection)
        return connection

    def _set_up(self, connection: sqlite3.Connection) -> None:
        connection.executescript(files("kb.store").joinpath("schema.sql").read_text(encoding="utf-8"))

    def add_pages(self, pages: Iterable[Page]) -> None:
        """Of two pages with one title, the later revision is kept."""
        self._write(
            """INSERT INTO pages VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
               SET kind = excluded.kind, revision_id = excluded.revision_id, parsed = excluded.parsed
               WHERE excluded.revision_id >= revision_id""",
            (
                (p.title, p.kind is PageKind.CATEGORY, p.kind, p.revision_id, msgspec.msgpack.encode(p))
                for p in pages
            ),
        )

    def add_triples(self, triples: Iterable[Triple], fetched: bool = False) -> None:
        self._insert("triples", 5, ((*triple, fetched) for triple in triples))

    def set_origin(self, origin: msgspec.Struct) -> None:
        self._set_meta({"origin": msgspec.json.encode(origin, order="deterministic")})

    def add_left_out(self, reasons_by_title: Mapping[str, str]) -> None:
        self._insert("left_out", 2, sorted(reasons_by_title.items()))

    def add_concepts(self, records: Sequence[ConceptRecord]) -> None:
        self._insert("concepts", 4, ((r.number, r.id, r.key, msgspec.msgpack.encode(r)) for r in records))
        self._add_identifiers(records)

    def add_titles(self, numbers_by_title: Mapping[str, int]) -> None:
        self._insert(
            "titles", 3, ((title, title.lower(), n) for title, n in sorted(numbers_by_title.items()))
        )

    def add_ambiguous_titles(self, pages_by_title: Mapping[str, str]) -> None:
        self._insert("ambiguous_titles", 2, pages_by_title.items())

    def add_aliases(self, keys_by_id: Mapping[str, str]) -> None:
        self._insert("aliases", 2, sorted(keys_by_id.items()))

    def add_rival_names(self, names: Iterable[Name]) -> None:
        self._insert("rival_names", 3, ((name.text, name.source, name.links) for name in names))

    def add_links(self, links: Iterable[tuple[int, int]]) -> None:
        self._insert("links", 2, links)

    def add_categories(self, parents_by_category: Mapping[str, Iterable[str]]) -> None:
        self._insert("categories", 2, ((title, title.lower()) for title in parents_by_category))
        self._insert(
            "subcategories",
            2,
            ((parent, child) for child, parents in parents_by_category.items() for parent in parents),
        )

    def finish(self, summary: Summary, types: list[Type], properties: Mapping[str, str]) -> None:
        values = {"summary": summary, "types": types, "properties": properties}
        self._set_meta({name: msgspec.json.encode(value) for name, value in values.items()})
        self._add_name_words()
        self.close()

    def _set_meta(self, values: Mapping[str, bytes]) -> None:
        self._write("INSERT OR REPLACE INTO meta VALUES (?, ?)", values.items())

    def _add_identifiers(self, records: Iterable[ConceptRecord]) -> None:
        self._insert(
            "identifiers",
            3,
            (
                (value, scheme, record.number)
                for record in records
                for scheme, values in record.identifiers.items()
                for value in values
            ),
        )

    def _add_name_words(self) -> None:
        uses: Counter[str] = Counter()
        for record in self.concepts():
            for name in record.names:
                # An anchor that was used once may itself be a typo.
                if name.source is not NameSource.ANCHOR or name.links > 1:
                    for word in folded_words(name.text):
                        uses[word] += 1 + name.links
        by_length = defaultdict(list)
        for word, _ in uses.most_common():
            by_length[len(word)].append(word)
        self._run("DELETE FROM name_words")
        self._insert("name_words", 2, ((length, " ".join(words)) for length, words in by_length.items()))

    def _insert(self, table: str, columns: int, rows: Iterable[Sequence[object]]) -> None:
        self._write(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * columns)})", rows)

    def _write(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self._writing():
            self._connection.executemany(statement, rows)

    def _run(self, statement: str, *parameters: object) -> None:
        with self._writing():
            self._connection.execute(statement, parameters)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
            self._connection.commit()
        except sqlite3.OperationalError as error:
            raise StorageError(f"Cannot write {self._path} ({error}). Check the free disk space.") from None
