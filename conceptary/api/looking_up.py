"""The methods that read a knowledge base."""

from collections.abc import Mapping
from datetime import datetime

import msgspec

from conceptary.api.base import OpenKB, Strings, as_list
from kb.concept import ConceptDetails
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
    vocabularies: list[str]
    tags: list[str]
    """The tags of this generation."""
    seeds: list[str]
    profile: str
    removed: dict[str, int]
    """How many titles each filter took out."""
    notes: list[str]
    """What a budget or a lack of types left undone."""


class LookingUp(OpenKB):
    def search(
        self,
        text: str = "",
        *,
        types: Strings = (),
        categories: Strings = (),
        category_depth: int = 0,
        where: Strings = (),
        weights: Mapping[str, float] | None = None,
        prefix: bool = False,
        fuzzy: bool = True,
        facets: bool = False,
        limit: int = 10,
        offset: int = 0,
    ) -> SearchResult:
        """Concepts that match `text`, one of `types`, one of `categories` and all of `where`."""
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
            list(entry.vocabularies),
            [tag for tag, tagged in self._live.folder.manifest().tags.items() if tagged.name == entry.name],
            summary.seeds,
            summary.profile,
            summary.removed,
            summary.notes,
        )
