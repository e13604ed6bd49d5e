"""Writes linked documents in the formats that other tools read."""

from collections.abc import Iterable
from itertools import count, islice
from pathlib import Path
from pkgutil import resolve_name
from typing import BinaryIO

import msgspec

from kb.compression import plain_suffix
from kb.errors import InputError
from linker.document import LinkedDocument
from linker.writers.base import WriteOptions, Writer

__all__ = ["FORMATS", "WriteOptions", "Writer", "format_for", "write_documents", "writer_for"]

# A format's writer, as module:Class, and the suffixes that choose it. A module is imported when needed.
_FORMATS = {
    "jsonl": ("json_lines:JsonLines", ".jsonl .ndjson"),
    "json": ("json_lines:JsonArray", ".json"),
    "csv": ("tables:Csv", ".csv"),
    "tsv": ("tables:Tsv", ".tsv"),
    "parquet": ("tables:Parquet", ".parquet"),
    "summary": ("tables:Summary", ""),
    "html": ("report:Report", ".html .htm"),
    "pubtator": ("pubtator:PubTator", ".pubtator"),
    "bioc": ("bioc:BiocXml", ".xml .bioc"),
    "bioc-json": ("bioc:BiocJson", ""),
    "brat": ("brat:Brat", ".zip"),
    "nif": ("nif:Nif", ".ttl .nif"),
    "elevant": ("json_lines:Elevant", ""),
}
FORMATS = tuple(_FORMATS)
_DEFAULTS = WriteOptions()
_DOCUMENTS_AT_ONCE = 100


def writer_for(format: str, options: WriteOptions = _DEFAULTS) -> Writer:
    if format.lower() not in _FORMATS:
        raise InputError(f"There is no output format {format!r}. Choose from {', '.join(FORMATS)}.")
    writer: Writer = resolve_name(f"{__name__}.{_FORMATS[format.lower()][0]}")(options)
    return writer


def format_for(path: Path) -> str:
    if ".bioc.json" in path.name.lower():
        return "bioc-json"
    suffix = plain_suffix(path.name)
    for format, (_, suffixes) in _FORMATS.items():
        if suffix in suffixes.split():
            return format
    if not suffix:
        return "jsonl"
    raise InputError(f"The suffix of {path} names no format. Give --format: {', '.join(FORMATS)}.")


def write_documents(documents: Iterable[LinkedDocument], writer: Writer, stream: BinaryIO) -> None:
    writer.write(chunks_of(documents, writer), stream)


def chunks_of(documents: Iterable[LinkedDocument], writer: Writer) -> Iterable[bytes]:
    """Most formats need an id, so a document without one gets its place, from 1."""
    named = (
        document if document.id is not None else msgspec.structs.replace(document, id=str(place))
        for place, document in zip(count(1), documents)
    )
    return map(writer.encode, iter(lambda: list(islice(named, _DOCUMENTS_AT_ONCE)), []))
