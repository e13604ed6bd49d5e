"""The commands that export, pack and unpack."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

import conceptary
from conceptary.cli.looking_up import print_info
from conceptary.cli.options import AsJson, At, KBPath
from conceptary.cli.output import print_json, print_table, wants_table
from conceptary.cli.progress import shown_progress
from kb.sharing import DEFAULT_BASE

Archive = Annotated[Path, typer.Argument(metavar="ARCHIVE", help="The pack, a ZIP file.", show_default=False)]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace an existing file.")]


def register(app: typer.Typer) -> None:
    for command in (export, pack, unpack):
        app.command()(command)


def export(
    kb: KBPath,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Its name gives the format; .gz compresses it."),
    ] = None,
    format_: Annotated[
        str | None, typer.Option("--format", metavar="FORMAT", help="turtle, ntriples, jsonl or conll.")
    ] = None,
    sentences: Annotated[
        bool, typer.Option("--sentences", help="The labelled sentences, in place of the concepts.")
    ] = False,
    base_iri: Annotated[
        str, typer.Option(metavar="IRI", help="What the IRIs in RDF begin with.")
    ] = DEFAULT_BASE,
    overwrite: Overwrite = False,
    at: At = None,
) -> None:
    """Write the concepts as SKOS or JSON Lines, or the labelled sentences as CoNLL or JSON Lines.

    Example: conceptary export med -o med.ttl
    """
    destination = output if output and output != Path("-") else sys.stdout.buffer
    conceptary.open(kb, at=at).export(
        destination, format=format_, sentences=sentences, base_iri=base_iri, overwrite=overwrite
    )
    sys.stdout.buffer.flush()


def pack(
    kb: KBPath,
    archive: Archive,
    vocabularies: Annotated[
        bool, typer.Option("--with-vocabularies", help="Also pack the imported vocabularies.")
    ] = False,
    corpora: Annotated[
        bool, typer.Option("--with-corpora", help="Also pack your corpora and labelled documents.")
    ] = False,
    without_corrections: Annotated[
        bool, typer.Option("--without-corrections", help="Leave out your corrections.")
    ] = False,
    overwrite: Overwrite = False,
    at: At = None,
    as_json: AsJson = False,
) -> None:
    """Write a knowledge base and its trained models into one checksummed archive.

    Example: conceptary pack med med.zip
    """
    with shown_progress() as progress:
        written = conceptary.open(kb, at=at).pack(
            archive,
            vocabularies=vocabularies,
            corpora=corpora,
            corrections=not without_corrections,
            overwrite=overwrite,
            progress=progress,
        )
    if not wants_table(as_json):
        print_json(written)
        return
    rows = msgspec.structs.asdict(written) | {
        "size": f"{written.size / 1e6:,.1f} MB",
        "vocabularies": ", ".join(written.vocabularies) or "none",
    }
    print_table([], [(name.replace("_", " "), value) for name, value in rows.items()])


def unpack(
    archive: Archive,
    kb: KBPath,
    sha256: Annotated[
        str | None, typer.Option(metavar="HEX", help="The checksum that the archive must have.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check a pack, and make a new knowledge base of it on the embedded engine.

    Example: conceptary unpack med.zip med
    """
    with shown_progress() as progress:
        unpacked = conceptary.unpack(archive, kb, sha256=sha256, progress=progress)
    print_info(unpacked.info(), as_json)
