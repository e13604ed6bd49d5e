"""Builds a generation again without some of its pages, so that they can serve as unseen text."""

from collections.abc import Container
from contextlib import closing
from pathlib import Path

import msgspec

from conceptary import settings
from conceptary.generating import index
from indexer.assembly import Gathered, assemble
from kb.generation import Generation
from kb.progress import Progress
from kb.store.writer import StoreWriter
from linker.preparation import prepare


def built_without(whole: Generation, titles: Container[str], path: Path, progress: Progress) -> Generation:
    """Its names, counts, ranker and embedded index know nothing of those pages. `path` is an empty folder."""
    with closing(StoreWriter(path)) as store:
        store.add_pages(page for page in whole.store.pages() if page.title not in titles)
        for fetched in (False, True):
            store.add_triples(whole.store.triples(fetched), fetched)
        assemble(store, Gathered.of(whole.store), None, progress)
    entry, access = msgspec.structs.replace(whole.entry, cluster_index=None), settings.cluster_access([])
    rest = Generation(path, entry, access)
    (path / entry.index_folder).mkdir(exist_ok=True)
    index(path, entry, rest.store, access, progress)
    prepare(rest, [], progress)
    return rest
