"""Reads documents from the files that researchers have."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from os import PathLike
from pathlib import Path

from kb.errors import InputError
from linker.document import Document
from linker.readers.formats import FORMATS, check_options, records_of
from linker.readers.inputs import Inputs
from linker.readers.records import AnnotatedDocument, Annotation, BadRecord, ReadOptions, Record
from linker.readers.source import Source

__all__ = [
    "FORMATS",
    "AnnotatedDocument",
    "Annotation",
    "BadRecord",
    "ReadOptions",
    "read_annotated",
    "read_documents",
    "read_upload",
]

OnBadRecord = Callable[[BadRecord], object] | None
_DEFAULTS = ReadOptions()


def read_documents(
    paths: Iterable[str | PathLike[str]], options: ReadOptions = _DEFAULTS, on_bad_record: OnBadRecord = None
) -> Iterator[Document]:
    """Streams files, folders and `-`. Without `on_bad_record`, the first bad record raises."""
    return _documents(Inputs(paths, options).records(), on_bad_record)


def read_upload(
    name: str,
    data: bytes,
    options: ReadOptions = _DEFAULTS,
    on_bad_record: OnBadRecord = None,
    max_bytes: int = 50_000_000,
) -> Iterator[Document]:
    """Reads no file but the one given, and unpacks it to `max_bytes` at most."""
    check_options(options)
    return _documents(records_of(Source(name, BytesIO(data), options, max_bytes=max_bytes)), on_bad_record)


def read_annotated(paths: Sequence[Path]) -> Iterator[AnnotatedDocument]:
    """Streams PubTator, BioC, brat, NIF and ELEVANT files. A bad record raises."""
    for path in paths:
        found = False
        for record in Inputs([path], ReadOptions(annotations=True)).records():
            if isinstance(record, BadRecord):
                raise InputError(str(record))
            if isinstance(record, AnnotatedDocument):
                found = True
                yield record
        if not found:
            raise InputError(f"{path} has no annotations. Give PubTator, BioC, brat, NIF or ELEVANT files.")


def _documents(records: Iterable[Record], on_bad_record: OnBadRecord) -> Iterator[Document]:
    for record in records:
        if not isinstance(record, BadRecord):
            yield record.document if isinstance(record, AnnotatedDocument) else record
        elif on_bad_record:
            on_bad_record(record)
        else:
            raise InputError(str(record))
