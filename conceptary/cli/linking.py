"""The command that links text."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import conceptary
from conceptary.cli import reading
from conceptary.cli.options import AsJson, At, Cluster, Device, KBPath, Types
from conceptary.cli.output import say, wants_table
from conceptary.cli.run_progress import ShownRun
from kb.errors import InputError
from linker.readers.records import ReadOptions

if TYPE_CHECKING:
    from linker.writers import Writer


def register(app: typer.Typer) -> None:
    app.command()(link)


def _option(panel: str, *names: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel=panel)


def link(
    kb: KBPath,
    files: reading.Files = None,
    text: Annotated[list[str] | None, typer.Option(help="Link this text. Repeatable.")] = None,
    types: Types = None,
    fast: Annotated[bool, typer.Option("--fast", help="Use neither the tagger nor the index.")] = False,
    min_score: Annotated[
        float | None, typer.Option(metavar="S", help="Link only what scores this much, from 0 to 1.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Add the other candidates, and why.")] = False,
    unlinked: Annotated[bool, typer.Option("--unlinked", help="Add names that link to nothing.")] = False,
    device: Device = "auto",
    at: At = None,
    elasticsearch: Cluster = None,
    input_format: reading.From = None,
    text_columns: reading.TextColumns = None,
    id_column: reading.IdColumn = None,
    keep: reading.Keep = None,
    references: reading.References = False,
    encoding: reading.Encoding = None,
    output: Annotated[
        Path | None,
        _option("Writing", "--output", "-o", metavar="OUT", help="Write here, in its suffix's format."),
    ] = None,
    format: Annotated[
        str | None,
        _option(
            "Writing",
            "--format",
            metavar="FORMAT",
            help="jsonl, json, csv, tsv, parquet, summary, html, pubtator, bioc, bioc-json, brat, nif or "
            "elevant.",
        ),
    ] = None,
    summary: Annotated[
        Path | None, _option("Writing", metavar="CSV", help="Also write each concept's counts here.")
    ] = None,
    identifier: Annotated[
        str | None, _option("Writing", metavar="SCHEME", help="Name concepts by these ids, such as mesh.")
    ] = None,
    overwrite: Annotated[bool, _option("Writing", "--overwrite", help="Replace an existing OUT.")] = False,
    as_json: AsJson = False,
    workers: Annotated[
        int | None, _option("Long runs", metavar="N", help="How many processes link; by default one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, _option("Long runs", metavar="ADDRESS", help="Link on this Dask cluster.")
    ] = None,
    restart: Annotated[
        bool, _option("Long runs", "--restart", help="Discard an unfinished run into OUT; do not resume it.")
    ] = False,
) -> None:
    """Link text, files or folders to concepts. A run into OUT that was stopped resumes when repeated.

    Example: conceptary link med papers/ --type disease -o mentions.csv
    """
    opened = conceptary.open(kb, at=at, elasticsearch=elasticsearch)
    reading.check_are_paths(files or [])
    output = None if output in (Path("-"), Path("/dev/stdout")) else output
    on_terminal = output is None and sys.stdout.isatty()
    inputs: list[conceptary.Document | Path] = [*reading.typed_documents(text or []), *(files or [])]
    inputs += [] if inputs else reading.standard_input()
    names_documents = len(inputs) > 1 or not text
    is_typed = Path("-") in inputs and sys.stdin.isatty()
    with ShownRun(has_terminal_to_itself=not on_terminal and not is_typed) as progress:
        try:
            totals = opened.link_files(
                inputs,
                output or sys.stdout.buffer,
                format=_for_terminal(format, as_json, explain, names_documents) if on_terminal else format,
                summary=summary,
                identifier=identifier,
                reading=ReadOptions(
                    format=input_format,
                    text_columns=text_columns or (),
                    id_column=id_column,
                    keep=keep or (),
                    references=references,
                    encoding=encoding,
                ),
                overwrite=overwrite,
                restart=restart,
                types=types,
                fast=fast,
                min_score=min_score,
                explain=explain,
                unlinked=unlinked,
                device=device,
                workers=workers,
                scheduler=scheduler,
                progress=progress,
            )
        except KeyboardInterrupt:
            if output:
                say("Stopped. Repeat the command to resume.")
            raise
    if output or on_terminal or totals.bad_records or not totals.documents:
        say(_closing_line(totals) + (f" Wrote {output}." if output else ""))
    if totals.bad_records:
        raise typer.Exit(reading.SOME_RECORDS_WERE_BAD if totals.documents else 1)


def _for_terminal(format: str | None, as_json: bool, explain: bool, names_documents: bool) -> "str | Writer":
    from conceptary.cli.mention_table import MentionTable
    from linker.writers import WriteOptions, writer_for

    if format and writer_for(format).is_binary:
        raise InputError(f"A terminal cannot show {format}. Name a file with -o.")
    if format or not wants_table(as_json):
        return format or "jsonl"
    return MentionTable(WriteOptions(explain=explain), names_documents)


def _closing_line(totals: conceptary.RunTotals) -> str:
    def counted(number: int, noun: str) -> str:
        return f"{number:,} {noun}{'s' * (number != 1)}"

    skipped = f"; {counted(totals.bad_records, 'bad record')} skipped" if totals.bad_records else ""
    return f"{counted(totals.mentions, 'mention')} in {counted(totals.documents, 'document')}{skipped}."
