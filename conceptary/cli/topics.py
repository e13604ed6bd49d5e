"""The commands that find topics, and that measure it."""

from itertools import zip_longest
from typing import Annotated

import typer

import conceptary
from conceptary.cli import reading
from conceptary.cli.options import AsJson, At, Cluster, KBPath
from conceptary.cli.output import print_json, print_table, say, wants_table
from conceptary.cli.progress import shown_progress
from conceptary.cli.skipping import Reader
from linker.topics.query import TopicMethod, Topics


def register(app: typer.Typer) -> None:
    app.command()(topics)


def register_evaluations(group: typer.Typer) -> None:
    group.command("topics")(eval_topics)


def topics(
    kb: KBPath,
    files: reading.Files = None,
    text: Annotated[list[str] | None, typer.Option(help="A document's text. Repeatable.")] = None,
    together: Annotated[
        bool, typer.Option("--together", help="Give one result: what the documents have in common.")
    ] = False,
    method: Annotated[
        str, typer.Option(help=f"{', '.join(TopicMethod)}. The last three are the published ones.")
    ] = "default",
    limit: Annotated[int, typer.Option(metavar="N", help="How many concepts, and how many categories.")] = 10,
    min_score: Annotated[
        float, typer.Option(metavar="S", help="Only what scores this much, from 0 to 1.")
    ] = 0,
    pulses: Annotated[
        int | None, typer.Option(metavar="N", help="How far activation spreads. More is more general.")
    ] = None,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Add groups of linked pages that no category names.")
    ] = False,
    at: At = None,
    elasticsearch: Cluster = None,
    input_format: reading.From = None,
    text_columns: reading.TextColumns = None,
    id_column: reading.IdColumn = None,
    references: reading.References = False,
    encoding: reading.Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Find the concepts and categories that each document is about, or that all have in common.

    Example: conceptary topics med papers/ --together
    """
    reading.check_are_paths(files or [])
    opened = conceptary.open(kb, at=at, elasticsearch=elasticsearch or ())
    reader = Reader(input_format, text_columns, id_column, references, encoding)
    found = opened.topics(  # type: ignore[call-overload]
        reader.documents(files, text),
        together=together,
        method=method,
        limit=limit,
        min_score=min_score,
        pulses=pulses,
        suggest=suggest,
    )
    for one in [found] if together else found:
        (_print if wants_table(as_json) else print_json)(one)
    reader.finish()


def _print(found: Topics) -> None:
    title = f"Common to {found.documents:,} documents" if found.documents else found.id or ""
    if not (found.concepts or found.categories):
        say(f"{title}: no topic was found.")
        return
    rows = [
        [cell for topic in pair for cell in ((topic.title, f"{topic.score:.2f}") if topic else ("", ""))]
        for pair in zip_longest(found.concepts, found.categories)
    ]
    print_table(["Concept", "Score", "Category", "Score"], rows, title)
    if found.new_categories:
        groups = [(one.around, f"{one.score:.2f}", "; ".join(one.members)) for one in found.new_categories]
        print_table(["New category around", "Score", "Members"], groups)


def eval_topics(
    kb: KBPath,
    articles: Annotated[int, typer.Option(metavar="N", help="How many articles to take out.")] = 200,
    min_members: Annotated[int, typer.Option(metavar="N", help="Score only categories this large.")] = 5,
    at: At = None,
    as_json: AsJson = False,
) -> None:
    """Take articles out of a copy of the knowledge base, and predict their categories and links.

    Example: conceptary eval topics med --articles 400
    """
    with shown_progress() as progress:
        report = conceptary.open(kb, at=at).eval_topics(
            articles=articles, min_members=min_members, progress=progress
        )
    if not wants_table(as_json):
        print_json(report)
        return
    for task, cutoff in {run.task: run.cutoff for run in report.runs}.items():
        rows = [
            [
                "" if means.threshold else run.method,
                f"{means.threshold:.2f}",
                means.articles,
                *(
                    f"{value:.3f}"
                    for value in (means.precision, means.average_precision, means.recall, means.f)
                ),
            ]
            for run in report.runs
            if run.task == task
            for means in run.by_threshold
        ]
        headers = ["Method", "Similarity from", "Articles", f"P@{cutoff}", "MAP", f"R@{cutoff}", "F"]
        print_table(headers, rows, task.capitalize())
