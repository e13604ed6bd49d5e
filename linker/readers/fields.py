"""Makes a document of named fields: a table's row, a JSON object or a citation."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from kb.errors import InputError
from kb.tables import folded
from linker.document import Document, Section
from linker.readers.records import ReadOptions

# Each list is in order of preference, and spelled as `folded` spells it.
ID_NAMES = (
    *("id", "docid", "documentid", "corduid", "uid", "pmid", "pubmedid", "doi", "pmcid", "paperid"),
    *("articleid", "recordid", "textid", "noteid", "eid", "identifier", "key"),
)
_TITLES = ("title", "articletitle", "documenttitle", "papertitle", "primarytitle", "ti")
_ABSTRACTS = ("abstract", "abstracttext", "abstractnote", "ab")
_BODIES = ("text", "fulltext", "body", "bodytext", "content", "contents", "sentence", "notetext")
_LAST_RESORTS = ("summary", "description", "document", "passage", "paragraph", "note")
USUAL_TEXTS = (*_TITLES, *_ABSTRACTS, *_BODIES, *_LAST_RESORTS)
# What R, pandas and Scopus write where there is no value.
_MISSING = frozenset({"", "NA", "N/A", "NaN", "nan", "NULL", "null", "None", "[No abstract available]"})
_MOST_NAMED = 20


def joined(parts: Iterable[tuple[str, str]]) -> tuple[str, list[Section]]:
    """One text of (section name, text) pairs. Neighbours of one name share a section."""
    texts, sections, start = [], list[Section](), 0
    for name, text in parts:
        if text.strip():
            first = sections.pop().start if sections and sections[-1].name == name else start
            sections.append(Section(first, start + len(text), name))
            texts.append(text)
            start += len(text) + 2
    return "\n\n".join(texts), sections


def article(
    id: str | None, parts: Iterable[tuple[str, str]], fields: Mapping[str, Any], options: ReadOptions
) -> Document:
    """For a format whose text is known. `fields` are what `keep` and `id_column` may name."""
    text, sections = joined(parts)
    if not options.keep and not options.id_column:
        return Document(text, id, sections=sections)
    known = {folded(name): value for name, value in fields.items()}
    chosen_id = known.get(folded(options.id_column or ""))
    metadata = {name: known.get(folded(name)) or None for name in options.keep}
    return Document(text, str(chosen_id) if chosen_id else id, sections=sections, metadata=metadata)


class Columns(NamedTuple):
    """Which of a record's fields hold what."""

    texts: list[tuple[str, str]]
    """A section's name, and its field."""
    ids: list[str]
    kept: list[tuple[str, str | None]]

    def document(self, record: Mapping[str, Any], default_id: str | None) -> Document:
        text, sections = joined((name, _text(field, record.get(field))) for name, field in self.texts)
        return Document(text, self.id(record, default_id), sections=sections, metadata=self.metadata(record))

    def id(self, record: Mapping[str, Any], default: str | None) -> str | None:
        ids = (str(record[field]).strip() for field in self.ids if record.get(field) is not None)
        # pandas writes a column of whole numbers with gaps as 123.0.
        return next((re.sub(r"^(\d+)\.0$", r"\1", id) for id in ids if id not in _MISSING), default)

    def metadata(self, record: Mapping[str, Any]) -> dict[str, Any]:
        return {name: None if field is None else record.get(field) for name, field in self.kept}


@lru_cache(maxsize=256)
def find_columns(
    names: tuple[str, ...], texts: tuple[str, ...], id: str | None, keep: tuple[str, ...]
) -> Columns:
    by_fold = {folded(name): name for name in reversed(names)}

    def first_of(usual: Sequence[str]) -> str | None:
        return next((by_fold[name] for name in usual if name in by_fold), None)

    def named(wanted: str) -> str | None:
        return wanted if wanted in names else by_fold.get(folded(wanted))

    if texts:
        found = [(name, named(name)) for name in texts]
    else:
        found = [
            ("title", first_of(_TITLES)),
            ("abstract", first_of(_ABSTRACTS)),
            ("text", first_of(_BODIES)),
        ]
        if not found[1][1] and not found[2][1]:
            found.append(("text", first_of(_LAST_RESORTS)))
    ids = [named(id)] if id else [by_fold.get(name) for name in ID_NAMES]
    columns = Columns(
        [(name, field) for name, field in found if field is not None],
        [field for field in ids if field is not None],
        [(name, named(name)) for name in keep],
    )
    if not columns.texts:
        wanted = " or ".join(map(repr, texts or ("title", "abstract", "text")))
        raise InputError(f"There is no {wanted} among {listed(names)}. Name the text with --text-column.")
    return columns


def columns_for(names: Iterable[str], options: ReadOptions) -> Columns:
    return find_columns(tuple(names), tuple(options.text_columns), options.id_column, tuple(options.keep))


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:40]) for name in names[:_MOST_NAMED])
    return (shown or "no fields") + (" and more" if len(names) > _MOST_NAMED else "")


def _text(field: str, value: object) -> str:
    if isinstance(value, list) and all(isinstance(sentence, str) for sentence in value):
        return " ".join(value)
    if value is None or value != value:  # NaN, from pandas
        return ""
    if not isinstance(value, str):
        raise InputError(f"{field!r} must be text, not {repr(value)[:40]}. Put it in quotes.")
    return "" if value.strip() in _MISSING else value
