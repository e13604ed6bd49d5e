"""The methods that write a knowledge base out for other tools and other people."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO

import msgspec

from conceptary.api.base import OpenKB
from kb.compression import compressing
from kb.durable import replacing
from kb.errors import InputError
from kb.generation import Generation
from kb.progress import Progress
from kb.sharing import DEFAULT_BASE

_FORMATS = {
    "turtle": (".ttl",),
    "ntriples": (".nt",),
    "jsonl": (".jsonl", ".ndjson"),
    "conll": (".conll", ".iob"),
}


class Pack(msgspec.Struct, frozen=True):
    """An archive that `pack` wrote."""

    path: str
    size: int
    sha256: str
    generation: str
    model_files: int
    corrections: int
    vocabularies: list[str]
    corpus_files: int


class Sharing(OpenKB):
    def export(
        self,
        output: str | PathLike[str] | IO[bytes],
        *,
        format: str | None = None,
        sentences: bool = False,
        base_iri: str = DEFAULT_BASE,
        overwrite: bool = False,
    ) -> None:
        """Writes the concepts as `turtle`, `ntriples` or `jsonl`, or the `sentences` as `jsonl` or `conll`.

        A file's name gives the format and any compression, and the file appears only once it is whole.
        """
        generation = self._live.generation()
        if not isinstance(output, str | PathLike):
            _export(generation, output, _format(format or "jsonl"), sentences, base_iri)
            return
        chosen = _format(format) if format else _format_of(Path(output))
        with _written(self._destination(output, overwrite)) as stream:
            _export(generation, stream, chosen, sentences, base_iri)

    def pack(
        self,
        archive: str | PathLike[str],
        *,
        vocabularies: bool = False,
        corpora: bool = False,
        corrections: bool = True,
        overwrite: bool = False,
        progress: Progress | None = None,
    ) -> Pack:
        """Writes one generation and the trained models into one archive, for `conceptary.unpack`."""
        from conceptary.packing import pack

        path = self._destination(archive, overwrite)
        if path.exists() and not path.is_file():
            raise InputError(f"{archive} is no plain file. Name a file for the pack.")
        return pack(
            self._live.folder,
            self._live.at,
            path,
            vocabularies=vocabularies,
            corpora=corpora,
            corrections=corrections,
            progress=progress or Progress(),
        )

    def _destination(self, output: str | PathLike[str], overwrite: bool) -> Path:
        path = Path(output)
        if path.resolve().is_relative_to(self._live.folder.path.resolve()):
            raise InputError(f"{path} is inside the knowledge base. Name a file outside it.")
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"Cannot write {path}. Name a file in a folder that exists.")
        # An empty file has nothing to lose: it may be a temporary one, or redirected standard output.
        if path.is_file() and path.stat().st_size and not overwrite:
            raise InputError(f"{path} exists. Name another output, or replace it with --overwrite.")
        # A link is written through, not replaced.
        return path.resolve() if path.is_symlink() and path.is_file() else path


def _format(name: str) -> str:
    spelt = name.strip().lower().replace("-", "")
    for format_, suffixes in _FORMATS.items():
        if spelt == format_ or f".{spelt}" in suffixes:
            return format_
    raise InputError(f"Unknown format {name!r}. Use one of: {', '.join(_FORMATS)}.")


def _format_of(path: Path) -> str:
    for suffix in reversed(path.suffixes[-2:]):
        for format_, suffixes in _FORMATS.items():
            if suffix.lower() in suffixes:
                return format_
    raise InputError(
        f"Cannot tell a format from {path}. End it in .ttl, .nt, .jsonl or .conll, or give --format."
    )


@contextmanager
def _written(path: Path) -> Iterator[IO[bytes]]:
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as stream:
            yield stream
    else:
        with replacing(path) as draft, compressing(draft) as stream:
            yield stream


def _export(generation: Generation, stream: IO[bytes], format_: str, sentences: bool, base_iri: str) -> None:
    if format_ in ("turtle", "ntriples"):
        from kb.sharing.rdf import write_rdf

        if sentences:
            raise InputError("The sentences have no RDF form. Use the format jsonl or conll.")
        write_rdf(generation, stream, base_iri, format_ == "turtle")
    elif sentences or format_ == "conll":
        from linker.sentence_files import conll_lines, json_lines

        if not generation.store.article_titles():
            raise InputError("This knowledge base has no wiki pages, so it has no labelled sentences.")
        stream.writelines((conll_lines if format_ == "conll" else json_lines)(generation))
    else:
        for record in generation.store.concepts():
            stream.write(msgspec.json.encode(generation.show(record.id)) + b"\n")
