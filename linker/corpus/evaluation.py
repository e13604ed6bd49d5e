"""Measures each way of searching on the user's own queries and relevance judgements."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import ir_measures
import msgspec

from kb.errors import InputError
from kb.progress import Progress
from kb.search.engines import ClusterAccess
from linker.corpus.judgements import Judgements
from linker.corpus.query import DEFAULT_CORPUS, CorpusQuery, RetrievalMethod
from linker.corpus.ranking import RECIPES
from linker.corpus.searching import DEPTH, CorpusSearcher
from linker.corpus.terms import Entry
from linker.corpus.writing import CorpusWriter, Destination
from linker.document import Document
from linker.pipeline import Linker

_MEASURES = (ir_measures.AP, ir_measures.P @ 10, ir_measures.nDCG @ 10)


class Measures(NamedTuple):
    average_precision: float
    precision_at_10: float
    ndcg_at_10: float


class RetrievalRun(msgspec.Struct, frozen=True):
    method: RetrievalMethod
    map: float
    precision_at_10: float
    ndcg_at_10: float
    by_query: dict[str, Measures]


class RetrievalReport(msgspec.Struct, frozen=True):
    documents: int
    queries: int
    runs: list[RetrievalRun]


def evaluate_retrieval(
    entries: Iterable[Entry],
    queries: Sequence[Document],
    judgements: Judgements,
    linker: Linker,
    access: ClusterAccess,
    progress: Progress,
) -> RetrievalReport:
    """Indexes the entries in a temporary corpus. Only the queries with a relevant document count."""
    texts = {query.id: query.text for query in queries if query.id}
    if len(texts) < len(queries):
        raise InputError("Each query needs an id of its own, by which the judgements name it.")
    judged = {
        id_: dict(judgements[id_]) for id_ in texts if max(judgements.get(id_, {}).values(), default=0) > 0
    }
    if not judged:
        raise InputError(
            "No query has a relevant document. Check that queries and judgements share their ids."
        )
    with tempfile.TemporaryDirectory() as scratch:
        destination = Destination(Path(scratch), "", [], access, linker.generation.site.language)
        progress.stage("Linking and indexing the documents")
        with CorpusWriter.opened(destination, DEFAULT_CORPUS, progress, create=True) as writer:
            size = writer.add(entries).documents
            relevant = {id_ for grades in judged.values() for id_, grade in grades.items() if grade > 0}
            if not (present := len(writer.shelf.numbers_of(relevant))):
                raise InputError("No relevant document is among the documents. Check that their ids agree.")
        if present < len(relevant):
            progress.note(f"{len(relevant) - present:,} of {len(relevant):,} relevant documents are missing.")
        searcher, runs = CorpusSearcher(destination.corpora, access), []
        for method in RECIPES:
            progress.stage(f"Searching by {method}")
            run = {}
            for id_ in judged:
                query = CorpusQuery(text=texts[id_], method=method, limit=DEPTH)
                run[id_] = searcher.scores(DEFAULT_CORPUS, query, linker)
                progress.advance(len(run) / len(judged))
            runs.append(_measured(method, run, judged))
    return RetrievalReport(size, len(judged), runs)


def _measured(
    method: RetrievalMethod, run: dict[str, dict[str, float]], judged: dict[str, dict[str, int]]
) -> RetrievalRun:
    values = {(one.query_id, one.measure): one.value for one in ir_measures.iter_calc(_MEASURES, judged, run)}
    by_query = {id_: Measures(*(values.get((id_, measure), 0.0) for measure in _MEASURES)) for id_ in judged}
    average, precision, ndcg = (round(mean(column), 4) for column in zip(*by_query.values(), strict=True))
    return RetrievalRun(method, average, precision, ndcg, by_query)
