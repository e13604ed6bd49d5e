"""The pages that search a corpus and show one of its documents."""

import math
from collections.abc import Iterable
from typing import Annotated, TypeVar

import msgspec
from flask import Blueprint, Response, render_template, request
from msgspec import Meta

from kb.errors import InputError, NotFoundError
from linker.corpus.query import DEFAULT_CORPUS
from linker.corpus.searching import DEPTH
from web import corpora
from web.api.corpora import DocumentParameters
from web.corpora import CorpusParameters
from web.limits import LIMITS
from web.problems import problem_of
from web.requests import parameters
from web.service import catalogue, generation, linker

blueprint = Blueprint("corpus", __name__)

Mark = TypeVar("Mark")

_HITS_A_PAGE = 20
_TYPES_OFFERED = 40


class _Paging(msgspec.Struct):
    page: Annotated[int, Meta(ge=1, le=DEPTH // _HITS_A_PAGE)] = 1


@blueprint.get("/corpus")
def page() -> Response:
    asked, number, summaries, result, problem = CorpusParameters(), 1, [], None, None
    linker()
    try:
        summaries = corpora.searcher().summaries()
        asked = parameters(CorpusParameters, request.args, strict=False)
        number = parameters(_Paging, request.args, strict=False).page
        names = [summary.name for summary in summaries]
        if names and DEFAULT_CORPUS not in names and not request.args.get("corpus"):
            asked.corpus = names[0]
        if names:
            paged = {"facets": True, "limit": _HITS_A_PAGE, "offset": (number - 1) * _HITS_A_PAGE}
            result = corpora.search(msgspec.structs.replace(asked, **paged))
    except (InputError, NotFoundError) as error:
        problem = problem_of(error)
    types = map(generation().store.types.label, list(catalogue().broad_types)[:_TYPES_OFFERED])
    html = render_template(
        "corpus.html",
        asked=asked,
        summaries=summaries,
        result=result,
        problem=problem,
        page=number,
        pages=math.ceil(min(result.total, DEPTH) / _HITS_A_PAGE) if result else 0,
        types=sorted(types),
        marked=lambda hit: _pieces(hit.snippet, ((start, end, True) for start, end in hit.highlights)),
    )
    return Response(html, problem.status if problem else 200)


@blueprint.get("/corpus/document")
def document() -> str:
    asked = parameters(DocumentParameters, request.args, strict=False)
    found, room = corpora.document(asked.corpus, asked.id), LIMITS.page_characters
    return render_template(
        "corpus_document.html",
        corpus=asked.corpus,
        document=found,
        pieces=_pieces(
            found.text[:room], ((m.start, m.end, m.concept) for m in found.mentions if m.end <= room)
        ),
        room=room,
    )


def _pieces(text: str, marks: Iterable[tuple[int, int, Mark]]) -> list[tuple[str, Mark | None]]:
    """The text in order, each piece with its mark if it has one."""
    pieces: list[tuple[str, Mark | None]] = []
    done = 0
    for start, end, mark in marks:
        pieces += [(text[done:start], None), (text[start:end], mark)]
        done = end
    return [*pieces, (text[done:], None)]
