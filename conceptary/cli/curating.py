"""The commands for the user's own vocabularies and corrections."""

from pathlib import Path
from typing import Annotated

import typer

import conceptary
from conceptary.cli.looking_up import print_info
from conceptary.cli.options import AsJson, At, Cluster, KBPath
from conceptary.cli.output import print_json, print_table, say, wants_table
from conceptary.cli.progress import shown_progress

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", show_default=False)]
Names = Annotated[list[str], typer.Argument(metavar="NAME...", show_default=False)]


def register(app: typer.Typer) -> None:
    vocabulary = typer.Typer(no_args_is_help=True)
    vocabulary.command("add")(add_vocabulary)
    vocabulary.command("remove")(remove_vocabulary)
    vocabulary.command("list")(list_vocabularies)
    app.add_typer(
        vocabulary,
        name="vocabulary",
        help="Add, remove or list your own concepts.\n\nExample: conceptary vocabulary add med terms.tsv",
    )
    corrections = typer.Typer(no_args_is_help=True)
    corrections.command()(block)
    corrections.command()(pin)
    corrections.command("add")(add_corrections)
    corrections.command("remove")(remove_corrections)
    corrections.command("list")(list_corrections)
    app.add_typer(
        corrections,
        name="corrections",
        help="Block a name, or pin it to a concept.\n\nExample: conceptary corrections block med lead",
    )


def add_vocabulary(kb: KBPath, files: Files, elasticsearch: Cluster = None, as_json: AsJson = False) -> None:
    """Add a table, OBO, SKOS or OWL file. It replaces an earlier file of the same name.

    Example: conceptary vocabulary add med medic.tsv.gz
    """
    opened = conceptary.open(kb, elasticsearch=elasticsearch)
    with shown_progress() as progress:
        opened.add_vocabulary(*files, progress=progress)
    print_info(opened.info(), as_json)


def remove_vocabulary(
    kb: KBPath, names: Names, elasticsearch: Cluster = None, as_json: AsJson = False
) -> None:
    """Remove a vocabulary with all that it added.

    Example: conceptary vocabulary remove med medic
    """
    opened = conceptary.open(kb, elasticsearch=elasticsearch)
    with shown_progress() as progress:
        opened.remove_vocabulary(*names, progress=progress)
    print_info(opened.info(), as_json)


def list_vocabularies(kb: KBPath, at: At = None, as_json: AsJson = False) -> None:
    """List the imported vocabularies.

    Example: conceptary vocabulary list med
    """
    names = conceptary.open(kb, at=at).vocabularies()
    if not wants_table(as_json):
        print_json(*({"name": name} for name in names))
    elif names:
        print_table(["Vocabulary"], [[name] for name in names])
    else:
        say("There are no vocabularies.")


def block(kb: KBPath, names: Names) -> None:
    """Never link these names.

    Example: conceptary corrections block med lead "control group"
    """
    conceptary.open(kb).block(*names)
    say(f"Blocked {', '.join(map(repr, names))}.")


def pin(
    kb: KBPath,
    name: Annotated[str, typer.Argument(help="The name as texts write it.")],
    concept: Annotated[
        str, typer.Argument(help="An id, a redirect, a QID or an identifier like mesh:D009103.")
    ],
    elasticsearch: Cluster = None,
) -> None:
    """Always link this name to this concept.

    Example: conceptary corrections pin med MS "Multiple sclerosis"
    """
    opened = conceptary.open(kb, elasticsearch=elasticsearch)
    opened.pin(name, concept)
    say(f"Pinned {name!r} to {opened.show(concept).title}.")


def add_corrections(kb: KBPath, files: Files, elasticsearch: Cluster = None, as_json: AsJson = False) -> None:
    """Add the rows of a table with the columns name and concept. A row without a concept blocks its name.

    Example: conceptary corrections add med corrections.csv
    """
    conceptary.open(kb, elasticsearch=elasticsearch).add_corrections(*files)
    list_corrections(kb, as_json=as_json)


def remove_corrections(kb: KBPath, names: Names) -> None:
    """Take back the corrections of these names.

    Example: conceptary corrections remove med MS
    """
    conceptary.open(kb).remove_corrections(*names)
    say(f"Removed the corrections of {', '.join(map(repr, names))}.")


def list_corrections(kb: KBPath, at: At = None, as_json: AsJson = False) -> None:
    """List the corrections.

    Example: conceptary corrections list med
    """
    corrections = conceptary.open(kb, at=at).corrections()
    if not wants_table(as_json):
        print_json(*corrections)
    elif corrections:
        rows = [
            (c.name, c.action, (c.concept or "") + (" (missing, so not linked)" if c.missing else ""))
            for c in corrections
        ]
        print_table(["Name", "Action", "Concept"], rows)
    else:
        say("There are no corrections.")
