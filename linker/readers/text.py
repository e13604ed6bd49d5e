"""Plain text: a document a file, or a document a line."""

import re
from collections.abc import Iterator

from kb.errors import InputError
from linker.document import Document, Section
from linker.readers.records import Record
from linker.readers.source import Source, decoded

REFERENCES_HEADING = (
    r"(?:\d+\.?[ \t]*)?(?:references?(?: cited| and notes| list)?|bibliography|(?:literature|works) cited):?"
)
_REFERENCES = re.compile(rf"^[ \t\f]*{REFERENCES_HEADING}[ \t\r]*$", re.IGNORECASE | re.MULTILINE)
_AFTER_REFERENCES = re.compile(
    r"^[ \t\f]*(?:(?:APPENDIX|Appendix|Supplementary|Supporting [Ii]nformation|Extended Data)\b.{0,60}"
    r"|(?:Online |Materials and )?(?i:methods)|(?i:figure legends|tables))[ \t\r]*$",
    re.MULTILINE,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d(?!\d)")


def read(source: Source) -> Iterator[Record]:
    text = _refuse_binary(source.text())
    yield Document(text, source.name, sections=prose_sections(text, source.options.references))


def read_lines(source: Source) -> Iterator[Record]:
    for number, line in source.lines():
        _refuse_binary(line)
        try:
            yield Document(decoded(line), source.nth_id(number))
        except InputError as error:
            yield source.bad(number, error)


def prose_sections(text: str, link_references: bool) -> list[Section]:
    """Sets apart the reference list of a text that has no markup."""
    headings = list(_REFERENCES.finditer(text))
    # A table of contents has the heading too, and so may a form: only a list of works has years soon after.
    if not headings or not _YEAR.search(text, headings[-1].end(), headings[-1].end() + 600):
        return []
    start = headings[-1].start()
    end = following.start() if (following := _AFTER_REFERENCES.search(text, start)) else len(text)
    sections = [
        Section(0, start, "body"),
        Section(start, end, "references", link_references),
        Section(end, len(text), "back matter"),
    ]
    return [section for section in sections if section.start < section.end]


def _refuse_binary(text: str) -> str:
    if "\0" in text[:1000]:
        raise InputError("This is not text. Save it as text, HTML or PDF, or give its --encoding.")
    return text
