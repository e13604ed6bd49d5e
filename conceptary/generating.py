"""Sequences a new generation: the indexer stages, the linker prepares, the knowledge base commits."""

from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from conceptary import settings
from kb.corrections import read_corrections, resolve_corrections, save_corrections
from kb.errors import StorageError
from kb.folder import KBFolder
from kb.generation import Generation
from kb.live import LiveKB
from kb.manifest import GenerationEntry, Manifest
from kb.progress import Progress
from kb.search.document import index_documents
from kb.search.engines import ClusterAccess, check_cluster, load_index
from kb.store.reader import Store

if TYPE_CHECKING:
    from linker.learning.labelled import LabelledDocument

StageWiki = Callable[[Path, Store | None, Progress, Callable[[Store], object]], None]
"""Writes a finished store into a generation's folder. It is given the previous generation's store, and what
to call once all pages are in the new one.
"""


def make_generation(
    folder: KBFolder,
    stage_wiki: StageWiki | None,
    *,
    vocabularies: Sequence[Path] = (),
    without_vocabularies: Sequence[str] = (),
    corrections: Sequence[Path] = (),
    labelled: "Sequence[LabelledDocument] | None" = None,
    elasticsearch: Sequence[str] = (),
    keep_engine: bool = False,
    access: ClusterAccess | None = None,
    review: Callable[[Store | None, Store], None] | None = None,
    progress: Progress,
) -> LiveKB:
    """Without `stage_wiki`, the wiki and the engine stay those of the current generation.

    `labelled` stands in for the stored labelled documents.
    `review` is given the old and the new store before the commit, and can raise to prevent it.
    """
    from indexer.vocabulary.importing import Imports
    from linker.learning.labelled import stored_documents
    from linker.learning.word_vectors import WordLearning
    from linker.preparation import Preparation

    imports = Imports(folder, vocabularies, without_vocabularies)
    wishes = [wish for path in corrections for wish in read_corrections(path)]
    urls = list(elasticsearch) or settings.default_nodes()
    access = access or settings.cluster_access(urls)
    chooses_engine = elasticsearch or (stage_wiki and not keep_engine)
    nodes = reachable_nodes(urls) if chooses_engine else _current_nodes(folder, access)
    with folder.next_generation(nodes, access, progress) as (entry, old):
        path = folder.generation_path(entry)
        documents = stored_documents(folder) if labelled is None else labelled
        words = WordLearning(document.text for document in documents)
        imports.copy_in(entry, progress)
        if stage_wiki:
            previous = _newest_sound_store(folder, old, progress)
            with closing(previous) if previous else nullcontext():
                stage_wiki(path, previous, progress, words.begin)
        else:
            imports.keep_wiki(old.current if old else None, entry)
        imports.lay_over(entry, progress)
        staged = Generation(path, entry, access)
        with closing(staged.store) as store:
            if review:
                previous = _newest_sound_store(folder, old, Progress())
                with closing(previous) if previous else nullcontext():
                    review(previous, store)
            preparation = Preparation(staged, documents, words)
            index(path, entry, store, access, progress)
            resolved = resolve_corrections(wishes, staged)
            preparation.finish(progress)
    if resolved:
        save_corrections(folder, resolved)
    return LiveKB(folder, access)


def index(
    path: Path, entry: GenerationEntry, store: Store, access: ClusterAccess, progress: Progress
) -> None:
    progress.stage("Indexing")
    language = store.summary.site.language
    load_index(path / entry.index_folder, entry.cluster_index, access, language, index_documents(store))


def reachable_nodes(urls: Sequence[str]) -> list[str]:
    """The nodes as a manifest records them. A cluster that does not answer fails here, before any work."""
    if not urls:
        return []
    cluster = settings.cluster_settings(urls)
    check_cluster(cluster)
    return list(cluster.nodes)


def _current_nodes(folder: KBFolder, access: ClusterAccess) -> list[str]:
    if not folder.exists():
        return reachable_nodes(settings.default_nodes())
    if not (current := folder.manifest().current.cluster_index):
        return []
    cluster = access(current.nodes)
    check_cluster(cluster)
    return list(cluster.nodes)


def _newest_sound_store(folder: KBFolder, manifest: Manifest | None, progress: Progress) -> Store | None:
    """Building again is the cure for a damaged store, so one must not stop a build."""
    for entry in manifest.kept if manifest else ():
        try:
            store = Store(folder.generation_path(entry))
            store.check()
        except StorageError:
            progress.note(f"Generation {entry.name} is damaged, so the page moves that it recorded are lost.")
        else:
            return store
    return None
