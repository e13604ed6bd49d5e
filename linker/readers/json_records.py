"""JSON and JSON Lines. Each object's keys tell whether it is ours, BioC, CORD-19 or ELEVANT's."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import msgspec

from kb.compression import plain_suffix
from kb.errors import InputError
from linker.document import Document, Section
from linker.readers import bioc
from linker.readers.fields import article, columns_for
from linker.readers.records import AnnotatedDocument, ReadOptions, Record, annotation
from linker.readers.source import Source, decoded, refuse_past_limit

_LARGE_RECORD = 1_000_000
_COLLECTION_KEYS = ("documents", "PubTator3")
_COLLECTION = re.compile(rf'"({"|".join(_COLLECTION_KEYS)})"\s*:\s*\[')


class _Label(msgspec.Struct):
    start_char: int
    end_char: int
    entity_reference: str | None = None
    type: str = ""
    coref: bool = False


class _Exact(msgspec.Struct):
    """What may come with a text that is taken exactly as given."""

    spans: list[tuple[int, int]] | None = None
    sections: Any = None
    metadata: Any = None


def read(source: Source) -> Iterator[Record]:
    numbers = count(1)
    for line, value in _lines(source) if _is_json_lines(source) else _values(source):
        for record in _members(value):
            number = next(numbers)
            try:
                if isinstance(record, InputError):
                    raise record
                yield from_json(record, source.nth_id(number), source.options)
            except InputError as error:
                yield source.bad(line, error if line else f"In record {number}: {error}")


def from_json(value: object, default_id: str | None, options: ReadOptions) -> Document | AnnotatedDocument:
    if isinstance(value, str):
        return Document(value, default_id)
    if not isinstance(value, dict):
        raise InputError('A document must be an object, such as {"id": "d1", "text": "..."}.')
    try:
        if "passages" in value and "text" not in value:
            return bioc.from_json(value, default_id, options)
        if isinstance(value.get("body_text"), list) or "pdf_parse" in value:
            return _cord19(value, default_id, options)
        document = _plain(value, default_id, options)
        if not options.annotations or "labels" not in value:
            return document
        annotations = [
            annotation(document.text, one.start_char, one.end_char, one.type, [one.entity_reference or ""])
            for one in msgspec.convert(value["labels"], list[_Label])
            if not one.coref
        ]
        return AnnotatedDocument(document, annotations)
    except msgspec.ValidationError as error:
        raise InputError(f"{error}. Correct it.") from None


def _plain(value: dict[str, Any], default_id: str | None, options: ReadOptions) -> Document:
    columns = columns_for(map(str, value), options)
    text = next((value[field] for _, field in columns.texts if field.strip().lower() == "text"), None)
    exact = msgspec.convert(value, _Exact, strict=False)
    own = exact.metadata if isinstance(exact.metadata, dict) else {}
    kept = {name: own.get(name) if one is None else one for name, one in columns.metadata(value).items()}
    if not isinstance(text, str) or len(options.text_columns) > 1:
        document = columns.document(value, default_id)
        return Document(document.text, document.id, exact.spans, document.sections, own | kept)
    return Document(text, columns.id(value, default_id), exact.spans, _sections(exact, text), own | kept)


def _sections(exact: _Exact, text: str) -> Sequence[Section]:
    """Other programs' objects have a key of this name too; only ours hold offsets."""
    given = exact.sections
    if not isinstance(given, list | tuple) or not all(
        isinstance(one, dict) and "end" in one for one in given
    ):
        return ()
    sections = msgspec.convert(given, list[Section])
    if not all(0 <= section.start <= section.end <= len(text) for section in sections):
        raise InputError("A section lies outside the text. Count code points from 0, end exclusive.")
    return sections


class _Paragraph(msgspec.Struct):
    text: str | None = None
    section: str | None = None
    title: str | None = None


class _Paper(msgspec.Struct):
    abstract: list[_Paragraph] | str | None = None
    body_text: list[_Paragraph] = []
    ref_entries: dict[str, _Paragraph] = {}
    back_matter: list[_Paragraph] = []
    bib_entries: dict[str, _Paragraph] = {}
    metadata: dict[str, Any] = {}


def _cord19(value: dict[str, Any], default_id: str | None, options: ReadOptions) -> Document:
    paper = msgspec.convert(value.get("pdf_parse", value), _Paper)
    fields = {**value, **paper.metadata}
    abstract = [_Paragraph(paper.abstract)] if isinstance(paper.abstract, str) else paper.abstract or []
    parts = [("title", str(fields.get("title") or "")), *(("abstract", one.text or "") for one in abstract)]
    parts += [(one.section or "body", one.text or "") for one in paper.body_text]
    parts += [("captions", one.text or "") for one in paper.ref_entries.values()]
    parts += [(one.section or "back matter", one.text or "") for one in paper.back_matter]
    if options.references:
        parts += [("references", one.title or "") for one in paper.bib_entries.values()]
    return article(
        str(value.get("cord_uid") or value.get("paper_id") or "") or default_id, parts, fields, options
    )


def _members(value: object) -> Iterator[object]:
    if isinstance(value, dict) and "text" not in value:
        value = next((value[key] for key in _COLLECTION_KEYS if isinstance(value.get(key), list)), value)
    if isinstance(value, list):
        for member in value:
            yield from _members(member)
    else:
        yield value


def _is_json_lines(source: Source) -> bool:
    first, line_end, _ = source.opening.partition("\n")
    if source.options.format == "jsonl" or plain_suffix(source.name) in (".jsonl", ".ndjson"):
        return first.strip() not in ("{", "[")
    if not line_end:
        return first.startswith("{") and not _COLLECTION.search(first)
    return first.startswith("{") and first.rstrip().endswith("}")


def _lines(source: Source) -> Iterator[tuple[int | None, object]]:
    for number, line in source.lines():
        # Files that were joined with `cat` keep their byte-order marks.
        if line := line.strip().removeprefix("\ufeff"):
            try:
                yield number, _parsed(decoded(line))
            except InputError as error:
                yield number, error


def _parsed(line: str) -> object:
    try:
        try:
            return msgspec.json.decode(line)
        except msgspec.DecodeError:
            # Python's own writer puts NaN for a missing value, which strict JSON lacks.
            value = json.loads(line, parse_constant=lambda _: None)
            msgspec.json.encode(value)
            return value
    except json.JSONDecodeError as error:
        raise InputError(f"This is not JSON: {error.msg} (column {error.colno}). Correct it.") from None
    except UnicodeEncodeError:
        raise InputError(r"It holds half a surrogate pair, such as \ud83d. Remove that.") from None
    except (RecursionError, ValueError):
        raise InputError("It is nested too deeply, or holds too long a number. Correct it.") from None


def _values(source: Source) -> Iterator[tuple[int | None, object]]:
    """Streams the members of a list or collection, so that its size does not matter."""
    import ijson

    collection = _COLLECTION.search(source.opening)
    prefix = f"{collection[1]}.item" if collection and _is_top_level(source.opening, collection) else ""
    if source.opening.startswith("["):
        prefix = f"item.{prefix}".rstrip(".")
    parsed = ijson.sendable_list()
    parser = ijson.items_coro(parsed, prefix, multiple_values=True, use_float=True)
    held, unfinished = bytearray(), 0

    def hand_over() -> Iterator[tuple[None, object]]:
        nonlocal unfinished
        try:
            if held:
                parser.send(bytes(held))
        finally:
            unfinished = 0 if parsed else unfinished + len(held)
            held.clear()
            yield from ((None, value) for value in parsed)
            parsed.clear()

    try:
        try:
            for piece in source.pieces():
                held.extend(piece.encode())
                # The parser reads an unfinished string anew each time, so the portions grow with it.
                if len(held) > unfinished // 2 - _LARGE_RECORD:
                    yield from hand_over()
                    refuse_past_limit(unfinished)
        except InputError:
            yield from hand_over()  # The whole records before the fault are kept.
            raise
        yield from hand_over()
        parser.close()
    except ijson.JSONError as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise InputError(f"This is not JSON ({cause}), so the rest was not read. Correct it.") from None


def _is_top_level(opening: str, key: re.Match[str]) -> bool:
    before = re.sub(r'"(?:[^"\\]|\\.)*"', "", opening[: key.start()])
    return before.count("{") - before.count("}") == 1
