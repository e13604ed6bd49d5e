"""brat standoff: a .txt and a .ann file a document, in a folder or a ZIP archive."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

import msgspec

from linker.document import LinkedDocument
from linker.readers.brat import OWN_SCHEME
from linker.writers.base import Writer, main_type

_PIECE = re.compile(r"[^\x00-\x1f\x85\u2028\u2029]+")
_LONGEST_NAME = 100
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


class _Pair(msgspec.Struct, array_like=True):
    name: str
    text: str
    annotations: str
    types: list[str]


class Brat(Writer):
    media_type = "application/zip"
    suffix = ".zip"
    is_binary = True

    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        return msgspec.msgpack.encode([self._pair(document) for document in documents])

    def write(self, chunks: Iterable[bytes], stream: BinaryIO) -> None:
        taken: set[str] = set()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in _files(chunks, lambda name: name.lower() in taken):
                taken.add(name.lower())
                archive.writestr(name, content)

    def save(self, chunks: Iterable[bytes], path: Path) -> None:
        if not self.saves_folder(path):
            super().save(chunks, path)
            return
        path.mkdir()
        for name, content in _files(chunks, lambda name: (path / name).exists()):
            (path / name).write_bytes(content.encode())

    def saves_folder(self, path: Path) -> bool:
        return path.suffix.lower() != self.suffix

    def _pair(self, document: LinkedDocument) -> _Pair:
        lines, types = [], set()
        for number, mention in enumerate(document.mentions, 1):
            # brat allows no line break within a span, but a span may have several pieces.
            pieces = list(_PIECE.finditer(document.text, mention.start, mention.end))
            if not pieces:
                continue
            type = re.sub(r"[^A-Za-z0-9-]+", "_", main_type(mention)).strip("_") or "Concept"
            types.add(type)
            offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
            lines.append(f"T{number}\t{type} {offsets}\t{' '.join(piece[0] for piece in pieces)}\n")
            if concept := mention.concept:
                scheme = self.options.identifier or ""
                prefix = f"{scheme}:" if concept.identifiers.get(scheme) else OWN_SCHEME
                for reference in self.references(concept):
                    target = "_".join((prefix + reference).split())
                    lines.append(
                        f"N{len(lines)}\tReference T{number} {target}\t{' '.join(concept.title.split())}\n"
                    )
        return _Pair(_file_name(document.id or ""), document.text, "".join(lines), sorted(types))


def _file_name(id: str) -> str:
    """An id is the user's text, and must not become a path."""
    name = re.sub(r"[^A-Za-z0-9._-]+", "_", id.removesuffix(".txt"))[-_LONGEST_NAME:].strip("._-")
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name or "document"


def _files(chunks: Iterable[bytes], is_taken: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    types: set[str] = set()
    repeats = count(2)
    for pair in chain.from_iterable(msgspec.msgpack.decode(chunk, type=list[_Pair]) for chunk in chunks):
        name = pair.name
        while is_taken(f"{name}.txt"):
            name = f"{pair.name}-{next(repeats)}"
        types.update(pair.types)
        yield f"{name}.txt", pair.text
        yield f"{name}.ann", pair.annotations
    yield (
        "annotation.conf",
        "\n".join(["[entities]", *sorted(types), "[relations]", "[events]", "[attributes]\n"]),
    )
