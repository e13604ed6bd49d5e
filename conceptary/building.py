"""Sequences a build: the indexer stages, the linker prepares, the knowledge base commits."""

from collections.abc import Sequence
from contextlib import closing, nullcontext
from os import PathLike
from pathlib import Path

from conceptary import settings
from conceptary.knowledge_base import KnowledgeBase
from kb.folder import KBFolder
from kb.live import LiveKB
from kb.progress import Progress
from kb.search.document import index_documents
from kb.search.engines import check_cluster, load_index
from kb.store.reader import Store

STARTER_WIKI = Path(__file__).with_name("starter")


def build(
    path: str | PathLike[str],
    *,
    dumps: Sequence[str | PathLike[str]] = (),
    facts: Sequence[str | PathLike[str]] = (),
    elasticsearch: Sequence[str] = (),
    partial: bool = False,
    progress: Progress | None = None,
) -> KnowledgeBase:
    """Builds a knowledge base at `path`. One that is already there answers until the new one is whole."""
    from indexer.staging import Sources
    from linker.preparation import prepare

    progress = progress or Progress()
    sources = Sources([*map(Path, dumps)], [*map(Path, facts)], partial)
    urls = list(elasticsearch) or settings.default_nodes()
    cluster = settings.cluster_settings(urls) if urls else None
    if cluster:
        check_cluster(cluster)
    folder, access = KBFolder(Path(path)), settings.cluster_access(urls)
    with folder.next_generation(list(cluster.nodes) if cluster else [], access, progress) as (entry, old):
        generation = folder.generation_path(entry)
        with closing(Store(folder.generation_path(old.current))) if old else nullcontext() as previous:
            sources.stage(generation, previous, progress)
        with closing(Store(generation)) as store:
            progress.stage("Indexing")
            language = store.summary.site.language
            load_index(generation, entry.cluster_index, access, language, index_documents(store))
            prepare(generation, store, progress)
    return KnowledgeBase(LiveKB(folder, access))


def build_starter(path: str | PathLike[str], progress: Progress | None = None) -> KnowledgeBase:
    """Builds from the small wiki that comes with the package."""
    dumps, facts = sorted(STARTER_WIKI.glob("*.xml")), [STARTER_WIKI / "facts.ttl"]
    return build(path, dumps=dumps, facts=facts, progress=progress)
