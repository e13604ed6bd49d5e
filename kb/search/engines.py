"""Chooses a generation's engine. A cluster's clients are slow to import, so they load only when used."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from kb.search.clauses import Engine
from kb.search.document import CONCEPT_LAYOUT, IndexDocument, Layout


@dataclass(frozen=True)
class ClusterSettings:
    nodes: tuple[str, ...]
    """URLs without credentials."""
    ca_certs: Path | None = None
    api_key: str | None = field(default=None, repr=False)
    username: str = "elastic"
    password: str | None = field(default=None, repr=False)
    shards: int = 1
    replicas: int = 0
    timeout: float = 30.0


class ClusterIndex(msgspec.Struct, frozen=True):
    """Where a generation's index was put."""

    nodes: list[str]
    name: str

    def __post_init__(self) -> None:
        # A folder from someone else must not be able to aim a query or a deletion at another index.
        if not re.fullmatch(r"conceptary-[0-9a-f]{32}-[0-9]+-[0-9a-f]{8}", self.name):
            raise ValueError(f"{self.name!r} is no name of a Conceptary index")


ClusterAccess = Callable[[list[str]], ClusterSettings]
"""Gives the settings with which to reach the cluster that was recorded at these nodes."""


def open_engine(generation: Path, index: ClusterIndex | None, access: ClusterAccess, language: str) -> Engine:
    if index:
        from kb.search.cluster import ClusterEngine

        return ClusterEngine(access(index.nodes), index.name)
    from kb.search.embedded import EmbeddedEngine

    return EmbeddedEngine(generation, language)


def load_index(
    generation: Path,
    index: ClusterIndex | None,
    access: ClusterAccess,
    language: str,
    documents: Iterable[IndexDocument],
    layout: Layout = CONCEPT_LAYOUT,
) -> None:
    if index:
        from kb.search import cluster_loading

        cluster_loading.load(access(index.nodes), index.name, language, documents, layout)
    else:
        from kb.search import embedded

        embedded.load(generation, language, documents, layout)


def change_index(
    home: Path,
    index: ClusterIndex | None,
    access: ClusterAccess,
    language: str,
    layout: Layout,
    added: Iterable[IndexDocument] = (),
    removed: Sequence[int] = (),
) -> None:
    if index:
        from kb.search import cluster_loading

        cluster_loading.change(access(index.nodes), index.name, added, removed, layout)
    else:
        from kb.search import embedded

        embedded.change(home, language, added, removed)


def check_cluster(settings: ClusterSettings) -> None:
    from kb.search.cluster_client import ClusterClient

    ClusterClient(settings).close()


def drop_cluster_index(index: ClusterIndex, access: ClusterAccess) -> None:
    from kb.search import cluster_loading

    settings = access(index.nodes)
    if not cluster_loading.drop(settings, index.name) and set(settings.nodes).isdisjoint(index.nodes):
        # The user has changed clusters. The old one was not named, so it gets no credentials.
        cluster_loading.drop(ClusterSettings(tuple(index.nodes), settings.ca_certs), index.name)
