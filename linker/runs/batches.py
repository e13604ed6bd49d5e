"""Cuts the input into the batches that workers are given."""

import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from io import BytesIO

import msgspec

from kb.compression import compression_of
from kb.errors import InputError
from linker.document import Document
from linker.readers.formats import format_of, records_of
from linker.readers.inputs import Inputs
from linker.readers.records import AnnotatedDocument, BadRecord, ReadOptions
from linker.readers.source import Source

BATCH_CHARACTERS = 200_000
_BATCH_ENTRIES = 1_000
_SMALL_FILE_BYTES = 1_000_000
_BYTES_PER_CHARACTER = 4
_PAUSE_SECONDS = 0.005
_ENTRIES_AHEAD = 200


class UnreadFile(msgspec.Struct, frozen=True):
    """A paper's file. A worker parses it, since that can take as long as linking it."""

    name: str
    content: bytes
    format: str

    def entries(self, options: ReadOptions) -> Iterator[Document | BadRecord]:
        options = msgspec.structs.replace(options, format=self.format)
        return _parsed(Source(self.name, BytesIO(self.content), options))


Entry = Document | BadRecord | UnreadFile


class Batch(msgspec.Struct, frozen=True):
    entries: list[Entry]
    is_full: bool
    """False at the input's end, or where it paused."""
    fraction: float | None = None
    """How much of the input has been read with it."""

    @property
    def weight(self) -> int:
        """About how many characters there are to link."""
        return sum(map(_weight, self.entries))

    def digest(self) -> bytes:
        return blake2b(msgspec.json.encode(self.entries), digest_size=16).digest()

    def records(self, options: ReadOptions) -> Iterator[Document | BadRecord]:
        for entry in self.entries:
            yield from entry.entries(options) if isinstance(entry, UnreadFile) else [entry]


def entries_of(inputs: Inputs) -> Iterator[Entry]:
    for source in inputs.sources():
        if isinstance(source, BadRecord):
            yield source
        elif not _is_one_paper(source):
            yield from _parsed(source)
        else:
            try:
                yield UnreadFile(source.name, source.read(), format_of(source))
            except InputError as error:
                yield source.bad(None, error)


def batches_of(
    entries: Iterable[Entry | None],
    fraction_read: Callable[[], float | None] = lambda: None,
    first_size: int = _BATCH_ENTRIES,
) -> Iterator[Batch]:
    """None ends a batch early. Batches double from `first_size` entries until they have their full size."""
    batch: list[Entry] = []
    weight, size = 0, first_size
    for entry in entries:
        if entry is not None:
            batch.append(entry)
            weight += _weight(entry)
        is_full = weight >= BATCH_CHARACTERS or len(batch) >= _BATCH_ENTRIES
        if is_full or entry is None or len(batch) >= size:
            yield Batch(batch, is_full, fraction_read())
            batch, weight, size = [], 0, min(2 * size, _BATCH_ENTRIES)
    if batch:
        yield Batch(batch, False, fraction_read())


class Pipe:
    """Reads ahead in a thread, so that a pause in the input can be noticed without waiting it out."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._queue: queue.Queue[Entry | Exception | None] = queue.Queue(_ENTRIES_AHEAD)
        self._entries = entries

    def is_idle(self) -> bool:
        return self._queue.empty()

    def __iter__(self) -> Iterator[Entry | None]:
        """Gives None at each pause."""
        threading.Thread(target=self._fill, daemon=True).start()
        patience = None
        while True:
            try:
                entry = self._queue.get(timeout=patience)
            except queue.Empty:
                patience = None
                yield None
                continue
            if entry is None:
                return
            if isinstance(entry, Exception):
                raise entry
            patience = _PAUSE_SECONDS
            yield entry

    def _fill(self) -> None:
        try:
            for entry in self._entries:
                self._queue.put(entry)
            self._queue.put(None)
        except Exception as error:
            self._queue.put(error)


def _parsed(source: Source) -> Iterator[Document | BadRecord]:
    return (one.document if isinstance(one, AnnotatedDocument) else one for one in records_of(source))


def _is_one_paper(source: Source) -> bool:
    format, path = format_of(source), source.path
    if format in ("json", "xml") and path and path.is_file() and not compression_of(path.name):
        return path.stat().st_size < _SMALL_FILE_BYTES
    return format in ("pdf", "html", "markdown") and bool(source.head)


def _weight(entry: Entry) -> int:
    if isinstance(entry, UnreadFile):
        return len(entry.content) // _BYTES_PER_CHARACTER
    return len(entry.text) if isinstance(entry, Document) else 0
