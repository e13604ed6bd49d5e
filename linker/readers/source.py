"""One open file, upload or pipe."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from kb.errors import InputError, LimitError
from linker.readers.records import BadRecord, ReadOptions

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MAX_RECORD_MEGABYTES = 200
_MAX_RECORD = MAX_RECORD_MEGABYTES * 1_000_000
_BUFFER_BYTES = 1 << 16


class Source:
    def __init__(
        self,
        name: str,
        file: BinaryIO,
        options: ReadOptions,
        path: Path | None = None,
        max_bytes: int | None = None,
    ) -> None:
        self.name = name
        self.options = options
        self.path = path
        self.line: int | None = None
        """The last line that `lines` has given."""
        self.fraction: float | None = None
        """How much is done, from a reader that had to take in the whole file first."""
        self.stream = io.BufferedReader(_Unpacked(file, max_bytes), _BUFFER_BYTES)
        self.head = b""
        """The first bytes: for a pipe, those that have come."""
        with suppress(InputError):  # It is raised again for the reader.
            self.head = self.stream.peek()

    @cached_property
    def encoding(self) -> str:
        return self.options.encoding or json.detect_encoding(self.head[:4])

    @cached_property
    def opening(self) -> str:
        """The head as text, to tell the format by."""
        return self.head.decode(self.encoding, "replace").lstrip()

    def read(self) -> bytes:
        data = self.stream.read(_MAX_RECORD + 1)
        refuse_past_limit(len(data))
        return data

    def text(self) -> str:
        """With its line ends as they are, so that offsets hold in the file."""
        return self.read().decode(self.encoding)

    def lines(self, keep_ends: bool = False) -> Iterator[tuple[int, str]]:
        """Numbered from 1. Pass each through `decoded` before using its text."""
        text = io.TextIOWrapper(self.stream, self.encoding, "surrogateescape", newline="")
        self.line = 0
        while line := text.readline(_MAX_RECORD + 1):
            self.line += 1
            refuse_past_limit(len(line))
            yield self.line, line if keep_ends else line.rstrip("\r\n")

    def pieces(self) -> Iterator[str]:
        """Lines, or parts of long ones, for a parser that is fed."""
        text = io.TextIOWrapper(self.stream, self.encoding, "surrogateescape")
        self.line = 1
        while piece := text.readline(_BUFFER_BYTES):
            yield decoded(piece)
            self.line += piece.endswith("\n")

    def paragraphs(self, opener: re.Pattern[str]) -> Iterator[tuple[int, list[str]]]:
        """The lines from each match of `opener` up to the next, with the number of the first."""
        first, lines = 0, list[str]()
        for number, line in self.lines():
            if lines and opener.match(line):
                yield first, lines
                lines = []
            if lines or line.strip():
                first = first if lines else number
                lines.append(line)
        if lines:
            yield first, lines

    def nth_id(self, count: int) -> str:
        """For a record that has no id of its own."""
        return f"{self.name}#{count}"

    def bad(self, line: int | None, cause: object) -> BadRecord:
        return BadRecord(self.name, line, " ".join(str(cause).split()))


def decoded(text: str) -> str:
    """Fails for a line with undecodable bytes, which spoil only their own record."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise wrong_encoding() from None
    return text


def wrong_encoding() -> InputError:
    return InputError("Some bytes are not text in this encoding. Save it as UTF-8, or give --encoding.")


def refuse_past_limit(size: int) -> None:
    if size > _MAX_RECORD:
        raise LimitError(f"One record may take at most {MAX_RECORD_MEGABYTES} MB. Split it up.")


class _Unpacked(io.RawIOBase):
    """A file's bytes, decompressed if need be. It never waits for more than a pipe has."""

    def __init__(self, file: BinaryIO, max_bytes: int | None) -> None:
        from xopen import xopen

        self._file = xopen(file, "rb", threads=0)
        self._max_bytes = max_bytes
        self._given = 0
        self._failure: InputError | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = b"" if self._failure else self._next(min(len(view), _BUFFER_BYTES))
        if self._failure:
            raise self._failure
        view[: len(data)] = data
        return len(data)

    def _next(self, size: int) -> bytes:
        data = b""
        try:
            data = self._file.read1(size)  # type: ignore[attr-defined]
        except EOFError:
            self._failure = InputError("The compressed file ends early. Download or copy it again.")
        except Exception as error:  # Each decompressor has an error class of its own.
            self._failure = InputError(f"Cannot read it: {error}. Download or copy it again.")
        self._given += len(data)
        if self._max_bytes and self._given > self._max_bytes:
            self._failure = LimitError(f"It holds more than {self._max_bytes:,} bytes. Use the command line.")
        return data
