"""Streams the rows of a table as people save it: CSV, TSV or a workbook, plain or compressed."""

import csv
import io
import json
import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kb.compression import decompressing
from kb.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

DELIMITERS = "\t,;|"
_LINES_ABOVE_HEADER = 200
_DEBRIS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f]")
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# A cell may hold a whole article.
csv.field_size_limit(2**31 - 1)

Numbered = tuple[int, list[str]]


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """A cell for each wanted column that the table has, exactly as it was written."""


def read_table(
    path: Path, columns: Mapping[str, Sequence[str]], required: Collection[str | tuple[str, ...]]
) -> Iterator[Row]:
    """The rows below the header, without the empty ones.

    `columns` gives each wanted column with its other headings, the best first. Letter case, spaces and
    punctuation in a heading do not count. The header is the first row that has all of `required`,
    where a tuple stands for any one of its columns.
    """
    if not path.is_file():
        raise InputError(f"There is no file at {path}. Check the path.")
    wanted = WantedColumns(path, columns, required)
    try:
        with decompressing(path) as stream:
            signature = stream.peek()[:4]
            if signature in WORKBOOK_SIGNATURES:
                yield from workbook_rows(stream.read(), wanted)
            else:
                with io.TextIOWrapper(stream, json.detect_encoding(signature), newline="") as lines:
                    yield from text_rows(lines, wanted)
    except UnicodeError:
        raise InputError(f'{path} is not in UTF-8. Save it as "CSV UTF-8" or as a workbook.') from None
    except (EOFError, OSError) as error:
        raise InputError(f"Cannot read {path} ({error}). Copy or download it again.") from None


def tidy(cell: str) -> str:
    """A cell as one line, without the colour codes and control characters that copying leaves in it."""
    return " ".join((cell if cell.isprintable() else _DEBRIS.sub(" ", cell)).split())


def folded(heading: str) -> str:
    """Without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", heading.casefold())


class WantedColumns:
    def __init__(
        self, path: Path, columns: Mapping[str, Sequence[str]], required: Collection[str | tuple[str, ...]]
    ) -> None:
        self.path = path
        self._headings = {name: [*map(folded, [name, *others])] for name, others in columns.items()}
        self._required = [(choice,) if isinstance(choice, str) else choice for choice in required]

    def places(self, header: list[str]) -> dict[str, int]:
        """Where each wanted column is; empty when these cells are not the header."""
        found = [*map(folded, header)]
        places = {
            name: found.index(present[0])
            for name, headings in self._headings.items()
            if (present := [heading for heading in headings if heading in found])
        }
        if any(places.keys().isdisjoint(choice) for choice in self._required):
            return {}
        for place in places.values():
            if found.count(found[place]) > 1:
                raise InputError(f"{self.path} has two columns {header[place].strip()!r}. Rename one.")
        return places

    def rows(self, header: list[str], records: Iterable[Numbered], has_comments: bool) -> Iterator[Row]:
        places, width = self.places(header).items(), len(header)
        for line, cells in records:
            if cells == header or not any(map(str.strip, cells)):
                continue
            if has_comments and cells[0].startswith(("#", "```")) and not any(cells[1:]):
                continue
            if any(map(str.strip, cells[width:])):
                raise InputError(
                    f"Line {line} of {self.path} has more cells than the header. "
                    "Put quotes around a cell that holds the separator."
                )
            cells += [""] * (width - len(cells))
            yield Row(line, {name: cells[place] for name, place in places})

    def no_header(self, first: str) -> InputError:
        names = " and ".join(" or ".join(map(repr, choice)) for choice in self._required)
        found = f"begins with {first.strip()[:80]!r}" if first.strip() else "is empty"
        return InputError(f"{self.path} needs a header row with the columns {names}, but it {found}.")


def text_rows(lines: Iterator[str], wanted: WantedColumns) -> Iterator[Row]:
    first = ""
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        first = first.strip() or line
        readings = [
            (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []), delimiter)
            for delimiter in DELIMITERS
        ]
        header, delimiter = max(readings, key=lambda reading: len(reading[0]))
        if wanted.places(header):
            records = delimited_records(lines, number, delimiter, wanted.path)
            yield from wanted.rows(header, records, has_comments=len(header) > 1)
            return
    raise wanted.no_header(first)


def delimited_records(lines: Iterator[str], number: int, delimiter: str, path: Path) -> Iterator[Numbered]:
    """Spreadsheets quote cells, but in most tab-separated files a quote is just a character."""
    again: deque[str] = deque()

    def next_line() -> str:
        return again.popleft() if again else next(lines, "")

    def continuing(taken: list[str]) -> Iterator[str]:
        while following := next_line():
            taken.append(following)
            yield following

    while line := next_line():
        number += 1
        cells = line.rstrip("\r\n").split(delimiter)
        if '"' not in line:
            yield number, cells
            continue
        taken: list[str] = []
        reader = csv.reader(
            chain([line], continuing(taken)),
            delimiter=delimiter,
            strict=True,
            skipinitialspace=any(cell.startswith(' "') for cell in cells),
        )
        try:
            quoted = next(reader)
        except csv.Error:
            quoted = None
        if quoted and not (taken and delimiter == "\t" and any("\t" in cell for cell in quoted)):
            yield number, quoted
            number += len(taken)
        elif delimiter == "\t":
            again.extendleft(reversed(taken))
            yield number, cells
        else:
            raise InputError(
                f"Line {number} of {path} has a quote that does not close at the end of its cell. "
                'Put the cell in quotes, and write "" for a quote within it.'
            )


def workbook_rows(content: bytes, wanted: WantedColumns) -> Iterator[Row]:
    """The rows of each visible sheet that has the header."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    first, has_header = "", False
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in workbook.sheets_metadata:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            if about.visible != SheetVisibleEnum.Visible or not sheet.height:
                continue
            records = _sheet_records(sheet)
            for _, cells in islice(records, _LINES_ABOVE_HEADER):
                first = first.strip() or " ".join(cells)
                if wanted.places(cells):
                    has_header = True
                    yield from wanted.rows(cells, records, has_comments=False)
                    break
    except CalamineError as error:
        raise InputError(f"Cannot read {wanted.path} as a workbook ({error}). Save it again.") from None
    if not has_header:
        raise wanted.no_header(first)


def _sheet_records(sheet: "CalamineSheet") -> Iterator[Numbered]:
    """A cell that is merged over several rows counts in each."""
    left = sheet.start[1] if sheet.start else 0
    continued = defaultdict(list)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in range(top + 1, min(bottom, sheet.total_height) + 1):
            continued[row].append(column - left)
    above: list[str] = []
    # A failed formula must not pass for an empty cell.
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for row, values in enumerate(rows):
        cells = [*map(_cell_text, values)]
        for column in continued.get(row, ()):
            if 0 <= column < len(cells):
                cells[column] = above[column]
        yield row + 1, cells
        above = cells


def _cell_text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
