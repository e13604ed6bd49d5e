"""Reads documents, their chains and ready entity documents, from files and dicts."""

import re
from collections.abc import Iterable, Iterator, Mapping

import msgspec

from kb.errors import InputError
from kb.tables import folded
from linker.coreference.entities import Chain, ChainedDocument, EntityDocument, Entry
from linker.document import Document
from linker.readers.formats import format_of, records_of
from linker.readers.json_records import from_json
from linker.readers.records import AnnotatedDocument, Annotation, BadRecord, ReadOptions
from linker.readers.source import Source

_LISTS = ("names", "nominals", "pronouns")
_FIELDS = ("entities", *EntityDocument.__struct_fields__)


def entries_in(source: Source) -> Iterator[Entry | BadRecord]:
    # The readers hand these fields on as metadata.
    source.options = msgspec.structs.replace(source.options, keep=_fields_in(source))
    for record in records_of(source):
        if isinstance(record, BadRecord):
            yield record
        elif isinstance(record, AnnotatedDocument):
            spans = [(one.start, one.end) for one in without_overlaps(record.annotations)]
            yield msgspec.structs.replace(
                record.document, spans=spans if source.options.annotations else None
            )
        else:
            try:
                yield _entry(record)
            except InputError as error:
                yield source.bad(source.line, error)


def as_entry(given: object) -> Entry:
    """A dict has the keys of a line of JSON Lines."""
    if isinstance(given, Entry):
        return given
    if not isinstance(given, str | Mapping):
        raise InputError(
            f"Give a str, dict, Document or EntityDocument, not {type(given).__name__}. "
            "For files, use conceptary.read_entities."
        )
    if isinstance(given, str):
        return Document(given)
    if "text" not in given and any(name in given for name in _LISTS):
        return _entity_document(given)
    record = from_json(dict(given), None, ReadOptions(keep=_FIELDS))
    return _entry(record if isinstance(record, Document) else record.document)


def without_overlaps(annotations: Iterable[Annotation]) -> list[Annotation]:
    """Of two that overlap, the first; and of two that start together, the longer."""
    kept: list[Annotation] = []
    for one in sorted(annotations, key=lambda one: (one.start, -one.end)):
        if not kept or kept[-1].end <= one.start:
            kept.append(one)
    return kept


def _fields_in(source: Source) -> tuple[str, ...]:
    """A table is refused if it lacks a column that is asked for, so its header must tell."""
    if (format := format_of(source)) != "csv":
        return _FIELDS if format in ("json", "jsonl") else ()
    for line in source.opening.splitlines():
        cells = {folded(cell) for cell in re.split(r"[\t,;|]", line)}
        if "document" in cells and not cells.isdisjoint(_LISTS):
            return tuple(name for name in _FIELDS if name in cells)
    return ()


def _entry(document: Document) -> Entry:
    fields = {name: value for name in _FIELDS if (value := document.metadata.get(name)) is not None}
    # Where there is no text, the readers take a field called "document" for it.
    if any(name in fields for name in _LISTS) and document.text == fields.get("document", ""):
        return _entity_document(fields)
    if not isinstance(chains := fields.get("entities"), list | tuple):
        return document
    try:
        return ChainedDocument(document.text, msgspec.convert(chains, list[Chain]), document.id)
    except msgspec.ValidationError as error:
        raise InputError(f'In entities: {error}. Write each as {{"mentions": [[start, end]]}}.') from None


def _entity_document(fields: Mapping[str, object]) -> EntityDocument:
    """A table's cell lists its names with `|` between them."""
    values = {
        name: [part.strip() for part in value.split("|") if part.strip()]
        if name in _LISTS and isinstance(value, str)
        else value
        for name, value in fields.items()
        if value is not None and value == value and value != ""  # pandas has NaN for an empty cell
    }
    try:
        return msgspec.convert(values, EntityDocument)
    except msgspec.ValidationError as error:
        raise InputError(f"In an entity document: {error}. Correct it.") from None
