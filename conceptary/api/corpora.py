"""The methods that keep and search the user's own documents."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from conceptary.api.base import as_choice, as_list
from conceptary.api.linking import AnyDocument, AnyPath, Linking, are_many, as_documents
from kb.progress import Progress
from linker.corpus.query import (
    DEFAULT_CORPUS,
    CorpusChange,
    CorpusDocument,
    CorpusQuery,
    CorpusResult,
    CorpusSummary,
    RetrievalMethod,
)
from linker.document import Document

if TYPE_CHECKING:
    from linker.corpus.evaluation import RetrievalReport
    from linker.corpus.judgements import Judgements
    from linker.corpus.searching import CorpusSearcher
    from linker.corpus.terms import Entry
    from linker.corpus.writing import CorpusWriter

Documents = AnyDocument | Iterable[AnyDocument]


class Corpora(Linking):
    def corpus(self, name: str = DEFAULT_CORPUS) -> "Corpus":
        """It comes to be with its first documents."""
        return Corpus(self, name)

    def corpora(self) -> list[CorpusSummary]:
        return self._corpus_searcher.summaries()

    def eval_retrieval(
        self,
        documents: Documents,
        queries: Documents,
        judgements: "AnyPath | Judgements",
        *,
        fast: bool = False,
        device: str = "auto",
        progress: Progress | None = None,
    ) -> "RetrievalReport":
        """Scores each way of searching, in a temporary corpus.

        `judgements` is a file, or gives each query's id the relevance of documents, by their ids.
        """
        from linker.corpus.evaluation import evaluate_retrieval
        from linker.corpus.judgements import read_judgements

        if isinstance(judgements, str | PathLike):
            judgements = read_judgements(Path(judgements))
        return evaluate_retrieval(
            self._entries(documents, fast, device, None),
            [*_each(queries)],
            judgements,
            self._live_linker(device).current(),
            self._live.access,
            progress or Progress(),
        )

    @cached_property
    def _corpus_searcher(self) -> "CorpusSearcher":
        from linker.corpus.searching import CorpusSearcher

        return CorpusSearcher(self._live.folder.corpora, lambda nodes: self._live.access(nodes))

    def _entries(
        self, documents: Documents, fast: bool, device: str, workers: int | None
    ) -> "Iterator[Entry]":
        from linker.corpus.writing import entries_of

        linked = self.link(_each(documents), fast=fast, device=device, workers=workers)
        return entries_of(linked, self._live.generation().store)


class Corpus:
    """Documents that are searched by their words and their concepts. A change is made whole or not at all."""

    def __init__(self, kb: Corpora, name: str) -> None:
        self.name = name
        self._kb = kb

    def add(
        self,
        documents: Documents,
        *,
        fast: bool = False,
        device: str = "auto",
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> CorpusChange:
        """Links and indexes texts, dicts or `Document`s. One whose id is there already replaces that one."""
        progress = progress or Progress()
        entries = self._kb._entries(documents, fast, device, workers)
        with self._writer(progress, create=True) as writer:
            progress.stage("Linking and indexing")
            return writer.add(entries)

    def remove(self, ids: str | Iterable[str], *, progress: Progress | None = None) -> CorpusChange:
        """If an id is not there, nothing is removed."""
        with self._writer(progress) as writer:
            return writer.remove([*map(str, as_list(ids))])

    def relink(
        self,
        *,
        fast: bool = False,
        device: str = "auto",
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> CorpusChange:
        """Links all documents again, so that they gain from new concepts, corrections and models."""
        progress = progress or Progress()
        with self._writer(progress) as writer:
            progress.stage("Linking and indexing")
            return writer.add(self._kb._entries(writer.documents(), fast, device, workers))

    def delete(self, *, progress: Progress | None = None) -> None:
        """Deletes all its documents, and its index."""
        with self._writer(progress) as writer:
            writer.delete()

    def search(
        self,
        text: str = "",
        *,
        concepts: str | Sequence[str] = (),
        types: str | Sequence[str] = (),
        method: str = "default",
        facets: bool = False,
        limit: int = 10,
        offset: int = 0,
    ) -> CorpusResult:
        """A hit mentions all of `concepts`, and a concept of one of `types`."""
        query = CorpusQuery(
            text=text,
            concepts=as_list(concepts),
            types=as_list(types),
            method=as_choice(method, RetrievalMethod, "method"),
            facets=facets,
            limit=limit,
            offset=offset,
        )
        return self._kb._corpus_searcher.search(self.name, query, self._kb._live_linker().current())

    def document(self, id: str) -> CorpusDocument:
        return self._kb._corpus_searcher.document(self.name, id, self._kb._live_linker().current())

    def _writer(
        self, progress: Progress | None, create: bool = False
    ) -> "AbstractContextManager[CorpusWriter]":
        from linker.corpus.writing import CorpusWriter, Destination

        live = self._kb._live
        destination = Destination.of(live.folder, live.folder.manifest(), live.access)
        return CorpusWriter.opened(destination, self.name, progress or Progress(), create=create)


def _each(documents: Documents) -> Iterator[Document]:
    return as_documents(documents if are_many(documents) else [documents])
