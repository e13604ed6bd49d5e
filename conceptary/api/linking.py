"""The methods that link text."""

import stat
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeGuard, TypeVar, overload

from conceptary.api.base import OpenKB, Strings, as_list
from kb.errors import InputError
from kb.identifiers import WIKIDATA
from linker.document import Document, LinkedDocument, LinkOptions
from linker.readers.records import ReadOptions
from linker.runs.progress import RunProgress, RunTotals

if TYPE_CHECKING:
    from linker.pipeline import LiveLinker
    from linker.runs.run import Run
    from linker.writers import Writer

AnyPath = str | PathLike[str]
Converted = TypeVar("Converted")
AnyDocument = str | Mapping[str, Any] | Document


class Linking(OpenKB):
    @overload
    def link(  # type: ignore[overload-overlap]
        self,
        documents: AnyDocument,
        *,
        types: Strings = ...,
        fast: bool = ...,
        min_score: float | None = ...,
        explain: bool = ...,
        unlinked: bool = ...,
        device: str = ...,
    ) -> LinkedDocument: ...

    @overload
    def link(
        self,
        documents: Iterable[AnyDocument],
        *,
        types: Strings = ...,
        fast: bool = ...,
        min_score: float | None = ...,
        explain: bool = ...,
        unlinked: bool = ...,
        device: str = ...,
        workers: int | None = ...,
        scheduler: str | None = ...,
    ) -> Iterator[LinkedDocument]: ...

    def link(
        self,
        documents: AnyDocument | Iterable[AnyDocument],
        *,
        types: Strings = (),
        fast: bool = False,
        min_score: float | None = None,
        explain: bool = False,
        unlinked: bool = False,
        device: str = "auto",
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> LinkedDocument | Iterator[LinkedDocument]:
        """Links one text, dict or `Document`; or any iterable of them, lazily and in order.

        A long iterable is spread over `workers` processes, by default one a core, or over the Dask
        cluster at `scheduler`.
        """
        options = LinkOptions(
            types=as_list(types), fast=fast, min_score=min_score, explain=explain, unlinked=unlinked
        )
        if not are_many(documents):
            return self._live_linker(device).current().link([as_document(documents)], options)[0]
        return self._run(options, device, workers, scheduler).linked(as_documents(documents))

    def link_files(
        self,
        inputs: AnyPath | Iterable[AnyPath | Document],
        output: AnyPath | BinaryIO,
        *,
        format: "str | Writer | None" = None,
        summary: AnyPath | None = None,
        identifier: str | None = None,
        reading: ReadOptions | None = None,
        overwrite: bool = False,
        restart: bool = False,
        types: Strings = (),
        fast: bool = False,
        min_score: float | None = None,
        explain: bool = False,
        unlinked: bool = False,
        device: str = "auto",
        workers: int | None = None,
        scheduler: str | None = None,
        progress: RunProgress | None = None,
    ) -> RunTotals:
        """Links files and folders into `output`, as `conceptary link` does.

        A run into a path is resumed by the same call. Bad records go to `progress`, or else to the log.
        """
        from linker.readers.inputs import Inputs
        from linker.runs.journal import journal_files
        from linker.writers import WriteOptions, format_for, writer_for
        from linker.writers.files import OutputFile

        options = LinkOptions(
            types=as_list(types), fast=fast, min_score=min_score, explain=explain, unlinked=unlinked
        )
        run = self._run(options, device, workers, scheduler)
        run.progress = progress or run.progress
        reading = reading or ReadOptions()
        writing = WriteOptions(identifier=self._scheme(identifier), metadata=reading.keep, explain=explain)
        path = Path(output) if isinstance(output, str | PathLike) else None
        format = format or (format_for(path) if path else "jsonl")
        writer = writer_for(format, writing) if isinstance(format, str) else format
        files = [OutputFile(path, writer, overwrite)] if path and not _is_device(path) else []
        if summary:
            if not files or Path(summary).resolve() == files[0].path.resolve():
                raise InputError("--summary needs another output file: add -o, or use --format summary.")
            files.append(OutputFile(Path(summary), writer_for("summary", writing), overwrite))

        given = [inputs] if isinstance(inputs, str | PathLike) else list(inputs)
        documents = [one for one in given if isinstance(one, Document)]
        own_files = [own for file in files for own in (file.path, *journal_files(file.path))]
        found = Inputs([one for one in given if not isinstance(one, Document)], reading, own_files)
        if found.passed_over:
            run.progress.note(found.passed_over_note())
        if files:
            run.to_files(documents, found, files, restart)
        elif isinstance(output, str | PathLike):
            with Path(output).open("wb") as stream:
                run.to_stream(documents, found, writer, stream)
        else:
            run.to_stream(documents, found, writer, output)
        return run.totals

    @cached_property
    def _linker_of_device(self) -> dict[str, "LiveLinker"]:
        return {}

    def _live_linker(self, device: str = "auto") -> "LiveLinker":
        from linker.pipeline import LiveLinker

        linkers = self._linker_of_device
        return linkers.get(device) or linkers.setdefault(device, LiveLinker(self._live, device))

    def _run(self, options: LinkOptions, device: str, workers: int | None, scheduler: str | None) -> "Run":
        from linker.runs.run import Run

        return Run(
            live=self._live,
            live_linker=self._live_linker(device),
            options=options,
            device=device,
            workers=workers,
            scheduler=scheduler,
        )

    def _scheme(self, identifier: str | None) -> str | None:
        if identifier is None:
            return None
        store = self._live.generation().store
        scheme = store.properties.get(identifier.lower(), identifier.lower())
        if scheme not in (WIKIDATA, *store.properties.values()):
            raise InputError(
                f"This knowledge base has no identifiers of the scheme {identifier!r}. "
                "`conceptary show` lists a concept's."
            )
        return scheme


def are_many(given: object) -> TypeGuard[Iterable[object]]:
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)


def as_document(given: object) -> Document:
    """A dict has the keys of a line of JSON Lines."""
    if isinstance(given, str | Document):
        return Document(given) if isinstance(given, str) else given
    if not isinstance(given, Mapping):
        advice = " For files, use link_files or conceptary.read." * isinstance(given, PathLike)
        raise InputError(f"A document must be a str, dict or Document, not {type(given).__name__}.{advice}")
    from linker.readers.json_records import from_json

    record = from_json(dict(given), None, ReadOptions())
    return record if isinstance(record, Document) else record.document


def as_documents(given: Iterable[object]) -> Iterator[Document]:
    return each_of(given, as_document)


def each_of(given: Iterable[object], convert: Callable[[object], Converted]) -> Iterator[Converted]:
    """An error says which one is at fault."""
    # Iterating over a table gives its column names, which would be linked without complaint.
    if hasattr(given, "columns"):
        raise InputError("Give a table's text column, or its rows as dicts: frame.to_dict('records').")

    def converted(place: int, one: object) -> Converted:
        try:
            return convert(one)
        except InputError as error:
            raise InputError(f"At index {place}: {error}") from None

    return (converted(place, one) for place, one in enumerate(given))


def _is_device(path: Path) -> bool:
    """Such as /dev/null or a named pipe, which must be written to and not replaced."""
    return path.exists() and (stat.S_ISCHR(mode := path.stat().st_mode) or stat.S_ISFIFO(mode))
