"""CSV, TSV and workbooks, with a document a row. CORD-19's metadata.csv is one."""

from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from kb import tables
from kb.errors import InputError
from kb.tables import folded
from linker.readers.fields import ID_NAMES, USUAL_TEXTS, columns_for, listed
from linker.readers.records import BadRecord, Record
from linker.readers.source import Source, decoded


def read(source: Source) -> Iterator[Record]:
    table = _Table(source)
    if source.head.startswith(tables.WORKBOOK_SIGNATURES):
        rows = _counted(list(tables.workbook_rows(source.read(), table)), source)
    else:
        rows = tables.text_rows(table.lines(), table)
    for count, (line, cells) in enumerate(rows, 1):
        yield from table.take_bad()
        try:
            decoded("".join(cells.values()))
            yield columns_for(cells, source.options).document(cells, source.nth_id(count))
        except InputError as error:
            yield source.bad(line, error)
    yield from table.take_bad()


def _counted(rows: list[tables.Row], source: Source) -> Iterator[tables.Row]:
    for count, row in enumerate(rows, 1):
        source.fraction = count / len(rows)
        yield row


class _Table(tables.WantedColumns):
    """Where a vocabulary is refused whole, a table of documents loses only its bad row."""

    def __init__(self, source: Source) -> None:
        options = source.options
        self._named = [*options.text_columns, *filter(None, [options.id_column]), *options.keep]
        texts = tuple(options.text_columns or USUAL_TEXTS)
        super().__init__(Path(source.name), dict.fromkeys([*self._named, *texts, *ID_NAMES], ()), [texts])
        self._source = source
        self._numbered = self._numbered_lines()
        self._bad: list[BadRecord] = []
        self._line = 0
        self._of_this_row: list[tuple[int, str]] = []
        self._again: deque[tuple[int, str]] = deque()

    def take_bad(self) -> list[BadRecord]:
        bad, self._bad = self._bad, []
        return bad

    def lines(self) -> Iterator[str]:
        while line := self._again.popleft() if self._again else next(self._numbered, None):
            self._of_this_row.append(line)
            yield line[1]

    def no_header(self, first: str) -> InputError:
        wanted = " or ".join(map(repr, self._source.options.text_columns)) or "title, abstract or text"
        return InputError(
            f"No header names a column {wanted}; the table begins with {first.strip()[:80]!r}. "
            "Name the text's column with --text-column."
        )

    def rows(
        self, header: list[str], records: Iterable[tables.Numbered], has_comments: bool
    ) -> Iterator[tables.Row]:
        if missing := [name for name in self._named if folded(name) not in map(folded, header)]:
            raise InputError(f"There is no column {missing[0]!r}. Choose from {listed(header)}.")
        records = self._past_bad_quotes(records)
        while True:
            try:
                yield from super().rows(header, records, has_comments)
                return
            except InputError:
                cause = "The row has more cells than the header. Put quotes around a cell with the separator."
                self._bad.append(self._source.bad(self._line, cause))

    def _past_bad_quotes(self, records: Iterable[tables.Numbered]) -> Iterator[tables.Numbered]:
        header = self._of_this_row[-1][1] if self._of_this_row else ""
        while True:
            self._of_this_row.clear()
            try:
                for self._line, cells in records:
                    self._of_this_row.clear()
                    yield self._line, cells
                return
            except InputError:
                (line, _), *swallowed = self._of_this_row
                cause = 'A quote does not close at the end of its cell. Write "" for a quote within a cell.'
                self._bad.append(self._source.bad(line, cause))
                self._again.extendleft(reversed(swallowed))
                delimiter = max(tables.DELIMITERS, key=header.count)
                records = tables.delimited_records(self.lines(), line, delimiter, self.path)

    def _numbered_lines(self) -> Iterator[tuple[int, str]]:
        try:
            yield from self._source.lines(keep_ends=True)
        except InputError as error:
            self._bad.append(self._source.bad(self._source.line, error))
