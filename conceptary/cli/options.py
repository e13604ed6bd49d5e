"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

KBPath = Annotated[
    Path, typer.Argument(metavar="KB", help="The knowledge base's folder.", show_default=False)
]
Types = Annotated[
    list[str] | None,
    typer.Option(
        "--type", metavar="TYPE", help="Only this type or its subtypes: a label, QID or IRI. Repeatable."
    ),
]
Cluster = Annotated[
    list[str] | None,
    typer.Option("--elasticsearch", metavar="URL", help="A node of an Elasticsearch or OpenSearch cluster."),
]
At = Annotated[
    str | None, typer.Option(metavar="TAG", help="Use this tagged generation, not the current one.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines even on a terminal.")]
Device = Annotated[str, typer.Option(help="Where the tagger runs: auto, cpu, cuda, cuda:N or mps.")]
