"""Reads a command's documents, and goes on past a bad record."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import typer

import conceptary
from conceptary.cli import reading
from conceptary.cli.output import say
from kb.errors import InputError
from kb.progress import Progress


class Reader:
    def __init__(
        self,
        format: str | None = None,
        text_columns: Sequence[str] | None = None,
        id_column: str | None = None,
        references: bool = False,
        encoding: str | None = None,
        keep: Sequence[str] | None = None,
    ) -> None:
        self._options = conceptary.ReadOptions(
            format=format,
            text_columns=text_columns or (),
            id_column=id_column,
            keep=keep or (),
            references=references,
            encoding=encoding,
        )
        self._read = self._bad = 0

    def documents(
        self, files: Sequence[Path] | None, texts: list[str] | None = None, progress: Progress | None = None
    ) -> Iterator[conceptary.Document]:
        """With neither files nor texts, those of standard input. A wrong path fails at once."""
        from linker.readers import AnnotatedDocument
        from linker.readers.inputs import Inputs

        inputs = Inputs(files or ([] if texts else reading.standard_input()), self._options)
        if inputs.passed_over:
            say(inputs.passed_over_note())

        def read() -> Iterator[conceptary.Document]:
            for record in chain(reading.typed_documents(texts or []), inputs.records()):
                if isinstance(record, conceptary.BadRecord):
                    self._bad += 1
                    say(f"Skipped {record}")
                    continue
                self._read += 1
                if progress and (fraction := inputs.fraction_read):
                    progress.advance(fraction)
                yield record.document if isinstance(record, AnnotatedDocument) else record

        return read()

    def finish(self) -> None:
        if not self._read:
            raise InputError("No document could be read. Check the input.")
        if self._bad:
            raise typer.Exit(reading.SOME_RECORDS_WERE_BAD)
