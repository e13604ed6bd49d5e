"""The command that measures corpus search."""

from pathlib import Path
from typing import Annotated

import typer

import conceptary
from conceptary.cli.corpora.options import Fast
from conceptary.cli.options import AsJson, At, Cluster, Device, KBPath
from conceptary.cli.output import print_json, print_table, wants_table
from conceptary.cli.progress import shown_progress


def retrieval(
    kb: KBPath,
    documents: Annotated[list[Path], typer.Argument(help="The files or folders to search.")],
    queries: Annotated[Path, typer.Option(metavar="FILE", help="The queries, as documents with ids.")],
    judgements: Annotated[
        Path, typer.Option("--judgements", "--qrels", metavar="FILE", help="TREC qrels, or a table of them.")
    ],
    fast: Fast = False,
    device: Device = "auto",
    at: At = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Score each way of searching a corpus, by MAP, P@10 and nDCG@10.

    Example: conceptary eval retrieval med corpus.jsonl --queries queries.jsonl --judgements qrels.tsv
    """
    with shown_progress() as progress:
        report = conceptary.open(kb, at=at, elasticsearch=elasticsearch or ()).eval_retrieval(
            conceptary.read(documents),
            conceptary.read(queries),
            judgements,
            fast=fast,
            device=device,
            progress=progress,
        )
    if not wants_table(as_json):
        print_json(report)
        return
    print_table(
        ["Method", "MAP", "P@10", "nDCG@10"],
        [
            (r.method, *(f"{value:.3f}" for value in (r.map, r.precision_at_10, r.ndcg_at_10)))
            for r in report.runs
        ],
        f"{report.documents:,} documents, {report.queries:,} queries",
    )
