"""Finds a knowledge base's corpora by their names."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kb.errors import InputError, NotFoundError
from kb.suggestions import did_you_mean
from linker.corpus.shelf import SHELF_FILE, Shelf

_NAME = r"[a-z0-9][a-z0-9_-]{0,63}"


def corpus_folder(corpora: Path, name: str) -> Path:
    if not re.fullmatch(_NAME, name.lower()):
        raise InputError(f"{name[:80]!r} cannot name a corpus. Use up to 64 letters, digits and hyphens.")
    return corpora / name.lower()


def corpus_folders(corpora: Path) -> list[Path]:
    """With those whose first documents were never shown."""
    return sorted(
        file.parent for file in corpora.glob(f"*/{SHELF_FILE}") if re.fullmatch(_NAME, file.parent.name)
    )


def corpus_names(corpora: Path) -> list[str]:
    def is_begun(folder: Path) -> bool:
        with Shelf.opened(folder) as shelf:
            return shelf.state().version > 0

    return [folder.name for folder in corpus_folders(corpora) if is_begun(folder)]


@contextmanager
def existing_shelf(corpora: Path, name: str) -> Iterator[Shelf]:
    folder = corpus_folder(corpora, name)
    if (folder / SHELF_FILE).exists():
        with Shelf.opened(folder) as shelf:
            if shelf.state().version:
                yield shelf
                return
    names = corpus_names(corpora)
    advice = f" The corpora are: {', '.join(names)}." if names else " Make one with `conceptary corpus add`."
    raise NotFoundError(f"There is no corpus {name!r}.{did_you_mean(name, names) or advice}")
