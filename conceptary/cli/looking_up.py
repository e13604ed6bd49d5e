"""The commands that read a knowledge base."""

from collections.abc import Sequence
from typing import Annotated

import typer

import conceptary
from conceptary.cli.options import AsJson, At, Cluster, KBPath, Types
from conceptary.cli.output import print_json, print_table, say, wants_table
from kb.search.query import parse_weight

_MOST_LISTED = 15


def register(app: typer.Typer) -> None:
    for command in (search, show, info):
        app.command()(command)


def search(
    kb: KBPath,
    text: Annotated[
        str, typer.Argument(help="Words to look for. Leave them out to list by constraints.")
    ] = "",
    types: Types = None,
    category: Annotated[list[str] | None, typer.Option(help="Only in this category. Repeatable.")] = None,
    category_depth: Annotated[int, typer.Option(help="Also in subcategories, down to this depth.")] = 0,
    where: Annotated[
        list[str] | None, typer.Option(metavar="PROPERTY=VALUE", help="Only with this fact. Repeatable.")
    ] = None,
    weight: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=N", help="The weight of title, names, description or body."),
    ] = None,
    prefix: Annotated[bool, typer.Option("--prefix", help="Complete the last word.")] = False,
    fuzzy: Annotated[bool, typer.Option(help="Tolerate typos.")] = True,
    facets: Annotated[
        bool, typer.Option("--facets", help="Also count the hits by type and category.")
    ] = False,
    limit: Annotated[int, typer.Option(help="How many hits to print.")] = 10,
    offset: Annotated[int, typer.Option(help="How many hits to skip.")] = 0,
    at: At = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Search concepts by text, type, category and fact.

    Example: conceptary search med "inflammation of the liver" --type disease
    """
    result = conceptary.open(kb, at=at, elasticsearch=elasticsearch).search(
        text,
        types=types,
        categories=category,
        category_depth=category_depth,
        where=where,
        weights=dict(map(parse_weight, weight or ())),
        prefix=prefix,
        fuzzy=fuzzy,
        facets=facets,
        limit=limit,
        offset=offset,
    )
    if result.did_you_mean:
        say(f"Also searched for: {result.did_you_mean}")
    if not wants_table(as_json):
        print_json(*result.hits, *([{"facets": result.facets}] if facets else []))
        return
    if result.hits:
        rows = [(_called(hit.concept), ", ".join(hit.concept.types[:2]), hit.snippet) for hit in result.hits]
        print_table(["Concept", "Types", "Snippet"], rows)
    for name, counts in (result.facets or {}).items():
        print_table([name.capitalize(), "Hits"], [(facet.label, facet.count) for facet in counts])
    say(f"{len(result.hits)} of {result.total:,} hits")


def show(
    kb: KBPath,
    concept: Annotated[
        str, typer.Argument(help="An id, a redirect, a page's URL, or an identifier like D007251.")
    ],
    at: At = None,
    elasticsearch: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Show all that is known of a concept.

    Example: conceptary show med mesh:D007251
    """
    details = conceptary.open(kb, at=at, elasticsearch=elasticsearch).show(concept)
    if not wants_table(as_json):
        print_json(details)
        return
    rows = {
        "id": details.id if details.id != details.title else "",
        "description": details.description,
        "url": details.url,
        "types": _listed(details.all_types),
        **{scheme: _listed(values) for scheme, values in details.identifiers.items()},
        "names": _listed(
            [f"{name.text} ({name.links})" if name.links else name.text for name in details.names]
        ),
        "categories": _listed(details.categories),
        "facts": _listed([f"{fact.property}={fact.value}" for fact in details.facts]),
        "disambiguations": _listed(details.disambiguations),
        "links out": _listed(details.links_out),
        "links in": _listed(details.links_in),
        "here because": details.reason,
    }
    print_table([], [row for row in rows.items() if row[1]], details.title)


def info(kb: KBPath, at: At = None, as_json: AsJson = False) -> None:
    """Say what a knowledge base holds, and where it came from.

    Example: conceptary info med
    """
    print_info(conceptary.open(kb, at=at).info(), as_json)


def print_info(facts: conceptary.Info, as_json: bool) -> None:
    if not wants_table(as_json):
        print_json(facts)
        return
    rows = {
        "wiki": facts.wiki and f"{facts.wiki} ({facts.language})",
        "sources": ", ".join(facts.sources) + (" (cut off)" if facts.partial else ""),
        "seeds": ", ".join(facts.seeds),
        "profile": facts.profile,
        "vocabularies": ", ".join(facts.vocabularies),
        "generation": f"{facts.generation}, built {facts.created:%Y-%m-%d %H:%M} UTC",
        "tags": ", ".join(facts.tags),
        "engine": facts.engine,
        **{name.replace("_", " "): f"{count:,}" for name, count in facts.counts.items()},
        **{f"removed: {name}": f"{count:,}" for name, count in facts.removed.items()},
        "notes": "\n".join(facts.notes),
    }
    print_table([], [row for row in rows.items() if row[1]])


def _called(concept: conceptary.Concept) -> str:
    return concept.id if concept.id == concept.title else f"{concept.title} ({concept.id})"


def _listed(values: Sequence[str]) -> str:
    more = f" and {len(values) - _MOST_LISTED} more" if len(values) > _MOST_LISTED else ""
    return ", ".join(values[:_MOST_LISTED]) + more
