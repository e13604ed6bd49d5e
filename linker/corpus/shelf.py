"""A corpus's SQLite file: the source of truth, from which its index can always be made again.

New documents are staged unseen, above the state's `highest` number. One transaction then shows them and hides
those that they replace. A hidden row stays until the index has dropped it too.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from kb.errors import InputError, StorageError
from linker.arrays import Array
from linker.corpus.state import Index, State
from linker.corpus.terms import COUNTS, Entry, Kind, counted_terms, kinds_of

SHELF_FILE = "documents.sqlite"
_SECONDS_OF_PATIENCE = 120
_ROWS_AT_ONCE = 500
_BYTES_MAPPED = 1 << 30
_LISTED = "(SELECT value FROM json_each(?))"
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS state (value BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS documents (
    number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, shown INTEGER NOT NULL, counts BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS documents_by_id ON documents (shown, id);
CREATE TABLE IF NOT EXISTS entries (number INTEGER PRIMARY KEY, entry BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS terms (term INTEGER PRIMARY KEY, documents INTEGER NOT NULL, label TEXT);
CREATE INDEX IF NOT EXISTS concepts ON terms (label) WHERE term & 7 = {Kind.MENTIONED};
"""

_decode_entry = msgspec.json.Decoder(Entry).decode


class Shelf:
    """It serves one thread."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self._connection = connection
        self._labels: dict[int, str] = {}

    @classmethod
    @contextmanager
    def opened(cls, folder: Path, *, create: bool = False) -> Iterator["Shelf"]:
        # Where the file is write-protected, `rw` reads. Elsewhere it can also undo what a kill cut short.
        uri = f"{(folder / SHELF_FILE).resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
        try:
            with closing(
                sqlite3.connect(uri, _SECONDS_OF_PATIENCE, uri=True, check_same_thread=False)
            ) as connection:
                connection.execute("PRAGMA secure_delete = ON")
                connection.execute(f"PRAGMA mmap_size = {_BYTES_MAPPED}")
                if create:
                    connection.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
                yield cls(folder, connection)
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise StorageError(
                f"Cannot use the corpus {folder.name!r} ({error}). Check the disk space and your rights to "
                f"{folder}. If it is damaged, restore it, or delete it and add the documents again."
            ) from None

    @property
    def inode(self) -> int:
        return (self.folder / SHELF_FILE).stat().st_ino

    def home_of(self, index: Index) -> Path:
        return self.folder / f"index-{index.suffix}"

    def state(self) -> State:
        is_made = self._column("SELECT 1 FROM sqlite_schema WHERE name = 'state'")
        found = self._column("SELECT value FROM state") if is_made else []
        return msgspec.json.decode(found[0], type=State) if found else State()

    def hidden(self) -> list[int]:
        return self._column("SELECT number FROM documents WHERE shown = 0")

    def hidden_up_to(self, highest: int) -> list[int]:
        return self._column("SELECT number FROM documents WHERE shown = 0 AND +number <= ?", highest)

    def numbers_of(self, ids: Iterable[str]) -> dict[str, int]:
        query = f"SELECT id, number FROM documents WHERE shown = 1 AND id IN {_LISTED}"
        return dict(self._connection.execute(query, [_listed(ids)]))

    def ids(self, numbers: Iterable[int]) -> dict[int, str]:
        return self._by_number("id", "documents", numbers)

    def counts(self, numbers: Iterable[int]) -> tuple[Array, Array, Array]:
        """The numbers that are there, sorted; how many terms each has; and all their `COUNTS` in a row."""
        rows = dict(sorted(self._by_number("counts", "documents", numbers).items()))
        sizes = np.array([len(counts) // COUNTS.itemsize for counts in rows.values()], int)
        return np.array([*rows], int), sizes, np.frombuffer(b"".join(rows.values()), COUNTS)

    def entries(self, numbers: Iterable[int]) -> dict[int, Entry]:
        return {n: _decode_entry(entry) for n, entry in self._by_number("entry", "entries", numbers).items()}

    def all_entries(self) -> Iterator[tuple[int, Entry]]:
        """Those that are shown when the first is asked for."""
        for numbers in _in_batches(self._column("SELECT number FROM documents WHERE shown = 1 ORDER BY 1")):
            yield from sorted(self.entries(numbers).items())

    def frequencies(self, terms: Array) -> Array:
        """How many documents have each term."""
        query = "SELECT ifnull(documents, 0) FROM json_each(?) LEFT JOIN terms ON term = value ORDER BY key"
        return np.array(self._column(query, _listed(terms.tolist())), float)

    def labels(self, terms: Iterable[int]) -> dict[int, str]:
        query = f"SELECT term, label FROM terms WHERE term IN {_LISTED}"
        return dict(self._connection.execute(query, [_listed(terms)]))

    def concept_keys(self) -> list[str]:
        return self._column(f"SELECT label FROM terms WHERE term & 7 = {Kind.MENTIONED}")

    @contextmanager
    def unchanging(self) -> Iterator[None]:
        """A writer waits until the block ends."""
        with self._connection:
            self._connection.execute("BEGIN")
            yield

    def save(self, state: State) -> None:
        with self._connection:
            self._put(state)

    def stage(self, entries: Sequence[Entry], language: str) -> list[int]:
        counted, numbers = [counted_terms(entry, language) for entry in entries], []
        with self._connection as connection:
            for entry, (counts, labels) in zip(entries, counted, strict=True):
                self._labels |= labels
                insert = "INSERT INTO documents (id, shown, counts) VALUES (?, 0, ?) RETURNING number"
                numbers += self._column(insert, entry.id, counts.tobytes())
                connection.execute("INSERT INTO entries VALUES (?, ?)", (numbers[-1], _encoded(entry)))
        return numbers

    def switch(self, shown: Sequence[int], hidden: Sequence[int]) -> State:
        """The one commit of a change."""
        state = self.state()
        frequencies: Counter[int] = Counter()
        lengths = np.array(state.lengths)
        for numbers, sign in ((shown, 1), (hidden, -1)):
            for batch in _in_batches(numbers):
                *_, counts = self.counts(batch)
                terms, documents = np.unique(counts["term"], return_counts=True)
                frequencies.update(dict(zip(terms.tolist(), (sign * documents).tolist(), strict=True)))
                lengths += sign * np.bincount(kinds_of(counts["term"]), counts["uses"], len(Kind))
        state = msgspec.structs.replace(
            state,
            version=state.version + 1,
            highest=max(state.highest, max(shown, default=0)),
            documents=state.documents + len(shown) - len(hidden),
            lengths=tuple(lengths.tolist()),
            dropped=state.dropped + len(hidden),
        )
        with self._connection as connection:
            for numbers, flag in ((shown, 1), (hidden, 0)):
                connection.execute(
                    f"UPDATE documents SET shown = ? WHERE number IN {_LISTED}", (flag, _listed(numbers))
                )
            connection.executemany(
                "INSERT INTO terms VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET documents = documents + ?2",
                ((term, change, self._labels.get(term)) for term, change in sorted(frequencies.items())),
            )
            rarer = _listed(term for term, change in frequencies.items() if change < 0)
            connection.execute(f"DELETE FROM terms WHERE documents = 0 AND term IN {_LISTED}", [rarer])
            self._put(state)
        return state

    def empty(self, state: State) -> None:
        with self._connection as connection:
            for table in ("documents", "entries", "terms"):
                connection.execute(f"DELETE FROM {table}")
            self._put(state)

    def forget(self, numbers: Sequence[int]) -> None:
        for batch in _in_batches(numbers):
            with self._connection as connection:
                for table in ("documents", "entries"):
                    connection.execute(f"DELETE FROM {table} WHERE number IN {_LISTED}", [_listed(batch)])

    def _put(self, state: State) -> None:
        self._connection.execute(
            "REPLACE INTO state (rowid, value) VALUES (1, ?)", [msgspec.json.encode(state)]
        )

    def _by_number(self, column: str, table: str, numbers: Iterable[int]) -> dict[int, Any]:
        query = f"SELECT number, {column} FROM {table} WHERE number IN {_LISTED}"
        return dict(self._connection.execute(query, [_listed(numbers)]))

    def _column(self, query: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self._connection.execute(query, parameters).fetchall()]


def _encoded(entry: Entry) -> bytes:
    try:
        return msgspec.json.encode(entry)
    except TypeError as error:
        raise InputError(f"The metadata of {entry.id!r} must be plain JSON values ({error}).") from None


def _listed(values: Iterable[int] | Iterable[str]) -> str:
    return msgspec.json.encode([*values]).decode()


def _in_batches(numbers: Sequence[int]) -> Iterator[Sequence[int]]:
    return (numbers[start : start + _ROWS_AT_ONCE] for start in range(0, len(numbers), _ROWS_AT_ONCE))
