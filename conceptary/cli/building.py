"""The commands that make a knowledge base."""

from pathlib import Path
from typing import Annotated

import typer

import conceptary
from conceptary.cli import harvest_options as harvest
from conceptary.cli.looking_up import print_info
from conceptary.cli.options import AsJson, Cluster, KBPath
from conceptary.cli.progress import shown_progress


def register(app: typer.Typer) -> None:
    app.command()(build)


def build(
    kb: KBPath,
    seed: harvest.Seeds = None,
    dump: harvest.Dumps = None,
    facts: harvest.Facts = None,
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
    wiki: harvest.Wiki = None,
    wikidata: harvest.Wikidata = None,
    depth: harvest.Depth = None,
    max_pages: harvest.MaxPages = None,
    backlink_requests: harvest.BacklinkRequests = None,
    profile: harvest.Profile = None,
    min_links: harvest.MinLinks = None,
    contact: harvest.Contact = None,
    elasticsearch: Cluster = None,
    partial: Annotated[bool, typer.Option("--partial", help="Use the pages before a dump's cut.")] = False,
    as_json: AsJson = False,
) -> None:
    """Build a knowledge base. One that is already there answers until the new one is whole.

    Example: conceptary build covid --seed COVID-19

    Example: conceptary build med --dump medwiki.xml.bz2 --facts medwiki-facts.ttl
    """
    if seed and not dump:
        contact = harvest.contact_for_wiki(contact)
    with shown_progress() as progress:
        built = conceptary.build(
            kb,
            seeds=seed or (),
            dumps=dump or (),
            facts=facts or (),
            vocabularies=vocabulary or (),
            corrections=corrections or (),
            wiki=wiki,
            wikidata=wikidata,
            depth=depth,
            max_pages=max_pages,
            backlink_requests=backlink_requests,
            profile=profile,
            min_links=min_links,
            contact=contact,
            elasticsearch=elasticsearch or (),
            partial=partial,
            progress=progress,
        )
    print_info(built.info(), as_json)
