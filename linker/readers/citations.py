"""What reference managers and literature databases export: MEDLINE and RIS."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, dropwhile
from typing import Any

from kb.errors import InputError
from linker.readers.fields import article
from linker.readers.records import Record
from linker.readers.source import Source, decoded

_MEDLINE_OPENER = re.compile("\ufeff?PMID- ")
_MEDLINE_LINE = re.compile(r"[A-Z][A-Z0-9 ]{3}-(?: |$)| {6}")
_RIS_OPENER = re.compile("\ufeff?TY  - ")
_RIS_TAG = re.compile(r"[A-Z][A-Z0-9]  -")
# A web page or a word processor changes a tag's spaces and hyphen, and the text would be lost unseen.
_RIS_FIELD_OF_TAG = {"TI": "title", "T1": "title", "AB": "abstract", "N2": "abstract", "DO": "doi"}
_RETYPED_RIS_TAG = re.compile(rf"({'|'.join(_RIS_FIELD_OF_TAG)})\s+[-\u2013\u2014]\s")

_Fields = dict[str, Any]


def read_medline(source: Source) -> Iterator[Record]:
    return _citations(source, _MEDLINE_OPENER, _medline)


def read_ris(source: Source) -> Iterator[Record]:
    return _citations(source, _RIS_OPENER, _ris)


def _citations(
    source: Source, opener: re.Pattern[str], parse: Callable[[list[str]], _Fields]
) -> Iterator[Record]:
    count = 0
    for first, lines in source.paragraphs(opener):
        # Some databases put a few lines about themselves on top.
        if not opener.match(lines[0]):
            continue
        count += 1
        try:
            fields = parse([decoded(line).removeprefix("\ufeff") for line in lines if line.strip()])
        except InputError as error:
            yield source.bad(first, error)
            continue
        parts = [(name, fields[name] or "") for name in ("title", "abstract")]
        yield article(fields["id"] or source.nth_id(count), parts, fields, source.options)
    if not count:
        yield source.bad(1, f"No line begins with {opener.pattern[2:]!r}. Give the right format with --from.")


def _medline(lines: list[str]) -> _Fields:
    from Bio import Medline

    if stray := next((line for line in lines if not _MEDLINE_LINE.match(line)), None):
        raise InputError(f"The line {stray[:40]!r} neither has a MEDLINE tag nor is indented. Correct it.")
    if sum(line.startswith("TI  -") for line in lines) > 1:
        raise InputError("The record after this one does not begin with `PMID- `. Add that line.")
    record = Medline.read(lines)  # type: ignore[no-untyped-call]
    doi = re.search(r"(\S+) \[doi\]", " ".join([*record.get("AID", []), record.get("LID", "")]))
    return {
        **record,
        "id": record["PMID"].strip(),
        "pmcid": record.get("PMC"),
        "doi": doi and doi[1],
        "title": record.get("TI") or record.get("TT") or " ".join(record.get("BTI", [])),
        "abstract": record.get("AB") or " ".join(record.get("OAB", [])),
        "journal": record.get("JT"),
        "year": record.get("DP", "")[:4],
        "authors": record.get("FAU") or record.get("AU"),
        "mesh": record.get("MH"),
    }


def _with_tags_restored(lines: list[str]) -> Iterator[str]:
    """Only of fields that have no sound tag: an abstract's line may begin with "T1 - weighted"."""
    sound = {_RIS_FIELD_OF_TAG.get(line[:2]) for line in lines if _RIS_TAG.match(line)}
    for line in lines:
        tag = _RETYPED_RIS_TAG.match(line)
        yield f"{tag[1]}  - {line[tag.end() :]}" if tag and _RIS_FIELD_OF_TAG[tag[1]] not in sound else line


def _ris(lines: list[str]) -> _Fields:
    import rispy

    # Some databases give each paragraph of an abstract a tag of its own.
    parser = rispy.RisParser(list_tags=[*rispy.LIST_TYPE_TAGS, "AB", "N2"])
    lines = [*_with_tags_restored(lines)]
    ends = [place for place, line in enumerate(lines) if line.startswith("ER  -")]
    if not ends:
        raise InputError("This record is cut off: it does not end with `ER  - `. Export it again.")
    if any(map(_RIS_TAG.match, lines[ends[0] + 1 :])):
        raise InputError("The record after this one does not begin with `TY  - `. Add that line.")
    # A line without a tag goes on with the field before it, and the type is no such field.
    fields = dropwhile(lambda line: not _RIS_TAG.match(line), lines[1 : ends[0] + 1])
    (record,) = parser.parse_lines(chain(lines[:1], fields))

    def first(*names: str) -> Any:
        return next(filter(None, map(record.get, names)), None)

    return {
        **record,
        "id": first("doi", "accession_number", "id"),
        "title": first("title", "primary_title"),
        "abstract": " ".join(first("abstract", "notes_abstract") or []),
        "journal": first("journal_name", "secondary_title", "alternate_title3", "alternate_title1"),
        "year": (first("year", "publication_year", "date") or "")[:4],
        "authors": first("authors", "first_authors"),
    }
