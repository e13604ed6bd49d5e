"""The commands that search a corpus, and show its documents."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

import conceptary
from conceptary.cli.corpora.options import Name, open_corpus
from conceptary.cli.options import AsJson, At, Cluster, KBPath, Types
from conceptary.cli.output import print_json, print_table, say, wants_table
from conceptary.cli.skipping import Reader
from kb.errors import InputError
from linker.corpus.query import DEFAULT_CORPUS, CorpusHit, CorpusResult, RetrievalMethod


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
    corpus: Name = DEFAULT_CORPUS,
    at: At = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Search a corpus by words and by the concepts that they name.

    Example: conceptary corpus search med "heart attack" --type chemical --facets
    """
    if text and queries:
        raise InputError("Give either a text or --queries, not both.")
    opened, reader = open_corpus(kb, corpus, elasticsearch, at), Reader()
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
    corpus: Name = DEFAULT_CORPUS,
    at: At = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Print a document of a corpus, with its concepts.

    Example: conceptary corpus show med 29768149
    """
    document = open_corpus(kb, corpus, elasticsearch, at).document(id)
    if not wants_table(as_json):
        print_json(document)
        return
    concepts = "; ".join(dict.fromkeys(mention.concept.title for mention in document.mentions))
    print_table([], [*document.metadata.items(), ("Concepts", concepts), ("Text", document.text)], id)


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
