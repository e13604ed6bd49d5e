"""Reads documents from files, and writes linked ones to files."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from pathlib import Path

from conceptary.api.base import Paths, Strings, as_list, as_paths
from linker.document import Document, LinkedDocument
from linker.readers.records import BadRecord, ReadOptions


def read(
    paths: Paths,
    options: ReadOptions | None = None,
    *,
    on_bad_record: Callable[[BadRecord], object] | None = None,
) -> Iterator[Document]:
    """Streams the documents of files and folders. Without `on_bad_record`, a bad record raises."""
    from linker.readers import read_documents

    return read_documents(as_paths(paths), options or ReadOptions(), on_bad_record)


def write(
    documents: LinkedDocument | Iterable[LinkedDocument],
    path: str | PathLike[str],
    *,
    format: str | None = None,
    identifier: str | None = None,
    keep: Strings = (),
    explain: bool = False,
    overwrite: bool = False,
) -> None:
    """Writes in `format`, or in the one that the suffix names. `keep` are a table's metadata columns."""
    from linker.writers import WriteOptions, chunks_of, format_for, writer_for
    from linker.writers.files import OutputFile, save_together

    options = WriteOptions(identifier=identifier, metadata=as_list(keep), explain=explain)
    output = OutputFile(Path(path), writer_for(format or format_for(Path(path)), options), overwrite)
    output.check()
    documents = [documents] if isinstance(documents, LinkedDocument) else documents
    save_together([(output, chunks_of(documents, output.writer))])
