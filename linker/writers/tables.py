"""Tables: a row a mention in CSV, TSV or Parquet, and a row a concept in the summary."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

import msgspec

from kb.concept import Concept
from linker.document import LinkedDocument
from linker.extras import require
from linker.writers.base import WriteOptions, Writer, section_names
from linker.writers.tally import Tally

_FORMULA_OPENERS = ("=", "+", "-", "@", "\t", "\r", "\n")
_ROWS_IN_GROUP = 50_000


class _Table(Writer):
    def concept_columns(self) -> list[str]:
        return ["concept", "name", "types", *filter(None, [self.options.identifier]), "identifiers", "url"]

    def concept_cells(self, concept: Concept | None) -> list[Any]:
        if concept is None:
            return [None] * len(self.concept_columns())
        chosen = [concept.identifiers.get(self.options.identifier, [])] if self.options.identifier else []
        identifiers = [f"{scheme}:{id}" for scheme, ids in concept.identifiers.items() for id in ids]
        return [concept.id, concept.title, concept.types, *chosen, identifiers, concept.url]

    def columns(self) -> list[str]:
        own = ["document", "start", "end", "text", *self.concept_columns(), "score", "method", "section"]
        own += ["why", "candidates"] if self.options.explain else []
        return own + [f"document_{name}" if name in own else name for name in self.options.metadata]

    def rows(self, documents: Sequence[LinkedDocument]) -> Iterator[list[Any]]:
        for document in documents:
            metadata = [_as_text(document.metadata.get(name)) for name in self.options.metadata]
            for mention, section in zip(document.mentions, section_names(document), strict=True):
                row: list[Any] = [document.id, mention.start, mention.end, mention.text]
                row += [*self.concept_cells(mention.concept), mention.score, mention.method.value, section]
                if self.options.explain:
                    row += [mention.why, [candidate.concept.id for candidate in mention.candidates or ()]]
                yield row + metadata


class Csv(_Table):
    media_type = "text/csv; charset=utf-8"
    suffix = ".csv"
    delimiter = ","

    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        return self.lines(self.rows(documents))

    def write(self, chunks: Iterable[bytes], stream: BinaryIO) -> None:
        stream.write(self.lines([self.columns()]))
        super().write(chunks, stream)

    def lines(self, rows: Iterable[Sequence[object]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(map(_cell, row) for row in rows)
        return text.getvalue().encode()


class Tsv(Csv):
    media_type = "text/tab-separated-values; charset=utf-8"
    suffix = ".tsv"
    delimiter = "\t"


class Summary(Csv):
    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        return msgspec.msgpack.encode(Tally.of(documents))

    def write(self, chunks: Iterable[bytes], stream: BinaryIO) -> None:
        total = Tally()
        for chunk in chunks:
            total.add(msgspec.msgpack.decode(chunk, type=Tally))
        rows = [[*self.concept_cells(one.concept), one.mentions, one.documents] for one in total.ranked()]
        stream.write(self.lines([[*self.concept_columns(), "mentions", "documents"], *rows]))


class Parquet(_Table):
    media_type = "application/vnd.apache.parquet"
    suffix = ".parquet"
    is_binary = True

    def __init__(self, options: WriteOptions) -> None:
        require("pyarrow", "parquet", "Writing Parquet")
        super().__init__(options)

    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        import pyarrow as pa

        schema = self._schema()
        columns = list(zip(*self.rows(documents), strict=True)) or [()] * len(schema)
        return bytes(pa.record_batch(columns, schema=schema).serialize())

    def write(self, chunks: Iterable[bytes], stream: BinaryIO) -> None:
        import pyarrow as pa
        from pyarrow import parquet

        schema, group, rows = self._schema(), [], 0
        with parquet.ParquetWriter(stream, schema, compression="zstd") as file:
            for chunk in chunks:
                group.append(pa.ipc.read_record_batch(chunk, schema))
                if (rows := rows + group[-1].num_rows) >= _ROWS_IN_GROUP:
                    file.write_table(pa.Table.from_batches(group))
                    group, rows = [], 0
            file.write_table(pa.Table.from_batches(group, schema))

    def _schema(self) -> Any:
        import pyarrow as pa

        lists = [
            "types",
            "identifiers",
            self.options.identifier,
            "candidates" if self.options.explain else None,
        ]
        types = {"start": pa.int64(), "end": pa.int64(), "score": pa.float64()}
        types |= {name: pa.list_(pa.string()) for name in lists if name}
        return pa.schema([(name, types.get(name, pa.string())) for name in self.columns()])


def _as_text(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(member, str) for member in value):
        return "|".join(value)
    return value if value is None or isinstance(value, str) else msgspec.json.encode(value).decode()


def _cell(value: object) -> object:
    """A spreadsheet would run a cell that looks like a formula; an apostrophe keeps it text."""
    value = "|".join(value) if isinstance(value, list) else value
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_OPENERS) else value
