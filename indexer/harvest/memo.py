"""Remembers every answer of the wiki and of Wikidata, on disk and as soon as it comes."""

import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from kb.errors import StorageError

Answer = TypeVar("Answer")

MEMO_FILE = "harvest.sqlite"
_TABLE = "CREATE TABLE IF NOT EXISTS answers (kind TEXT, key TEXT, value BLOB, UNIQUE (kind, key))"


def carry_memo(generation: Path, next_generation: Path) -> None:
    """For a generation that keeps the wiki as it is, so that the next update stays cheap."""
    if (generation / MEMO_FILE).exists():
        shutil.copyfile(generation / MEMO_FILE, next_generation / MEMO_FILE)


class Memo:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._db = sqlite3.connect(path)
        self.used: set[tuple[str, str]] = set()
        self.run(_TABLE)

    def close(self) -> None:
        self._db.close()

    def run(self, statement: str, *parameters: object) -> list[Any]:
        with self._guarded():
            return self._db.execute(statement, parameters).fetchall()

    def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self._guarded():
            self._db.executemany(statement, rows)

    def save_used(self, path: Path) -> None:
        """Writes a memo of just the answers that were used, so that none goes stale unseen."""
        with closing(Memo(path)) as copy:
            query = "SELECT * FROM answers WHERE kind = ? AND key = ?"
            rows = (row for key in sorted(self.used) for row in self.run(query, *key))
            copy.run_many("INSERT INTO answers VALUES (?, ?, ?)", rows)

    def failure(self, cause: Exception) -> StorageError:
        return StorageError(
            f"Cannot use {self._path} ({cause}). Check the free disk space, or delete it to fetch anew."
        )

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.DatabaseError as error:
            raise self.failure(error) from None


class Answers(Generic[Answer]):
    """The answers of one kind."""

    def __init__(self, memo: Memo, kind: str, shape: Any) -> None:
        self._memo = memo
        self._kind = kind
        self._decode: Callable[[bytes], Answer] = msgspec.msgpack.Decoder(shape).decode
        self.known = {key for (key,) in memo.run("SELECT key FROM answers WHERE kind = ?", kind)}

    def __getitem__(self, key: str) -> Answer:
        self._memo.used.add((self._kind, key))
        return self.peek(key)

    def peek(self, key: str) -> Answer:
        """Reads an answer without counting it as used."""
        [(value,)] = self._memo.run("SELECT value FROM answers WHERE kind = ? AND key = ?", self._kind, key)
        try:
            return self._decode(zlib.decompress(value))
        except (zlib.error, msgspec.DecodeError) as error:
            raise self._memo.failure(error) from None

    def remember(self, answers: Mapping[str, Answer]) -> None:
        self._memo.run_many(
            "INSERT OR REPLACE INTO answers VALUES (?, ?, ?)",
            ((self._kind, key, zlib.compress(msgspec.msgpack.encode(a), 1)) for key, a in answers.items()),
        )
        self.known.update(answers)

    def forget(self, keys: Iterable[str]) -> None:
        gone = self.known.intersection(keys)
        self._memo.run_many("DELETE FROM answers WHERE kind = ? AND key = ?", ((self._kind, k) for k in gone))
        self.known -= gone

    def each(
        self, keys: Iterable[str], ask: Callable[[Sequence[str]], Iterator[Mapping[str, Answer]]]
    ) -> Iterator[tuple[str, Answer]]:
        """The answers in order, for as long as `ask` gives any. It is asked only when one is needed."""
        keys = list(dict.fromkeys(keys))
        batches = None
        for key in keys:
            while key not in self.known:
                batches = batches or ask([other for other in keys if other not in self.known])
                if (batch := next(batches, None)) is None:
                    return
                self.remember(batch)
            yield key, self[key]
