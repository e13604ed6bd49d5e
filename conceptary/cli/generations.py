"""The commands that name, compare, restore and index generations."""

from typing import Annotated

import typer

import conceptary
from conceptary.cli.differences import print_difference
from conceptary.cli.options import AsJson, At, Cluster, KBPath
from conceptary.cli.output import print_json, print_table, wants_table
from conceptary.cli.progress import shown_progress
from kb.errors import InputError
from kb.manifest import CURRENT, PREVIOUS

Label = Annotated[str, typer.Argument(help="A tag, a generation's name, current or previous.")]


def register(app: typer.Typer) -> None:
    for command in (tag, diff, rollback, reindex):
        app.command()(command)


def tag(
    kb: KBPath,
    name: Annotated[str | None, typer.Argument(help="Leave it out to list the generations.")] = None,
    at: At = None,
    delete: Annotated[bool, typer.Option("--delete", help="Remove the tag.")] = False,
    as_json: AsJson = False,
) -> None:
    """Keep a generation under a name, to use later with --at.

    Example: conceptary tag med paper-v1
    """
    opened = conceptary.open(kb, at=at)
    if name is not None and delete:
        opened.untag(name)
    elif name is not None:
        opened.tag(name)
    elif delete:
        raise InputError("Name the tag to delete.")
    _print_generations(opened.generations(), as_json)


def diff(
    kb: KBPath,
    old: Label = PREVIOUS,
    new: Label = CURRENT,
    in_full: Annotated[bool, typer.Option("--all", help="On a terminal too, list every concept.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the concepts that were added, removed, moved and changed between two generations.

    Example: conceptary diff med paper-v1 current
    """
    print_difference(conceptary.open(kb).diff(old, new), as_json, in_full)


def rollback(kb: KBPath, to: Label = PREVIOUS, as_json: AsJson = False) -> None:
    """Make an earlier generation current. A second rollback undoes the first.

    Example: conceptary rollback med paper-v1
    """
    opened = conceptary.open(kb)
    with shown_progress() as progress:
        opened.rollback(to, progress=progress)
    _print_generations(opened.generations(), as_json)


def reindex(
    kb: KBPath,
    elasticsearch: Cluster = None,
    embedded: Annotated[bool, typer.Option("--embedded", help="Move to the embedded engine.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make the search index again from the store, where it is or in another engine.

    Example: conceptary reindex med --elasticsearch http://127.0.0.1:9200
    """
    with shown_progress() as progress:
        kept = conceptary.open(kb).reindex(elasticsearch=elasticsearch, embedded=embedded, progress=progress)
    _print_generations(kept, as_json)


def _print_generations(generations: list[conceptary.KeptGeneration], as_json: bool) -> None:
    if not wants_table(as_json):
        print_json(*generations)
        return
    rows = [
        (kept.name, f"{kept.created:%Y-%m-%d %H:%M}", kept.role or "", ", ".join(kept.tags), kept.engine)
        for kept in generations
    ]
    print_table(["Generation", "Built (UTC)", "Role", "Tags", "Engine"], rows)
