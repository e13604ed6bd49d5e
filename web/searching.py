"""Searching on a caller's behalf. The API, the pages and reconciliation come through here."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from kb.concept import Concept
from kb.errors import InputError
from kb.search.query import MAX_QUERY_CHARACTERS, MAX_RESULTS, Query, SearchResult, parse_weight
from web.limits import LIMITS
from web.problems import RequestError, blaming
from web.service import generation, record_of, service

Words = Annotated[str, Meta(max_length=MAX_QUERY_CHARACTERS, description="The words to look for.")]
Types = Annotated[list[str], Meta(description="Only this type or its subtypes: a label, QID or IRI.")]
Offset = Annotated[int, Meta(ge=0, le=MAX_RESULTS, description="How many to skip.")]


class SearchParameters(msgspec.Struct, kw_only=True):
    q: Words = ""
    type: Types = []
    category: Annotated[list[str], Meta(description="Only in this category.")] = []
    category_depth: Annotated[int, Meta(ge=0, le=20, description="Also this far down its subcategories.")] = 0
    where: Annotated[list[str], Meta(description="Only with this fact, written PROPERTY=VALUE.")] = []
    weight: Annotated[
        list[str], Meta(description="The weight of title, names, description or body, written FIELD=N.")
    ] = []
    prefix: Annotated[bool, Meta(description="Completes the last word.")] = False
    fuzzy: Annotated[bool, Meta(description="Tolerates typos.")] = True
    facets: Annotated[bool, Meta(description="Also counts the hits by type and category.")] = False
    limit: Annotated[int, Meta(ge=0, le=LIMITS.page_size, description="How many hits to return.")] = 10
    offset: Offset = 0


class Suggestion(msgspec.Struct, frozen=True):
    concept: Concept
    description: str


def search(asked: SearchParameters) -> SearchResult:
    try:
        return _answer(asked)
    except RequestError:
        raise
    except InputError as error:
        # The planner does not say which part it refused, so each is tried alone.
        for field in ("type", "category", "where", "weight", "q"):
            alone = SearchParameters(**{field: getattr(asked, field)}, category_depth=asked.category_depth)
            with blaming(field):
                _answer(alone)
        raise RequestError(str(error), "offset" if "offset" in str(error) else "where") from None


def suggest(start: str, types: Sequence[str] = (), limit: int = 10, offset: int = 0) -> list[Suggestion]:
    if not start.strip():
        return []
    asked = SearchParameters(q=start, type=list(types), prefix=True, limit=limit, offset=offset)
    return [Suggestion(hit.concept, record_of(hit.concept).description) for hit in search(asked).hits]


def _answer(asked: SearchParameters) -> SearchResult:
    query = Query(
        text=asked.q,
        types=asked.type,
        categories=asked.category,
        category_depth=asked.category_depth,
        where=asked.where,
        weights=dict(map(parse_weight, asked.weight)),
        prefix=asked.prefix,
        fuzzy=asked.fuzzy,
        facets=asked.facets,
        limit=asked.limit,
        offset=asked.offset,
    )
    with service().using_engine():
        return generation().searcher.search(query)
