"""Tells a file's format, and hands it to that format's reader."""

import re
from collections.abc import Callable, Iterator
from pkgutil import resolve_name

from kb.compression import plain_suffix
from kb.errors import InputError
from kb.tables import folded
from linker.readers.fields import USUAL_TEXTS
from linker.readers.pubtator import TITLE_LINE
from linker.readers.records import ReadOptions, Record
from linker.readers.source import Source, wrong_encoding

# A format's reader, as module:function, and its usual suffixes. A module is imported when it is needed.
_FORMATS = {
    "text": ("text:read", ".txt .text"),
    "lines": ("text:read_lines", ""),
    "markdown": ("web_pages:read_markdown", ".md .markdown"),
    "html": ("web_pages:read_html", ".html .htm .xhtml"),
    "pdf": ("pdf:read", ".pdf"),
    "jsonl": ("json_records:read", ".jsonl .ndjson"),
    "json": ("json_records:read", ".json"),
    "csv": ("tables:read", ".csv .tsv .tab"),
    "xlsx": ("tables:read", ".xlsx .xlsm"),
    "xml": ("xml_records:read", ".xml .nxml .bioc"),
    "medline": ("citations:read_medline", ".nbib .medline"),
    "ris": ("citations:read_ris", ".ris"),
    "pubtator": ("pubtator:read", ".pubtator"),
    "brat": ("brat:read", ".ann"),
    "nif": ("nif:read", ".ttl .nif"),
}
FORMATS = tuple(_FORMATS)
FORMAT_OF_SUFFIX = {suffix: name for name, (_, suffixes) in _FORMATS.items() for suffix in suffixes.split()}
ANNOTATED_FORMATS = ("text", "jsonl", "json", "xml", "pubtator", "brat", "nif")
_MAY_BE_BLANK = ("text", "markdown", "html", "brat")
_NEVER_EMPTY = ("pdf", "xlsx", "xml", "json", "nif")
_OPENINGS = {
    "pdf": re.compile(r"%PDF-"),
    "html": re.compile(r"<!doctype html|<html[\s>]", re.IGNORECASE),
    "xml": re.compile(r"<\?xml|<!DOCTYPE|<(?:Pubmed\w+|collection|article|pmc-articleset)[\s>]"),
    "json": re.compile(r'(?:\[\s*)?\{\s*(?:"|$)|\[\s*$'),
    "medline": re.compile(r"PMID- "),
    "ris": re.compile(r"(?:.*\n){0,10}?TY  - "),
    "pubtator": TITLE_LINE,
    "nif": re.compile(r"(?:#[^\r\n]*+\s++)*+(?:@prefix|@base|PREFIX)\s"),
}


def check_options(options: ReadOptions) -> None:
    if options.format is not None and options.format not in _FORMATS:
        raise InputError(f"There is no input format {options.format!r}. Choose from {', '.join(FORMATS)}.")
    try:
        "".encode(options.encoding or "utf-8")
    except LookupError:
        raise InputError(f"There is no encoding {options.encoding!r}. Try cp1252 or latin-1.") from None


def format_of(source: Source) -> str:
    by_suffix = FORMAT_OF_SUFFIX.get(plain_suffix(source.name), "text")
    # PubMed saves MEDLINE as .txt, and many corpora PubTator, so that suffix settles nothing.
    if source.options.format or by_suffix != "text":
        return source.options.format or by_suffix
    if source.head.startswith(b"PK\3\4") and b"xl/" in source.head:
        return "xlsx"
    by_opening = (name for name, pattern in _OPENINGS.items() if pattern.match(source.opening))
    return next(by_opening, "csv" if _is_header(source.opening.partition("\n")[0]) else "text")


def records_of(source: Source) -> Iterator[Record]:
    """What stops a reader becomes its last record."""
    format = format_of(source)
    read: Callable[[Source], Iterator[Record]] = resolve_name(f"{__package__}.{_FORMATS[format][0]}")
    try:
        if source.stream.peek() or (format in _MAY_BE_BLANK and source.path):
            yield from read(source)
        elif format in _NEVER_EMPTY:
            raise InputError("The file is empty. Download or save it again.")
    except UnicodeError:
        yield source.bad(source.line, wrong_encoding())
    except InputError as error:
        yield source.bad(source.line, error)


def _is_header(line: str) -> bool:
    cells = re.split(r"[\t,;](?! )", line)
    are_names = len(cells) > 1 and all(len(cell.split()) <= 6 for cell in cells)
    return are_names and any(folded(cell) in USUAL_TEXTS for cell in cells)
