"""Corpus search."""

import msgspec
from flask import Blueprint

from linker.corpus.query import CorpusDocument, CorpusResult
from web import corpora
from web.api.operations import operation
from web.corpora import CorpusParameters, DocumentParameters

blueprint = Blueprint("corpora", __name__)


class ServedCorpus(msgspec.Struct):
    name: str
    documents: int
    concepts: int


class ServedCorpora(msgspec.Struct):
    corpora: list[ServedCorpus]


@operation(blueprint, "/api/corpora", refusals=[403])
def list_corpora() -> ServedCorpora:
    """The corpora that can be searched. A public server without a token shows none of them."""
    summaries = corpora.searcher().summaries()
    return ServedCorpora([ServedCorpus(one.name, one.documents, one.concepts) for one in summaries])


@operation(blueprint, "/api/corpus/search", refusals=[403, 404])
def corpus_search(query: CorpusParameters) -> CorpusResult:
    """Search a corpus by words and by the concepts that they name."""
    return corpora.search(query)


@operation(blueprint, "/api/corpus/document", refusals=[403, 404])
def corpus_document(query: DocumentParameters) -> CorpusDocument:
    """A document of a corpus, with its mentions."""
    return corpora.document(query.corpus, query.id)
