"""Keeps a run's finished batches beside its output, until the output can be written whole."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from kb.errors import InputError, StorageError
from linker.document import LinkOptions
from linker.readers.records import ReadOptions
from linker.runs.packing import unpacked
from linker.runs.pinning import RunPin
from linker.runs.work import Outcome
from linker.writers import WriteOptions

_APPLICATION_ID = int.from_bytes(b"Ccpt")
_SECONDS_BETWEEN_COMMITS = 1.0


class Terms(msgspec.Struct, frozen=True):
    """What must stay the same for a run to be resumed."""

    kb_uuid: str
    linking: LinkOptions
    reading: ReadOptions
    writing: WriteOptions
    writers: list[str]


def journal_files(output: Path) -> list[Path]:
    return [Path(f"{output.resolve()}{suffix}") for suffix in (".partial", ".partial-journal")]


class Journal:
    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path = path
        self.is_spent = False
        """Set once the output stands, so that the journal can go."""
        self._database = database
        self._committed = 0.0

    def __len__(self) -> int:
        return int(self._database.execute("SELECT coalesce(max(rowid), 0) FROM batches").fetchone()[0])

    def begun_with(self, terms: Terms) -> RunPin | None:
        """That of the run that is to be resumed, if there is one."""
        if not len(self):
            return None
        old_terms, pin = self._database.execute("SELECT terms, pin FROM run").fetchone()
        if old_terms != msgspec.json.encode(terms):
            raise self.refusal("has other options or another knowledge base")
        return msgspec.json.decode(pin, type=RunPin)

    def begin(self, terms: Terms, pin: RunPin) -> None:
        self._database.execute("DELETE FROM batches")
        self._database.execute("DELETE FROM run")
        self._database.execute("INSERT INTO run VALUES (?, ?)", [*map(msgspec.json.encode, (terms, pin))])

    def add(self, digest: bytes, outcome: Outcome) -> None:
        self._database.execute("INSERT INTO batches VALUES (?, ?)", (digest, msgspec.msgpack.encode(outcome)))
        if time.monotonic() - self._committed > _SECONDS_BETWEEN_COMMITS:
            self.commit()

    def commit(self) -> None:
        self._database.commit()
        self._committed = time.monotonic()

    def batches(self) -> Iterator[tuple[bytes, Outcome]]:
        """Each with the digest of its input."""
        for digest, outcome in self._database.execute("SELECT digest, outcome FROM batches ORDER BY rowid"):
            yield digest, msgspec.msgpack.decode(outcome, type=Outcome)

    def chunks(self, writer: int) -> Iterator[bytes]:
        return (unpacked(outcome.chunks[writer]) for _, outcome in self.batches())

    def refusal(self, difference: str) -> InputError:
        return InputError(
            f"The unfinished run in {self.path} {difference}. Repeat its command to resume it, "
            "or add --restart to discard it."
        )


@contextmanager
def open_journal(output: Path) -> Iterator[Journal]:
    """One run at a time has it. It is deleted at the end, unless it holds work that is still needed."""
    path = journal_files(output)[0]
    is_needed = True
    try:
        database = sqlite3.connect(path, timeout=0)
        try:
            _prepare(database, path)
            journal = Journal(path, database)
            try:
                yield journal
            finally:
                journal.commit()
                is_needed = len(journal) > 0 and not journal.is_spent
        finally:
            database.close()
            if not is_needed:
                path.unlink(missing_ok=True)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise StorageError(f"Another run is writing {output}. Wait for it to end.") from None
        if isinstance(error, sqlite3.OperationalError):
            raise StorageError(f"Cannot write {path}: {error}. Mend that, and repeat the command.") from None
        raise _in_the_way(path) from None


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    database.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = 32768; BEGIN EXCLUSIVE")
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        if database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise _in_the_way(path)
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute("CREATE TABLE run (terms, pin)")
        database.execute("CREATE TABLE batches (digest, outcome)")
    database.commit()


def _in_the_way(path: Path) -> StorageError:
    return StorageError(f"{path} is damaged, or is no unfinished run. Delete or move it.")
