"""The commands that keep and search the user's own documents, and that measure the search."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

import conceptary
from conceptary.cli import reading
from conceptary.cli.options import AsJson, At, Cluster, Device, KBPath, Types
from conceptary.cli.output import print_json, print_table, say, wants_table
from conceptary.cli.progress import shown_progress
from conceptary.cli.skipping import Reader
from kb.errors import InputError
from linker.corpus.query import DEFAULT_CORPUS, CorpusChange, CorpusHit, CorpusResult, RetrievalMethod

_Name = Annotated[str, typer.Option("--corpus", metavar="NAME", help="Which corpus, if you keep several.")]
_Fast = Annotated[bool, typer.Option("--fast", help="Link without the tagger and the index.")]
_Workers = Annotated[
    int | None, typer.Option(metavar="N", help="How many processes link; by default one a core.")
]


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


def add(
    kb: KBPath,
    files: reading.Files = None,
    corpus: _Name = DEFAULT_CORPUS,
    fast: _Fast = False,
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
    opened = _open(kb, corpus, elasticsearch)
    reader = Reader(input_format, text_columns, id_column, references, encoding, keep)
    with shown_progress() as progress:
        documents = reader.documents(files, progress=progress)
        change = opened.add(documents, fast=fast, device=device, workers=workers, progress=progress)
    _report(change, as_json)
    reader.finish()


def search(
    kb: KBPath,
    text: Annotated[
        str, typer.Argument(help='Words, and "exact phrases". Leave them out to list by filters.')
    ] = "",
    queries: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Search for each document in this file, or in -.")
    ] = None,
    concept: Annotated[
        list[str] | None, typer.Option(help="Only documents that mention this concept. Repeatable.")
    ] = None,
    types: Types = None,
    method: Annotated[str, typer.Option(help=", ".join(RetrievalMethod) + ".")] = "default",
    facets: Annotated[bool, typer.Option("--facets", help="Also count the hits by concept.")] = False,
    limit: Annotated[int, typer.Option(help="How many hits to print for a query.")] = 10,
    offset: Annotated[int, typer.Option(help="How many hits to skip.")] = 0,
    corpus: _Name = DEFAULT_CORPUS,
    at: At = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Search a corpus by words and by the concepts that they name.

    Example: conceptary corpus search med "heart attack" --type chemical --facets
    """
    if text and queries:
        raise InputError("Give either a text or --queries, not both.")
    opened, reader = _open(kb, corpus, elasticsearch, at), Reader()
    for query in reader.documents([queries]) if queries else [conceptary.Document(text, text)]:
        result = opened.search(
            query.text,
            concepts=concept or (),
            types=types or (),
            method=method,
            facets=facets,
            limit=limit,
            offset=offset,
        )
        if wants_table(as_json):
            _print(result, str(query.id) if queries else "")
        else:
            hits = ({"query": query.id} | msgspec.structs.asdict(hit) for hit in result.hits)
            print_json(*hits, *([{"query": query.id, "facets": result.facets}] if facets else []))
    if queries:
        reader.finish()


def show(
    kb: KBPath,
    id: Annotated[str, typer.Argument(help="The document's id.")],
    corpus: _Name = DEFAULT_CORPUS,
    at: At = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Print a document of a corpus, with its concepts.

    Example: conceptary corpus show med 29768149
    """
    document = _open(kb, corpus, elasticsearch, at).document(id)
    if not wants_table(as_json):
        print_json(document)
        return
    concepts = "; ".join(dict.fromkeys(mention.concept.title for mention in document.mentions))
    print_table([], [*document.metadata.items(), ("Concepts", concepts), ("Text", document.text)], id)


def remove(
    kb: KBPath,
    ids: Annotated[list[str], typer.Argument(help="The documents' ids.")],
    corpus: _Name = DEFAULT_CORPUS,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Remove documents from a corpus.

    Example: conceptary corpus remove med 29768149
    """
    with shown_progress() as progress:
        change = _open(kb, corpus, elasticsearch).remove(ids, progress=progress)
    _report(change, as_json)


def relink(
    kb: KBPath,
    corpus: _Name = DEFAULT_CORPUS,
    fast: _Fast = False,
    device: Device = "auto",
    workers: _Workers = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Link a corpus again, so that it gains from new concepts, corrections and models.

    Example: conceptary corpus relink med
    """
    opened = _open(kb, corpus, elasticsearch)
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
    opened = _open(kb, corpus, elasticsearch)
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


def retrieval(
    kb: KBPath,
    documents: Annotated[list[Path], typer.Argument(help="The files or folders to search.")],
    queries: Annotated[Path, typer.Option(metavar="FILE", help="The queries, as documents with ids.")],
    judgements: Annotated[
        Path, typer.Option("--judgements", "--qrels", metavar="FILE", help="TREC qrels, or a table of them.")
    ],
    fast: _Fast = False,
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


def _open(kb: Path, corpus: str, elasticsearch: list[str] | None, at: str | None = None) -> conceptary.Corpus:
    return conceptary.open(kb, at=at, elasticsearch=elasticsearch or ()).corpus(corpus)


def _report(change: CorpusChange, as_json: bool) -> None:
    if not wants_table(as_json):
        print_json(change)
        return
    counts = {"added": change.added, "replaced": change.replaced, "removed": change.removed}
    done = ", ".join(f"{count:,} {verb}" for verb, count in counts.items() if count)
    say(f"{done}. The corpus {change.corpus!r} now holds {change.documents:,}.")


def _print(result: CorpusResult, title: str) -> None:
    if result.hits:
        rows = [(hit.id, f"{hit.score:.1f}", _marked(hit)) for hit in result.hits]
        print_table(["Document", "Score", "Snippet"], rows, title)
    if result.facets:
        print_table(["Concept", "Hits"], [(facet.label, facet.count) for facet in result.facets])
    understood = f"; also searched for {', '.join(c.title for c in result.concepts)}" * bool(result.concepts)
    say(f"{len(result.hits)} of {result.total:,} hits{understood}")


def _marked(hit: CorpusHit) -> str:
    text = hit.snippet
    for start, end in reversed(hit.highlights):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return "(related) " * hit.related + " ".join(text.split())
