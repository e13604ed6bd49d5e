"""Writes that a kill or a power cut cannot leave half done."""

import glob
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT = f".draft-{'[0-9a-f]' * 8}-"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft beside `path`, which takes its place once the block has written it whole.

    The block may make the draft a folder, which replaces only an empty one.
    """
    draft = path.with_name(f".draft-{secrets.token_hex(4)}-{path.name}")
    try:
        yield draft
        if draft.is_dir():
            flush_tree(draft)
            with suppress(FileNotFoundError):
                path.rmdir()  # Windows renames nothing onto a folder.
        else:
            _flush(draft)
        draft.replace(path)
        _flush(path.parent)
    finally:
        discard([draft])


def clear_drafts(folder: Path, name: str | None = None) -> None:
    """Removes the drafts that a kill has left. Only the one who may write those files may call it."""
    discard(folder.glob(_DRAFT + (glob.escape(name) if name else "*")))


def discard(paths: Iterable[Path]) -> None:
    """Removes what it can of these files and folders. On Windows, one that a reader has open stays."""
    for path in paths:
        with suppress(OSError):
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink()


def flush_tree(folder: Path) -> None:
    for path in [*folder.rglob("*"), folder, folder.parent]:
        _flush(path)


def _flush(path: Path) -> None:
    if os.name == "nt" and path.is_dir():
        return  # Windows cannot open a folder
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
