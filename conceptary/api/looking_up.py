"""The methods that read a knowledge base."""

from collections.abc import Mapping

from conceptary.api.base import OpenKB, Strings, as_list
from kb.concept import ConceptDetails
from kb.info import Info
from kb.search.query import Query, SearchResult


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
        """A concept by its id, a redirect, its page's URL or an identifier such as `mesh:D007251`."""
        return self._live.generation().show(concept)

    def info(self) -> Info:
        return Info.of(self._live.generation(), self._live.folder.manifest())
