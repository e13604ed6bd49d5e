"""What a reader is told, and what it gives."""

import re
from collections.abc import Sequence

import msgspec

from kb.errors import InputError
from linker.document import Document

_NIL = re.compile(r"|-1?|<?(?:nil|none|null)>?|cui-?less|\w+:-1|.*/notinwiki/.*|--nme--", re.IGNORECASE)
_CODE = re.compile(r"[\w:.-]*\d[\w.-]*")


class ReadOptions(msgspec.Struct, frozen=True, kw_only=True):
    format: str | None = None
    """By default a file's name and first bytes tell."""
    text_columns: Sequence[str] = ()
    id_column: str | None = None
    keep: Sequence[str] = ()
    """The columns or fields that become a document's metadata."""
    references: bool = False
    """Links reference lists too."""
    encoding: str | None = None
    annotations: bool = False
    """Also reads the annotations that a file already has."""

    def __post_init__(self) -> None:
        # A lone string is one column, not a column a letter.
        for field in ("text_columns", "keep"):
            if isinstance(column := getattr(self, field), str):
                msgspec.structs.force_setattr(self, field, [column])


class Annotation(msgspec.Struct, frozen=True):
    start: int
    end: int
    type: str
    references: tuple[str, ...]
    """Ids as the file gives them. Empty for a mention of no known concept."""


class AnnotatedDocument(msgspec.Struct, frozen=True):
    document: Document
    annotations: list[Annotation]


class BadRecord(msgspec.Struct, frozen=True):
    """A record, or the rest of a file, that cannot be read."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.cause}"


Record = Document | AnnotatedDocument | BadRecord


def annotation(text: str, start: int, end: int, type: str, references: Sequence[str]) -> Annotation:
    if not 0 <= start < end <= len(text):
        raise InputError(
            f"The annotation [{start}, {end}] is empty or outside the text, which has {len(text):,} "
            "characters. Correct its offsets."
        )
    ids = (part for given in references for part in _split(given) if not _NIL.fullmatch(part))
    return Annotation(start, end, type.strip(), tuple(dict.fromkeys(ids)))


def _split(composite: str) -> list[str]:
    """A title may hold `+`, `,` or `;`, so these separate only codes."""
    ids: list[str] = []
    for part in composite.split("|"):
        codes = [code.strip() for code in re.split("[+,;]", part)]
        ids += codes if all(map(_CODE.fullmatch, codes)) else [part.strip()]
    return ids
