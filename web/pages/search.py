"""The search page. Its whole state is in its address."""

import math
from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

import msgspec
from flask import Blueprint, Response, redirect, render_template, request
from msgspec import Meta
from werkzeug.wrappers import Response as Reply

from kb.errors import InputError
from kb.names import TOKEN, stem
from kb.search.analysis import is_stop_word
from kb.search.query import MAX_RESULTS, SearchResult
from web import searching
from web.pages.layout import changed_url
from web.pages.marking import pieces
from web.problems import problem_of
from web.requests import form_parameters
from web.searching import SearchParameters
from web.service import generation

blueprint = Blueprint("search", __name__)

_HITS_A_PAGE = 20


class _Paging(msgspec.Struct):
    page: Annotated[int, Meta(ge=1, le=MAX_RESULTS // _HITS_A_PAGE)] = 1


class Filter(NamedTuple):
    parameter: str
    value: str
    about: str
    """Type, category, or a fact's property."""
    label: str


@blueprint.get("/search")
def page() -> Reply:
    # The form for facts has two fields, and the address one.
    if "property" in request.args:
        value = request.args.get("value", "").strip()
        fact = ("where", f"{request.args['property']}={value}") if value else None
        return redirect(changed_url(add=fact, property=None, value=None))
    asked, number, result, problem = SearchParameters(), 1, SearchResult(0, []), None
    try:
        asked = form_parameters(SearchParameters)
        number = form_parameters(_Paging).page
        paged = {"facets": True, "limit": _HITS_A_PAGE, "offset": (number - 1) * _HITS_A_PAGE}
        result = searching.search(msgspec.structs.replace(asked, **paged))
    except InputError as error:
        problem = problem_of(error)
    html = render_template(
        "search.html",
        asked=asked,
        result=result,
        problem=problem,
        page=number,
        pages=math.ceil(min(result.total, MAX_RESULTS) / _HITS_A_PAGE),
        filters=_filters(asked),
        properties=[
            *sorted(set(generation().store.properties.values()) - {"disambiguation"}),
            "type",
            "category",
        ],
        marked=_highlighter(f"{asked.q} {result.did_you_mean or ''}"),
    )
    return Response(html, problem.status if problem else 200)


def _filters(asked: SearchParameters) -> list[Filter]:
    """Each as it was written, so that a wrong one can be taken off too."""
    types, filters = generation().store.types, []
    for parameter in ("type", "category", "where"):
        for value in getattr(asked, parameter):
            about, _, label = value.partition("=") if parameter == "where" else (parameter, "", value)
            if about == "type":
                label = next((type_.label for type_ in types if type_.iri == label), label)
            filters.append(Filter(parameter, value, about, label))
    return filters


def _highlighter(query: str) -> Callable[[str], Iterator[tuple[str, bool | None]]]:
    """Marks the words of the query, in any of their forms."""
    language = generation().site.language
    words = (word for word in TOKEN.findall(query) if word[0].isalnum())
    stems = {stem(word) for word in words if not is_stop_word(word, language)}
    return lambda text: pieces(
        text, ((word.start(), word.end(), True) for word in TOKEN.finditer(text) if stem(word[0]) in stems)
    )
