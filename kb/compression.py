"""Files that may be compressed. The library is slow to import, so it loads when a file is opened."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
_BUFFER_BYTES = 1 << 16


def compression_of(name: str) -> str:
    """`.gz` for `a.xml.GZ`, and nothing for `a.xml`."""
    suffix = PurePath(name).suffix.lower()
    return suffix if suffix in _SUFFIXES else ""


def plain_name(name: str) -> PurePath:
    """`a.XML` for `a.XML.gz`."""
    return PurePath(name).with_suffix("") if compression_of(name) else PurePath(name)


def plain_suffix(name: str) -> str:
    """`.xml` for `a.XML.gz`."""
    return plain_name(name).suffix.lower()


def compressing(path: Path) -> BinaryIO:
    """A new file, which is compressed if its suffix says so."""
    from xopen import xopen

    format: Any = compression_of(path.name).removeprefix(".") or None
    return xopen(path, "wb", threads=0, format=format)


@contextmanager
def decompressing(file: Path | BinaryIO) -> Iterator["io.BufferedReader[Any]"]:
    """Reading raises `EOFError` at a cut, and `OSError` at any other damage."""
    from xopen import xopen

    with (
        xopen(file, "rb", threads=0) as stream,
        io.BufferedReader(_WithOneError(stream), _BUFFER_BYTES) as reader,
    ):
        yield reader


class _WithOneError(io.RawIOBase):
    """Each decompressor has an error class of its own, and which are installed depends on the machine."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        try:
            return int(self._stream.readinto(buffer))
        except (EOFError, OSError):
            raise
        except Exception as error:
            raise OSError(str(error)) from error
