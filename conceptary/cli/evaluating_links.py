"""The commands that measure the linker."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

import conceptary
from conceptary.api.evaluating import PAPERS_ENCODERS
from conceptary.cli.options import AsJson, At, Cluster, Device, KBPath
from conceptary.cli.output import print_json, print_table, wants_table
from conceptary.cli.progress import shown_progress
from kb.durable import replacing
from kb.errors import InputError

if TYPE_CHECKING:
    from linker.evaluation.scores import Scores


def register_evaluations(group: typer.Typer) -> None:
    group.command()(linking)
    group.command()(wikification)


def linking(
    kb: KBPath,
    gold: Annotated[
        list[Path], typer.Argument(help="PubTator, BioC, brat, NIF or ELEVANT files, or folders.")
    ],
    types: Annotated[
        list[str] | None, typer.Option("--type", help="Count only predictions of this type. Repeatable.")
    ] = None,
    identifier: Annotated[
        list[str] | None,
        typer.Option(metavar="SCHEME", help="Count only predictions with such an identifier, as mesh."),
    ] = None,
    gold_type: Annotated[
        list[str] | None, typer.Option(help="Count only annotations of this type. Repeatable.")
    ] = None,
    gold_spans: Annotated[
        bool, typer.Option("--gold-spans", help="Give the linker the annotated spans.")
    ] = False,
    fast: Annotated[
        bool, typer.Option("--fast", help="Use neither the tagger nor the search index.")
    ] = False,
    min_score: Annotated[
        float | None, typer.Option(help="Link only the mentions that score this much.")
    ] = None,
    errors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the errors, by kind, as JSON Lines.")
    ] = None,
    device: Device = "auto",
    at: At = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Score the linker on annotated documents.

    Example: conceptary eval linking med dev.pubtator --type disease --identifier mesh --gold-type Disease
    """
    if errors and errors.exists():
        raise InputError(f"{errors} exists. Name a new file.")
    with shown_progress() as progress:
        report = conceptary.open(kb, at=at, elasticsearch=elasticsearch).eval_linking(
            gold,
            types=types,
            identifiers=identifier,
            gold_types=gold_type,
            gold_spans=gold_spans,
            fast=fast,
            min_score=min_score,
            device=device,
            progress=progress,
        )
    if errors:
        with replacing(errors) as draft:
            draft.write_bytes(msgspec.json.Encoder().encode_lines(report.errors))
    if not wants_table(as_json):
        print_json(
            {name: value for name, value in msgspec.structs.asdict(report).items() if name != "errors"}
        )
        return
    measures = {
        "span and concept": report.mentions,
        "span": report.spans,
        "concept in document": report.identifiers,
    }
    title = f"{report.documents:,} documents, {report.gold:,} gold mentions, {report.predicted:,} predicted"
    print_table(
        ["Same", "Precision", "Recall", "F1"],
        [(name, *_cells(scores)) for name, scores in measures.items()],
        title,
    )
    print_table(
        ["Gold type", "Mentions", "Recall"],
        [(name, c.gold, f"{c.right / c.gold:.3f}") for name, c in report.by_type.items()],
    )
    print_table(["Error", "Count"], report.error_counts.items())


def wikification(
    kb: KBPath,
    encoder: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Repeatable. By default BERT, SciBERT and BioBERT."),
    ] = None,
    taggers: Annotated[
        bool, typer.Option(help="With --no-taggers, only the baseline and the ranker.")
    ] = True,
    minutes: Annotated[float, typer.Option(help="The training time of each tagger.")] = 10.0,
    dataset: Annotated[str, typer.Option(help="ambiguous or full.")] = "ambiguous",
    split: Annotated[str, typer.Option(help="test or dev.")] = "test",
    min_links: Annotated[int, typer.Option(help="Score only the concepts with so many links.")] = 15,
    paper_settings: Annotated[
        bool, typer.Option("--paper-settings", help="Train the published tagger in batches of 200, at 5e-5.")
    ] = False,
    device: Device = "auto",
    at: At = None,
    as_json: AsJson = False,
) -> None:
    """Run the wikification paper's experiment on the editors' links.

    Example: conceptary eval wikification med --encoder sentence-transformers/all-MiniLM-L6-v2 --minutes 5
    """
    with shown_progress() as progress:
        report = conceptary.open(kb, at=at).eval_wikification(
            (encoder or PAPERS_ENCODERS) if taggers else (),
            minutes=minutes,
            dataset=dataset,
            split=split,
            min_links=min_links,
            paper_settings=paper_settings,
            device=device,
            progress=progress,
        )
    if not wants_table(as_json):
        print_json(report)
        return
    sizes = [
        (name, size.concepts, size.names, size.mentions, *size.sentences.values())
        for name, size in report.sizes.items()
    ]
    print_table(["Dataset", "Concepts", "Names", "Mentions", "Train", "Dev", "Test"], sizes)
    rows = [
        (
            row.system,
            row.encoder,
            " ".join(_cells(row.weak)),
            " ".join(_cells(row.strong)),
            f"{row.exact.f1:.3f}",
        )
        for row in report.rows
    ]
    print_table(
        ["System", "Encoder", "Weak P R F1", "Strong P R F1", "Exact F1"],
        rows,
        f"{report.dataset}, {report.split}",
    )


def _cells(scores: "Scores") -> list[str]:
    return [f"{value:.3f}" for value in (scores.precision, scores.recall, scores.f1)]
