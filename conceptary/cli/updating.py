"""The commands that keep a knowledge base fresh, and change its filters."""

import sys
from typing import Annotated

import typer

import conceptary
from conceptary.cli import harvest_options as harvest
from conceptary.cli.differences import print_difference
from conceptary.cli.options import AsJson, Cluster, KBPath
from conceptary.cli.progress import shown_progress


def register(app: typer.Typer) -> None:
    for command in (update, refilter, profile):
        app.command()(command)


def update(
    kb: KBPath,
    dump: harvest.Dumps = None,
    facts: harvest.Facts = None,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Check every page, not only the wiki's recent changes.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Go on even if many concepts would be removed.")] = False,
    wiki: harvest.Wiki = None,
    wikidata: harvest.Wikidata = None,
    depth: harvest.Depth = None,
    max_pages: harvest.MaxPages = None,
    backlink_requests: harvest.BacklinkRequests = None,
    profile: harvest.Profile = None,
    min_links: harvest.MinLinks = None,
    contact: harvest.Contact = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Fetch what has changed, and print what was added, changed and removed.

    Example: conceptary update covid
    """
    opened = conceptary.open(kb, elasticsearch=elasticsearch)
    if not dump and (wiki or opened.info().seeds):
        contact = harvest.contact_for_wiki(contact)
    with shown_progress() as progress:

        def ask(question: str) -> bool:
            with progress.paused():
                return sys.stdin.isatty() and typer.confirm(question, err=True)

        found = opened.update(
            dumps=dump or (),
            facts=facts or (),
            wiki=wiki,
            wikidata=wikidata,
            depth=depth,
            max_pages=max_pages,
            backlink_requests=backlink_requests,
            profile=profile,
            min_links=min_links,
            contact=contact,
            thorough=thorough,
            confirm=yes or ask,
            progress=progress,
        )
    print_difference(found, as_json)


def refilter(
    kb: KBPath,
    profile: harvest.Profile = None,
    min_links: harvest.MinLinks = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Apply other filters to the pages and facts that are stored, without any network.

    Example: conceptary refilter covid --profile everything
    """
    with shown_progress() as progress:
        opened = conceptary.open(kb, elasticsearch=elasticsearch)
        found = opened.refilter(profile, min_links=min_links, progress=progress)
    print_difference(found, as_json)


def profile(name: Annotated[str, typer.Argument(help="biomedical or everything.")] = "biomedical") -> None:
    """Print a profile's type lists and filters, to edit and give to --profile.

    Example: conceptary profile biomedical > mine.toml
    """
    from indexer.filters.rules import shipped_text

    typer.echo(shipped_text(name), nl=False)
