"""The commands that cluster mentions across documents, and that measure it."""

from collections import Counter
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

import conceptary
from conceptary.cli import reading
from conceptary.cli.options import AsJson, At, Cluster, Device, KBPath, Types
from conceptary.cli.output import print_json, print_table, say, wants_table
from conceptary.cli.progress import shown_progress
from linker.coreference.entities import Method

if TYPE_CHECKING:
    from linker.evaluation.scores import Scores

_Fast = Annotated[bool, typer.Option("--fast", help="Do without the tagger and the search index.")]
_NAMES_SHOWN = 5


def register(app: typer.Typer) -> None:
    app.command()(coref)


def register_evaluations(group: typer.Typer) -> None:
    group.command("coref")(eval_coref)


def coref(
    kb: KBPath,
    files: reading.Files = None,
    text: Annotated[list[str] | None, typer.Option(help="A document's text. Repeatable.")] = None,
    types: Types = None,
    min_documents: Annotated[
        int, typer.Option(metavar="N", help="Only the clusters that span so many documents.")
    ] = 1,
    method: Annotated[
        str, typer.Option(help="default, or published for the Wikitology paper's.")
    ] = "default",
    threshold: Annotated[
        float | None, typer.Option(metavar="S", help="From 0 to 1. A higher one merges less.")
    ] = None,
    annotated: Annotated[
        bool,
        typer.Option("--annotated", help="Cluster the spans that PubTator, BioC, brat or NIF files mark."),
    ] = False,
    fast: _Fast = False,
    device: Device = "auto",
    at: At = None,
    elasticsearch: Cluster = None,
    input_format: reading.From = None,
    text_columns: reading.TextColumns = None,
    id_column: reading.IdColumn = None,
    references: reading.References = False,
    encoding: reading.Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Cluster the mentions that mean one thing across documents, whether or not it is a concept.

    Example: conceptary coref med papers/ --min-documents 2
    """
    reading.check_are_paths(files or [])
    opened = conceptary.open(kb, at=at, elasticsearch=elasticsearch or ())
    options = conceptary.ReadOptions(
        format=input_format,
        text_columns=text_columns or (),
        id_column=id_column,
        references=references,
        encoding=encoding,
        annotations=annotated,
    )
    bad: list[conceptary.BadRecord] = []

    def skip(record: conceptary.BadRecord) -> None:
        bad.append(record)
        say(f"Skipped {record}")

    paths = files or ([] if text else reading.standard_input())
    with shown_progress() as progress:
        clusters = opened.coref(
            chain(
                reading.typed_documents(text or []),
                conceptary.read_entities(paths, options, on_bad_record=skip),
            ),
            method=cast(Method, method),
            threshold=threshold,
            types=types or (),
            min_documents=min_documents,
            fast=fast,
            device=device,
            progress=progress,
        )
    if not wants_table(as_json):
        print_json(*clusters)
    elif clusters:
        print_table(["Entity", "Concept", "Documents", "Mentions", "Written as"], map(_row, clusters))
    if not clusters:
        say("There is no cluster to show.")
    if bad:
        raise typer.Exit(reading.SOME_RECORDS_WERE_BAD if clusters else 1)


def _row(cluster: conceptary.Cluster) -> list[object]:
    names = Counter(mention.text for mention in cluster.mentions)
    shown = [name for name, _ in names.most_common(_NAMES_SHOWN)] + ["…"] * (len(names) > _NAMES_SHOWN)
    concept = cluster.concept.title if cluster.concept else ""
    return [cluster.name, concept, cluster.documents, len(cluster.mentions), "; ".join(shown)]


def eval_coref(
    kb: KBPath,
    gold: Annotated[
        list[Path] | None,
        typer.Argument(help="Annotated files, or ECB+. By default, the links of held-out wiki pages."),
    ] = None,
    split: Annotated[str, typer.Option(help="Of the wiki or of ECB+: test, dev or train.")] = "test",
    pages: Annotated[int, typer.Option(metavar="N", help="How many wiki pages to hold out.")] = 300,
    articles_only: Annotated[
        bool, typer.Option("--articles-only", help="Score only the links to pages that the wiki has.")
    ] = False,
    fast: _Fast = False,
    device: Device = "auto",
    at: At = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Score cross-document coreference: pairs, each published feature alone, and B-cubed.

    Example: conceptary eval coref med dev.pubtator
    """
    with shown_progress() as progress:
        report = conceptary.open(kb, at=at, elasticsearch=elasticsearch or ()).eval_coref(
            gold or (),
            split=split,
            pages=pages,
            articles_only=articles_only,
            fast=fast,
            device=device,
            progress=progress,
        )
    if not wants_table(as_json):
        print_json(report)
        return
    print_table(
        ["System", "Pair P", "R", "F", "B-cubed P", "R", "F"],
        [(row.system, *_cells(row.pairs), *_cells(row.b_cubed)) for row in report.systems],
        f"{report.documents:,} documents, {report.entities:,} entities, "
        f"{report.coreferent_pairs:,} coreferent pairs",
    )
    print_table(
        ["Feature", "P", "R", "F"],
        [(row.feature, *_cells(row.pairs)) for row in report.features],
        f"Each alone. The published blocking keeps {report.blocking_recall:.1%} of the coreferent pairs",
    )


def _cells(scores: "Scores | None") -> list[str]:
    return [f"{value:.3f}" for value in (scores.precision, scores.recall, scores.f1)] if scores else [""] * 3
