"""Searching the user's corpora on a caller's behalf. Nothing here changes one."""

from typing import Annotated

import msgspec
from msgspec import Meta

from kb.errors import NotFoundError
from kb.search.query import MAX_RESULTS
from linker.corpus.query import DEFAULT_CORPUS, CorpusDocument, CorpusQuery, CorpusResult, RetrievalMethod
from linker.corpus.searching import CorpusSearcher
from web.limits import LIMITS
from web.linking import check_types
from web.problems import RequestError
from web.searching import Types
from web.service import linker, service
from web.settings import TOKEN_VARIABLE

_CorpusName = Annotated[str, Meta(description="Which corpus, if there are several.")]


class CorpusParameters(msgspec.Struct, kw_only=True):
    q: Annotated[str, Meta(description='Words, and "exact phrases".')] = ""
    concept: Annotated[list[str], Meta(description="A hit mentions all of these.")] = []
    type: Types = []
    corpus: _CorpusName = DEFAULT_CORPUS
    method: RetrievalMethod = RetrievalMethod.DEFAULT
    facets: Annotated[bool, Meta(description="Also counts the hits by concept.")] = False
    limit: Annotated[int, Meta(ge=0, le=LIMITS.page_size, description="How many hits to return.")] = 10
    offset: Annotated[int, Meta(ge=0, le=MAX_RESULTS, description="How many hits to skip.")] = 0


class DocumentParameters(msgspec.Struct):
    id: Annotated[str, Meta(description="As a hit gives it.")]
    corpus: _CorpusName = DEFAULT_CORPUS


def searcher() -> CorpusSearcher:
    """Whoever opens a wiki's concepts to the world does not thereby publish their own documents."""
    settings = service().settings
    if settings.public and not settings.token:
        detail = f"Corpora are private, and this server is public. Serve them with {TOKEN_VARIABLE} set."
        raise RequestError(detail, status=403)
    return service().corpora


def search(asked: CorpusParameters) -> CorpusResult:
    corpora, current = searcher(), linker()
    check_types(asked.type, "type")
    query = CorpusQuery(
        text=asked.q,
        concepts=asked.concept,
        types=asked.type,
        method=asked.method,
        facets=asked.facets,
        limit=asked.limit,
        offset=asked.offset,
    )
    with service().using_engine():
        try:
            for reference in asked.concept:
                current.generation.find(reference)
        except NotFoundError as error:
            raise RequestError(str(error), "concept") from None
        return corpora.search(asked.corpus, query, current)


def document(corpus: str, id_: str) -> CorpusDocument:
    with service().using_engine():
        return searcher().document(corpus, id_, linker())
