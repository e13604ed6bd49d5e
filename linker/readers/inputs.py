"""The files, folders and pipe that a command was given."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from kb.errors import InputError
from linker.readers import brat
from linker.readers.formats import ANNOTATED_FORMATS, FORMAT_OF_SUFFIX, check_format, records_of
from linker.readers.records import BadRecord, ReadOptions, Record
from linker.readers.source import Source, plain_suffix

STDIN = Path("-")


class Inputs:
    """Lists the files at once, so that a wrong path fails before any work is done."""

    def __init__(
        self, paths: Iterable[str | PathLike[str]], options: ReadOptions, ignored: Collection[Path] = ()
    ) -> None:
        check_format(options.format)
        self.options = options
        self.passed_over: list[Path] = []
        """The files in folders that are of no known format."""
        self._ignored = {path.resolve() for path in ignored}
        self.files = list(dict.fromkeys(file for path in paths for file in self._files(Path(path))))
        self._sizes = [
            file.stat().st_size if file != STDIN and file.is_file() else None for file in self.files
        ]
        self._total = sum(size or 0 for size in self._sizes) if None not in self._sizes else 0
        self._bytes_before = 0
        self._open: BinaryIO | None = None

    @property
    def fraction_read(self) -> float | None:
        """None when there is a pipe, whose length nobody knows."""
        if not self._total:
            return None
        return min(1.0, (self._bytes_before + (self._open.tell() if self._open else 0)) / self._total)

    def records(self) -> Iterator[Record]:
        for source in self.sources():
            yield from [source] if isinstance(source, BadRecord) else records_of(source)

    def sources(self) -> Iterator[Source | BadRecord]:
        """Each is closed when the next is asked for."""
        for path, size in zip(self.files, self._sizes, strict=True):
            name = "stdin" if path == STDIN else os.fsencode(path.as_posix()).decode(errors="replace")
            try:
                with _opened(path) as self._open:
                    yield Source(name, self._open, self.options, None if path == STDIN else path)
            except (OSError, InputError) as error:
                yield BadRecord(
                    name, None, f"{error.strerror}." if isinstance(error, OSError) else str(error)
                )
            self._open = None
            self._bytes_before += size or 0

    def _files(self, path: Path) -> list[Path]:
        if path == STDIN:
            return [path]
        if not path.exists():
            raise InputError(f"There is no file or folder {str(path)[:200]!r}. Check the path.")
        if not path.is_dir():
            return [self._with_annotations(path)]
        found = []
        for file in self._walk(path):
            format = FORMAT_OF_SUFFIX.get(plain_suffix(file.name))
            if format is None and not self.options.format:
                self.passed_over.append(file)
            elif format in ANNOTATED_FORMATS if self.options.annotations else format != "brat":
                found.append(self._with_annotations(file))
        if not found:
            raise InputError(f"{path} holds no file of a known format. If they have no suffix, give --from.")
        return found

    def _walk(self, folder: Path) -> Iterator[Path]:
        for path in sorted(folder.iterdir()):
            # Office keeps a lock file named ~$... beside each open workbook.
            if path.name.startswith((".", "~$")) or self._is_ignored(path):
                continue
            if path.is_file():
                yield path
            elif path.is_dir() and not folder.resolve().is_relative_to(path.resolve()):
                yield from self._walk(path)

    def _is_ignored(self, path: Path) -> bool:
        return any(path.name == one.name and path.resolve() == one for one in self._ignored)

    def _with_annotations(self, path: Path) -> Path:
        if self.options.annotations and plain_suffix(path.name) == ".txt":
            return next((one for one in [brat.partner(path, ".ann")] if one.is_file()), path)
        return path


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    # A thread may still wait on standard input at exit, so it gets a buffer of its own that is never closed.
    if path == STDIN:
        yield os.fdopen(sys.stdin.fileno(), "rb", closefd=False)
    else:
        with path.open("rb") as file:
            yield file
