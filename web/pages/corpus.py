"""The pages that search a corpus and show one of its documents."""

import math
from typing import Annotated

import msgspec
from flask import Blueprint, Response, render_template, request
from msgspec import Meta

from kb.errors import InputError, NotFoundError
from linker.corpus.query import DEFAULT_CORPUS
from linker.corpus.searching import DEPTH
from web import corpora
from web.corpora import CorpusParameters, DocumentParameters
from web.limits import LIMITS
from web.pages.kinds import offered_types
from web.pages.marking import linked_pieces, pieces
from web.problems import problem_of
from web.requests import form_parameters
from web.service import linker

blueprint = Blueprint("corpus", __name__)

_HITS_A_PAGE = 20


class _Paging(msgspec.Struct):
    page: Annotated[int, Meta(ge=1, le=DEPTH // _HITS_A_PAGE)] = 1


@blueprint.get("/corpus")
def page() -> Response:
    asked, number, summaries, result, problem = CorpusParameters(), 1, [], None, None
    linker()
    try:
        summaries = corpora.searcher().summaries()
        asked = form_parameters(CorpusParameters)
        number = form_parameters(_Paging).page
        names = [summary.name for summary in summaries]
        if names and DEFAULT_CORPUS not in names and not request.args.get("corpus"):
            asked.corpus = names[0]
        if names:
            paged = {"facets": True, "limit": _HITS_A_PAGE, "offset": (number - 1) * _HITS_A_PAGE}
            result = corpora.search(msgspec.structs.replace(asked, **paged))
    except (InputError, NotFoundError) as error:
        problem = problem_of(error)
    html = render_template(
        "corpus.html",
        asked=asked,
        summaries=summaries,
        result=result,
        problem=problem,
        page=number,
        pages=math.ceil(min(result.total, DEPTH) / _HITS_A_PAGE) if result else 0,
        types=offered_types(),
        marked=lambda hit: pieces(hit.snippet, ((start, end, True) for start, end in hit.highlights)),
    )
    return Response(html, problem.status if problem else 200)


@blueprint.get("/corpus/document")
def document() -> str:
    asked = form_parameters(DocumentParameters)
    found, room = corpora.document(asked.corpus, asked.id), LIMITS.page_characters
    return render_template(
        "corpus_document.html",
        corpus=asked.corpus,
        document=found,
        pieces=linked_pieces(found.text, found.mentions, room),
        room=room,
    )
