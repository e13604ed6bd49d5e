"""Reads relevance judgements."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from kb.errors import InputError
from kb.tables import read_table, tidy

Judgements = Mapping[str, Mapping[str, int]]
"""For each query, each judged document's relevance. Above 0 is relevant."""

_COLUMNS = {
    "query": ("query id", "qid", "topic", "topic id"),
    "document": ("document id", "doc id", "corpus id", "docno", "doc", "cord id", "pmid"),
    "relevance": ("score", "rel", "grade", "judgement", "judgment", "label"),
}
_TREC_LINE = re.compile(r"\s*(\S+)\s+(?:Q0|[\d.]+)\s+(\S+)\s+(-?\d+)\s*")
_HIGHEST_GRADE = 1_000_000


def read_judgements(path: Path) -> Judgements:
    """TREC's lines of `query 0 document relevance`, or a table with a header, such as BEIR's."""
    judgements: dict[str, dict[str, int]] = {}
    for line, query, document, grade in _trec_rows(path) if _is_trec(path) else _table_rows(path):
        if not (query and document and (number := _whole(grade)) is not None):
            raise InputError(
                f"Line {line} of {path} needs a query, a document and a whole number. Correct it."
            )
        judgements.setdefault(query, {})[document] = number
    return judgements


def _whole(grade: str) -> int | None:
    try:
        number = float(grade.replace(",", "."))
    except ValueError:
        return None
    return int(number) if number.is_integer() and abs(number) <= _HIGHEST_GRADE else None


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def _is_trec(path: Path) -> bool:
    return path.is_file() and bool(_TREC_LINE.fullmatch(next(_lines(path), (0, ""))[1]))


def _trec_rows(path: Path) -> Iterator[tuple[int, str, str, str]]:
    for number, line in _lines(path):
        cells = _TREC_LINE.fullmatch(line)
        yield (number, cells[1], cells[2], cells[3]) if cells else (number, "", "", "")


def _table_rows(path: Path) -> Iterator[tuple[int, str, str, str]]:
    for line, cells in read_table(path, _COLUMNS, tuple(_COLUMNS)):
        yield line, tidy(cells["query"]), tidy(cells["document"]), tidy(cells["relevance"])
