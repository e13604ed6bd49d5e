"""The files, folders and pipe that a command was given."""

import os
import select
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import msgspec

from kb.compression import plain_suffix
from kb.errors import InputError
from linker.readers import brat
from linker.readers.formats import ANNOTATED_FORMATS, FORMAT_OF_SUFFIX, check_options, format_of, records_of
from linker.readers.records import BadRecord, ReadOptions, Record
from linker.readers.source import Source

STDIN = Path("-")
_SILENT_SECONDS = 0.1


class Inputs:
    """Lists the files at once, so that a wrong path fails before any work is done."""

    def __init__(
        self, paths: Iterable[str | PathLike[str]], options: ReadOptions, ignored: Collection[Path] = ()
    ) -> None:
        check_options(options)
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
        self._bytes_read_now: Callable[[], float] = int

    @property
    def fraction_read(self) -> float | None:
        """None when there is a pipe, whose length nobody knows."""
        return min(1.0, (self._bytes_before + self._bytes_read_now()) / self._total) if self._total else None

    def passed_over_note(self) -> str:
        suffixes = sorted({plain_suffix(file.name) or "no suffix" for file in self.passed_over})
        return f"Passed over files of no known format: {len(self.passed_over):,} ({' '.join(suffixes[:9])})."

    def records(self) -> Iterator[Record]:
        for source in self.sources():
            yield from [source] if isinstance(source, BadRecord) else records_of(source)

    def sources(self) -> Iterator[Source | BadRecord]:
        """Each is closed when the next is asked for."""
        for path, size in zip(self.files, self._sizes, strict=True):
            name = "stdin" if path == STDIN else os.fsencode(path.as_posix()).decode(errors="replace")
            try:
                with _opened(path) as file:
                    source = Source(name, file, self.options, None if path == STDIN else path)
                    if path == STDIN and _awaits_an_answer(source, file):
                        source.options = msgspec.structs.replace(self.options, format="lines")
                    self._bytes_read_now = partial(_bytes_read, source, file)
                    yield source
            except OSError as error:
                yield BadRecord(name, None, f"{error.strerror}. Check that it can be read.")
            self._bytes_read_now = int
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


def _bytes_read(source: Source, file: BinaryIO) -> float:
    return 0 if file.closed else file.tell() * (source.fraction or 1)


def _awaits_an_answer(source: Source, pipe: BinaryIO) -> bool:
    """Whoever sends one line of plain text and then falls silent, without closing, wants it linked."""
    is_one_line = source.head.endswith(b"\n") and source.head.count(b"\n") == 1
    if source.options.format or not is_one_line or format_of(source) != "text":
        return False
    # Windows cannot poll a pipe.
    return pipe.isatty() or (os.name != "nt" and not select.select([pipe], [], [], _SILENT_SECONDS)[0])
