"""Checks a store that someone else made, before anything else reads it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from kb.errors import StorageError
from kb.store.reader import Store
from kb.store.records import STORE_FILE

# A view, a trigger or a virtual table would run its maker's SQL whenever the store is used.
_NOT_PLAIN_DATA = "SELECT name FROM sqlite_schema WHERE type NOT IN ('table', 'index') OR NOT rootpage"


def inspect_store(generation: Path) -> None:
    uri = f"{(generation / STORE_FILE).resolve().as_uri()}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            found = connection.execute(_NOT_PLAIN_DATA).fetchone()
    except sqlite3.Error as error:
        raise StorageError(f"its store cannot be read: {error}") from None
    if found:
        raise StorageError(f"its store holds {found[0]!r}, which is no plain table")
    with closing(Store(generation)) as store:
        store.check()
        if not all(record.number == place for place, record in enumerate(store.concepts())):
            raise StorageError("its concepts are misnumbered")
        for _ in store.pages():
            pass
