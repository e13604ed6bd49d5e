"""Lays vocabularies over a finished store, and lifts them off again without a trace."""

import sqlite3
from collections.abc import Iterable, Sequence

import msgspec

from kb.concept import TERM_KEY, ConceptRecord
from kb.store.writer import StoreWriter

_COVERED = "covered "
"""Precedes the name of a meta value as it was before the vocabularies."""


class Overlay(StoreWriter):
    """Opens a finished store of a generation that is being staged. `finish` or `close` must end its use."""

    def _set_up(self, connection: sqlite3.Connection) -> None:
        """It has its tables."""

    def begin(self) -> None:
        self._run("INSERT INTO meta SELECT ? || name, value FROM meta", _COVERED)

    def is_taken(self, id_: str) -> bool:
        """Whether this id already leads to a concept."""
        query = "SELECT 1 FROM concepts WHERE id = ?1 UNION ALL SELECT 1 FROM titles WHERE title = ?1"
        return bool(self._column(query, id_))

    def change_concepts(self, records: Sequence[ConceptRecord]) -> None:
        self._write(
            "INSERT OR IGNORE INTO covered_concepts SELECT number, record FROM concepts WHERE number = ?",
            ((record.number,) for record in records),
        )
        self._write(
            "UPDATE concepts SET record = ? WHERE number = ?",
            ((msgspec.msgpack.encode(record), record.number) for record in records),
        )
        self._add_identifiers(records)

    def add_terms(self, terms: Iterable[tuple[str, str, int]]) -> None:
        """Each is a term's key, its id and the number of the concept that it became or joined."""
        self._insert("terms", 3, terms)

    def lift(self) -> None:
        """Leaves the store as the wiki alone made it."""
        covered = dict(self._rows("SELECT name, value FROM meta WHERE name GLOB ?", _COVERED + "*"))
        if not covered:
            return
        self._run(
            "UPDATE concepts SET record = c.record FROM covered_concepts c WHERE c.number = concepts.number"
        )
        self._run("DELETE FROM concepts WHERE key GLOB ?", TERM_KEY + "*")
        for table in ("covered_concepts", "terms", "identifiers", "meta"):
            self._run(f"DELETE FROM {table}")
        self._set_meta({name.removeprefix(_COVERED): value for name, value in covered.items()})
        self._add_identifiers(self.concepts())
        self._add_name_words()
        # Deleted rows stay readable in the file until it is rewritten.
        self._run("VACUUM")
