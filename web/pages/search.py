"""The search page. Its whole state is in its address."""

import math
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
from web.problems import problem_of
from web.requests import parameters
from web.searching import SearchParameters
from web.service import generation

blueprint = Blueprint("search", __name__)

HITS_A_PAGE = 20


class _Paging(msgspec.Struct):
    page: Annotated[int, Meta(ge=1, le=MAX_RESULTS // HITS_A_PAGE)] = 1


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
        asked, number = (
            parameters(SearchParameters, request.args, strict=False),
            parameters(_Paging, request.args, strict=False).page,
        )
        paged = {"facets": True, "limit": HITS_A_PAGE, "offset": (number - 1) * HITS_A_PAGE}
        result = searching.search(msgspec.structs.replace(asked, **paged))
    except InputError as error:
        problem = problem_of(error)
    words = Highlighter(f"{asked.q} {result.did_you_mean or ''}")
    html = render_template(
        "search.html",
        asked=asked,
        result=result,
        problem=problem,
        page=number,
        pages=math.ceil(min(result.total, MAX_RESULTS) / HITS_A_PAGE),
        filters=_filters(asked),
        properties=[
            *sorted(set(generation().store.properties.values()) - {"disambiguation"}),
            "type",
            "category",
        ],
        marked=words.pieces,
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


class Highlighter:
    def __init__(self, query: str) -> None:
        language = generation().site.language
        words = (word for word in TOKEN.findall(query) if word[0].isalnum())
        self._stems = {stem(word) for word in words if not is_stop_word(word, language)}

    def pieces(self, text: str) -> list[tuple[str, bool]]:
        """The text in order, each piece with whether it is a word of the query."""
        pieces, done = [], 0
        for token in TOKEN.finditer(text) if self._stems else ():
            if stem(token[0]) in self._stems:
                pieces += [(text[done : token.start()], False), (token[0], True)]
                done = token.end()
        return [*pieces, (text[done:], False)]
