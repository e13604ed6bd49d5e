"""The commands that keep and search the user's own documents, and that measure the search."""

import typer

from conceptary.cli.corpora.keeping import add, delete, list_corpora, relink, remove
from conceptary.cli.corpora.measuring import retrieval
from conceptary.cli.corpora.searching import search, show


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        no_args_is_help=True,
        help="Keep your own documents, and search them by words and concepts.\n\n"
        "Example: conceptary corpus add med papers/",
    )
    for command in (add, search, show, remove, relink, delete):
        group.command()(command)
    group.command("list")(list_corpora)
    app.add_typer(group, name="corpus")


def register_evaluations(group: typer.Typer) -> None:
    group.command()(retrieval)
