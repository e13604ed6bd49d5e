"""An open knowledge base: the Python API."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from os import PathLike
from pathlib import Path

import msgspec

from conceptary import settings
from kb.concept import ConceptDetails
from kb.folder import KBFolder
from kb.live import LiveKB
from kb.search.engines import ClusterAccess
from kb.search.query import Query, SearchResult


class Info(msgspec.Struct, frozen=True):
    wiki: str
    language: str
    sources: list[str]
    partial: bool
    generation: str
    created: datetime
    engine: str
    counts: dict[str, int]


class KnowledgeBase:
    """Safe to share between threads. Each call sees the generation that is current when it starts."""

    def __init__(self, folder: KBFolder, access: ClusterAccess) -> None:
        self._live = LiveKB(folder, access)

    def search(
        self,
        text: str = "",
        *,
        types: str | Sequence[str] = (),
        categories: str | Sequence[str] = (),
        category_depth: int = 0,
        where: str | Sequence[str] = (),
        weights: Mapping[str, float] | None = None,
        prefix: bool = False,
        fuzzy: bool = True,
        facets: bool = False,
        limit: int = 10,
        offset: int = 0,
    ) -> SearchResult:
        """Concepts that match `text`, have one of `types`, are in one of `categories` and meet all `where`."""
        query = Query(
            text=text,
            types=as_list(types),
            categories=as_list(categories),
            category_depth=category_depth,
            where=as_list(where),
            weights=weights or {},
            prefix=prefix,
            fuzzy=fuzzy,
            facets=facets,
            limit=limit,
            offset=offset,
        )
        return self._live.generation().searcher.search(query)

    def show(self, concept: str) -> ConceptDetails:
        """A concept by its id, a redirect, its QID or an identifier such as `mesh:D007251`."""
        return self._live.generation().show(concept)

    def info(self) -> Info:
        generation = self._live.generation()
        summary, entry = generation.store.summary, generation.entry
        return Info(
            summary.site.name,
            summary.site.language,
            summary.sources,
            summary.partial,
            entry.name,
            entry.created,
            ", ".join(entry.cluster_index.nodes) if entry.cluster_index else "embedded",
            summary.counts,
        )


def open_kb(path: str | PathLike[str], *, elasticsearch: str | Sequence[str] = ()) -> KnowledgeBase:
    """Opens the knowledge base at `path`. `elasticsearch` says where its cluster is now, if it has moved."""
    return KnowledgeBase(KBFolder(Path(path)), settings.cluster_access(as_list(elasticsearch)))


def as_list(values: str | Iterable[str]) -> list[str]:
    """A lone string is one value, not a sequence of letters."""
    return [values] if isinstance(values, str) else list(values)
