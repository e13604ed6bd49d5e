"""The commands that change and list corpora."""

import sys
from typing import Annotated

import msgspec
import typer

import conceptary
from conceptary.cli import reading
from conceptary.cli.corpora.options import Fast, Name, open_corpus
from conceptary.cli.options import AsJson, Cluster, Device, KBPath
from conceptary.cli.output import print_json, print_table, say, wants_table
from conceptary.cli.progress import shown_progress
from conceptary.cli.skipping import Reader
from kb.errors import InputError
from linker.corpus.query import DEFAULT_CORPUS, CorpusChange

_Workers = Annotated[
    int | None, typer.Option(metavar="N", help="How many processes link; by default one a core.")
]


def add(
    kb: KBPath,
    files: reading.Files = None,
    corpus: Name = DEFAULT_CORPUS,
    fast: Fast = False,
    device: Device = "auto",
    workers: _Workers = None,
    elasticsearch: Cluster = None,
    input_format: reading.From = None,
    text_columns: reading.TextColumns = None,
    id_column: reading.IdColumn = None,
    keep: reading.Keep = None,
    references: reading.References = False,
    encoding: reading.Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Link and index documents. One whose id is there already replaces that one.

    Example: conceptary corpus add med abstracts.csv --keep year
    """
    opened = open_corpus(kb, corpus, elasticsearch)
    reader = Reader(input_format, text_columns, id_column, references, encoding, keep)
    with shown_progress() as progress:
        documents = reader.documents(files, progress=progress)
        change = opened.add(documents, fast=fast, device=device, workers=workers, progress=progress)
    _report(change, as_json)
    reader.finish()


def remove(
    kb: KBPath,
    ids: Annotated[list[str], typer.Argument(help="The documents' ids.")],
    corpus: Name = DEFAULT_CORPUS,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Remove documents from a corpus.

    Example: conceptary corpus remove med 29768149
    """
    with shown_progress() as progress:
        change = open_corpus(kb, corpus, elasticsearch).remove(ids, progress=progress)
    _report(change, as_json)


def relink(
    kb: KBPath,
    corpus: Name = DEFAULT_CORPUS,
    fast: Fast = False,
    device: Device = "auto",
    workers: _Workers = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Link a corpus again, so that it gains from new concepts, corrections and models.

    Example: conceptary corpus relink med
    """
    opened = open_corpus(kb, corpus, elasticsearch)
    with shown_progress() as progress:
        change = opened.relink(fast=fast, device=device, workers=workers, progress=progress)
    _report(change, as_json)


def delete(
    kb: KBPath,
    corpus: Annotated[str, typer.Argument(help="Its name, as `corpus list` shows it.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    elasticsearch: Cluster = None,
) -> None:
    """Delete a corpus with all its documents.

    Example: conceptary corpus delete med default --yes
    """
    opened = open_corpus(kb, corpus, elasticsearch)
    if not yes and not sys.stdin.isatty():
        raise InputError(f"This would delete all documents of {corpus!r}. Add --yes to go on.")
    if not yes:
        typer.confirm(f"Delete all documents of {corpus!r}?", abort=True, err=True)
    with shown_progress() as progress:
        opened.delete(progress=progress)
    say(f"Deleted the corpus {corpus!r}.")


def list_corpora(kb: KBPath, as_json: AsJson = False) -> None:
    """List the corpora.

    Example: conceptary corpus list med
    """
    corpora = conceptary.open(kb).corpora()
    if not corpora:
        say("There is no corpus. Make one with `conceptary corpus add`.")
    elif wants_table(as_json):
        print_table(["Corpus", "Documents", "Concepts", "Engine"], map(msgspec.structs.astuple, corpora))
    else:
        print_json(*corpora)


def _report(change: CorpusChange, as_json: bool) -> None:
    if not wants_table(as_json):
        print_json(change)
        return
    counts = {"added": change.added, "replaced": change.replaced, "removed": change.removed}
    done = ", ".join(f"{count:,} {verb}" for verb, count in counts.items() if count)
    say(f"{done}. The corpus {change.corpus!r} now holds {change.documents:,}.")
