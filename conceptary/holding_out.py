"""Builds a generation again without some of its pages, so that they can serve as unseen text."""

from collections.abc import Container, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from conceptary import settings
from conceptary.generating import index
from indexer.assembly import Gathered
from indexer.staging import restage
from kb.generation import Generation
from kb.progress import Progress
from linker.pipeline import Linker
from linker.preparation import Preparation


@contextmanager
def linker_without(whole: Generation, titles: Container[str], progress: Progress) -> Iterator[Linker]:
    """Of a temporary generation whose names, counts, ranker and index know nothing of those pages."""
    entry, access = msgspec.structs.replace(whole.entry, cluster_index=None), settings.cluster_access([])
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder)
        restage(whole.store, Gathered.of(whole.store), path, None, progress, without=titles)
        rest = Generation(path, entry, access)
        with closing(rest.store):
            (path / entry.index_folder).mkdir(exist_ok=True)
            index(path, entry, rest.store, access, progress)
            Preparation(rest, []).finish(progress)
            yield Linker(rest, None, None)
