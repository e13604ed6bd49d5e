"""Changes a corpus. Whatever is killed when, a reader sees all of a change or none of it."""

import hashlib
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from kb.errors import ConceptaryError, InputError, NotFoundError
from kb.folder import KBFolder, exclusive
from kb.manifest import Manifest
from kb.progress import Progress
from kb.search.document import IndexDocument
from kb.search.engines import ClusterAccess, ClusterIndex, change_index, drop_cluster_index, load_index
from kb.search.query import check_is_text
from kb.store.reader import Store
from linker.corpus.folders import corpus_folder, corpus_folders, existing_shelf
from linker.corpus.query import CorpusChange
from linker.corpus.shelf import Shelf
from linker.corpus.state import Index, State
from linker.corpus.terms import LAYOUT, Entry, KeyedMention, index_document
from linker.document import Document, LinkedDocument

_ENTRIES_A_TRANSACTION = 500
_SHARE_DROPPED_BEFORE_REMAKING = 0.2
# Such an id says only where in some pipe a document stood, so the next pipe's would replace it.
_ID_FROM_A_PIPE = re.compile(r"stdin([#:].*)?")


class Destination(NamedTuple):
    """Where a knowledge base wants its corpora and their indexes."""

    corpora: Path
    kb_uuid: str
    nodes: list[str]
    """Empty for the embedded engine."""
    access: ClusterAccess
    language: str

    @classmethod
    def of(cls, folder: KBFolder, manifest: Manifest, access: ClusterAccess) -> "Destination":
        """On the current generation's engine."""
        index = manifest.current.cluster_index
        with closing(Store(folder.generation_path(manifest.current))) as store:
            return cls(
                folder.corpora,
                manifest.uuid,
                index.nodes if index else [],
                access,
                store.summary.site.language,
            )


def entries_of(documents: Iterable[LinkedDocument], store: Store) -> Iterator[Entry]:
    """A document without an id of its own is named by a hash of its text."""

    @cache
    def key_of(id_: str) -> str:
        number = store.number_of_id(id_)
        return id_ if number is None else store.concept(number).key

    for document in documents:
        id_ = document.id or ""
        check_is_text(id_ + document.text, f"The document {id_!r}")
        if not id_ or _ID_FROM_A_PIPE.fullmatch(id_):
            id_ = hashlib.sha256(document.text.encode()).hexdigest()[:16]
        mentions = [
            KeyedMention(m.start, m.end, key_of(m.concept.id)) for m in document.mentions if m.concept
        ]
        yield Entry(id_, document.text, mentions, document.sections, document.metadata)


class CorpusWriter:
    def __init__(self, shelf: Shelf, destination: Destination, progress: Progress) -> None:
        self.shelf = shelf
        self._to, self._progress = destination, progress

    @classmethod
    @contextmanager
    def opened(
        cls, destination: Destination, name: str, progress: Progress, *, create: bool = False
    ) -> Iterator["CorpusWriter"]:
        folder = corpus_folder(destination.corpora, name)
        if not create:
            with existing_shelf(destination.corpora, name):
                pass
        destination.corpora.mkdir(exist_ok=True)
        busy = f"Another command is changing the corpus {folder.name!r}. Wait for it to end."
        with exclusive(folder.with_name(f"{folder.name}.lock"), busy):
            folder.mkdir(exist_ok=True)
            with Shelf.opened(folder, create=True) as shelf:
                writer = cls(shelf, destination, progress)
                try:
                    yield writer
                finally:
                    # What this cannot clear is hidden from readers, and the next change clears it.
                    with suppress(ConceptaryError):
                        if not shelf.state().version:
                            writer.delete()
                        writer._clear_leftovers()
                    state = shelf.state()
            if not (state.version or state.other_indexes):
                shutil.rmtree(folder)

    def add(self, entries: Iterable[Entry]) -> CorpusChange:
        self._prepare()
        staged: dict[str, int] = {}
        repeated: list[str] = []
        language, entries = self.shelf.state().language, iter(entries)

        def documents() -> Iterator[IndexDocument]:
            while batch := [*islice(entries, _ENTRIES_A_TRANSACTION)]:
                for number, entry in zip(self.shelf.stage(batch, language), batch, strict=True):
                    repeated.extend([entry.id] * (entry.id in staged))
                    staged[entry.id] = number
                    yield index_document(number, entry)

        self._change_index(added=documents())
        if not staged:
            raise InputError("There was no document to add. Check the input.")
        if repeated:
            self._progress.note(
                f"{len(repeated):,} of the documents have an earlier one's id, such as {repeated[0]!r}. "
                "The last of each id is kept."
            )
        replaced = self.shelf.numbers_of(staged)
        total = self._switch([*staged.values()], [*replaced.values()])
        return CorpusChange(self.shelf.folder.name, len(staged) - len(replaced), len(replaced), 0, total)

    def remove(self, ids: Sequence[str]) -> CorpusChange:
        check_is_text("".join(ids), "An id")
        numbers = self.shelf.numbers_of(ids)
        if missing := [id_ for id_ in ids if id_ not in numbers]:
            raise NotFoundError(
                f"The corpus {self.shelf.folder.name!r} has no document {missing[0]!r}, so nothing was "
                "removed. `conceptary corpus search` shows the ids."
            )
        self._prepare()
        return CorpusChange(self.shelf.folder.name, 0, 0, len(numbers), self._switch([], [*numbers.values()]))

    def documents(self) -> Iterator[Document]:
        for _, entry in self.shelf.all_entries():
            yield Document(entry.text, entry.id, sections=entry.sections, metadata=entry.metadata)

    def delete(self) -> None:
        state = self.shelf.state()
        self.shelf.empty(State(other_indexes=[*state.other_indexes, *filter(None, [state.index])]))

    def remake_index(self) -> None:
        """Readers keep the old index until the new one is whole."""
        shelf, to, suffix = self.shelf, self._to, secrets.token_hex(4)
        cluster = ClusterIndex(to.nodes, f"conceptary-{to.kb_uuid}-0-{suffix}") if to.nodes else None
        index, state = Index(suffix, cluster, shelf.inode), shelf.state()
        # Noted before it exists, so that the next change finds it after a kill.
        shelf.save(replace(state, other_indexes=[*state.other_indexes, index]))
        if not cluster:
            shelf.home_of(index).mkdir()
        documents = (index_document(number, entry) for number, entry in shelf.all_entries())
        load_index(shelf.home_of(index), cluster, to.access, state.language, documents, LAYOUT)
        others = [*state.other_indexes, *filter(None, [state.index])]
        shelf.save(replace(state, index=index, other_indexes=others, dropped=0))

    def _prepare(self) -> None:
        if not self.shelf.state().version:
            self.delete()
            self.shelf.save(replace(self.shelf.state(), language=self._to.language))
        index = self.shelf.state().index
        if (
            not index
            or not self._owns(index)
            or (index.cluster.nodes if index.cluster else []) != self._to.nodes
        ):
            self.remake_index()
        self._clear_leftovers()

    def _switch(self, shown: list[int], hidden: list[int]) -> int:
        state = self.shelf.switch(shown, hidden)
        if state.dropped > _SHARE_DROPPED_BEFORE_REMAKING * state.documents:
            self.remake_index()
        return state.documents

    def _change_index(self, added: Iterable[IndexDocument] = (), removed: Sequence[int] = ()) -> None:
        state = self.shelf.state()
        assert state.index
        home, cluster = self.shelf.home_of(state.index), state.index.cluster
        change_index(home, cluster, self._to.access, state.language, LAYOUT, added, removed)

    def _clear_leftovers(self) -> None:
        shelf, state = self.shelf, self.shelf.state()
        others = [index for index in state.other_indexes if not self._dropped(index)]
        if others != state.other_indexes:
            shelf.save(replace(state, other_indexes=others))
        if (hidden := shelf.hidden()) and state.index and self._owns(state.index):
            self._change_index(removed=hidden)
            shelf.forget(hidden)

    def _owns(self, index: Index) -> bool:
        return not index.cluster or index.owner == self.shelf.inode

    def _dropped(self, index: Index) -> bool:
        if not index.cluster:
            shutil.rmtree(self.shelf.home_of(index), ignore_errors=True)
        elif not self._owns(index):
            self._progress.note(
                f"The index {index.cluster.name} was made for another copy of this folder, so it stays in "
                "the cluster. Delete it there if no copy needs it."
            )
        else:
            try:
                drop_cluster_index(index.cluster, self._to.access)
            except ConceptaryError:
                self._progress.note(f"The cluster may still hold {index.cluster.name}; reindex tries again.")
                return False
        return True


def reindex_corpora(destination: Destination, progress: Progress) -> None:
    for folder in corpus_folders(destination.corpora):
        with CorpusWriter.opened(destination, folder.name, progress, create=True) as writer:
            if writer.shelf.state().version:
                progress.stage(f"Indexing the corpus {folder.name}")
                writer.remake_index()
