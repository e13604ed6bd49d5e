"""The options that `build`, `update` and `refilter` share."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from conceptary import harvest_settings
from conceptary.cli.output import say
from kb.errors import InputError


def _of_harvest(metavar: str, help_: str) -> Any:
    return typer.Option(metavar=metavar, help=help_, rich_help_panel="Harvest and filters")


Dumps = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A MediaWiki XML dump: plain, bz2 or gz. Repeatable."),
]
Facts = Annotated[
    list[Path] | None, typer.Option(metavar="RDF", help="Types, identifiers and facts in RDF. Repeatable.")
]
Seeds = Annotated[
    list[str] | None, _of_harvest("TITLE", "A page or Category:NAME to start from. Repeatable.")
]
Wiki = Annotated[str | None, _of_harvest("CODE|URL", "A Wikipedia's language code (en), or any MediaWiki.")]
Wikidata = Annotated[
    str | None, _of_harvest("URL|FILE", "Where types come from: a SPARQL endpoint, a JSON dump, or none.")
]
Depth = Annotated[int | None, _of_harvest("N", "Read pages up to this many links from a seed (2).")]
MaxPages = Annotated[int | None, _of_harvest("N", "Read at most this many articles (10,000).")]
BacklinkRequests = Annotated[
    int | None, _of_harvest("N", "Requests for sentences from outside the field (400).")
]
Profile = Annotated[str | None, _of_harvest("NAME|FILE", "What to keep: biomedical, everything or your own.")]
MinLinks = Annotated[int | None, _of_harvest("N", "Drop concepts that fewer pages link to (2).")]
Contact = Annotated[
    str | None, _of_harvest("ADDRESS", "Your e-mail address or URL, for the wiki's operators.")
]


def contact_for_wiki(given: str | None) -> str | None:
    """Asks on a terminal, once: the answer is kept for the user."""
    if given or not (sys.stdin.isatty() and sys.stderr.isatty()) or harvest_settings.known_contact():
        return given
    say("A wiki's operators need a way to reach whoever harvests it. It is sent with each request.")
    while True:
        try:
            path = harvest_settings.remember_contact(typer.prompt("Your e-mail address or URL", err=True))
        except InputError as error:
            say(str(error))
        else:
            say(f"Kept in {path}.")
            return None
