"""A database that holds an unpacked dump for the length of one build."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kb.errors import StorageError


class ScratchDatabase:
    def __init__(self, path: Path, schema: str) -> None:
        self._path = path
        self._db = sqlite3.connect(path)
        self.execute = self._db.execute
        with self.writing() as database:
            database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {schema}")

    def close(self) -> None:
        self._db.close()
        self._path.unlink()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        try:
            yield self._db
            self._db.commit()
        except sqlite3.OperationalError as error:
            raise StorageError(f"Cannot write {self._path} ({error}). Check the free disk space.") from None
