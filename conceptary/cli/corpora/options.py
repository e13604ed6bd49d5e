"""The options that the corpus commands share."""

from pathlib import Path
from typing import Annotated

import typer

import conceptary

Name = Annotated[str, typer.Option("--corpus", metavar="NAME", help="Which corpus, if you keep several.")]
Fast = Annotated[bool, typer.Option("--fast", help="Link without the tagger and the index.")]


def open_corpus(
    kb: Path, corpus: str, elasticsearch: list[str] | None, at: str | None = None
) -> conceptary.Corpus:
    return conceptary.open(kb, at=at, elasticsearch=elasticsearch or ()).corpus(corpus)
