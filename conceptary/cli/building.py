"""The commands that make a knowledge base."""

from pathlib import Path
from typing import Annotated

import typer

import conceptary
from conceptary.cli.looking_up import print_info
from conceptary.cli.options import AsJson, Cluster, KBPath
from conceptary.cli.progress import shown_progress


def register(app: typer.Typer) -> None:
    app.command()(build)


def build(
    kb: KBPath,
    dump: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A MediaWiki XML dump: plain, bz2 or gz. Repeatable."),
    ] = None,
    facts: Annotated[
        list[Path] | None,
        typer.Option(metavar="RDF", help="Types, identifiers and facts in RDF. Repeatable."),
    ] = None,
    vocabulary: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Your own concepts: a table, OBO, SKOS or OWL. Later builds keep it. Repeatable.",
        ),
    ] = None,
    corrections: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A table of names to block or to pin to a concept. Repeatable."),
    ] = None,
    elasticsearch: Cluster = None,
    partial: Annotated[bool, typer.Option("--partial", help="Use the pages before a dump's cut.")] = False,
    as_json: AsJson = False,
) -> None:
    """Build a knowledge base. One that is already there answers until the new one is whole.

    Example: conceptary build med --dump medwiki.xml.bz2 --facts medwiki-facts.ttl
    """
    with shown_progress() as progress:
        built = conceptary.build(
            kb,
            dumps=dump or (),
            facts=facts or (),
            vocabularies=vocabulary or (),
            corrections=corrections or (),
            elasticsearch=elasticsearch or (),
            partial=partial,
            progress=progress,
        )
    print_info(built.info(), as_json)
