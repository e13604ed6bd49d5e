"""One generation of a knowledge base, open for reading."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from kb.concept import Concept, ConceptDetails
from kb.errors import NotFoundError
from kb.folder import GenerationEntry
from kb.identifiers import WIKIDATA, WIKIDATA_ENTITY
from kb.search.engines import ClusterAccess, open_engine
from kb.store.reader import Store

if TYPE_CHECKING:
    from kb.search.searcher import Searcher

_MOST_NAMED = 8


class Generation:
    def __init__(self, path: Path, entry: GenerationEntry, access: ClusterAccess) -> None:
        self.path = path
        self.entry = entry
        self.store = Store(path)
        self.site = self.store.summary.site
        self.concept = lru_cache(maxsize=1 << 16)(self._concept)
        self._access = access

    @cached_property
    def searcher(self) -> "Searcher":
        """Opened on first use: showing and fast linking need no engine, so they outlive a dead cluster."""
        from kb.search.searcher import Searcher

        engine = open_engine(self.path, self.entry.cluster_index, self._access, self.site.language)
        return Searcher(self.store, engine, self.concept)

    def show(self, reference: str) -> ConceptDetails:
        """A concept by its id, a redirect, a former id, its QID or `scheme:identifier`."""
        store = self.store
        record = store.concept(self._find(reference.strip()))
        brief = self.concept(record.number)
        return ConceptDetails(
            brief.id,
            brief.title,
            brief.url,
            brief.types,
            brief.identifiers,
            key=record.key,
            description=record.description,
            has_page=record.has_page,
            all_types=store.types.labels(store.types.with_ancestors(record.types)),
            names=record.names,
            categories=record.categories,
            disambiguations=record.disambiguations,
            facts=record.facts,
            links_out=store.ids_linked_from(record.number),
            links_in=store.ids_linking_to(record.number),
            text=store.text_of(record),
        )

    def _concept(self, number: int) -> Concept:
        record = self.store.concept(number)
        labels = self.store.types.labels(record.types)
        return Concept(record.id, record.title, self.site.url(record.id), labels, record.identifiers)

    def _find(self, reference: str) -> int:
        title = " ".join(reference.replace("_", " ").split())
        if self.site.capitalises_titles:
            title = title[:1].upper() + title[1:]
        if page := self.store.disambiguation_page(title):
            senses = [number for sense in page.senses for number in self.store.numbers_titled(sense)]
            raise NotFoundError(f"{reference!r} has several senses{self._listed('. Name one: ', senses)}.")
        # Where several concepts share an identifier, the most linked one has the lowest number.
        if found := self.store.numbers_titled(title) or self._identified(reference):
            return min(found)
        near = self.searcher.named_like([title[:200]], frozenset())[0][:3]
        advice = self._listed(" Near it: ", [match.number for match in near]) or " Try search"
        raise NotFoundError(f"There is no concept {reference!r}.{advice}.")

    def _identified(self, reference: str) -> list[int]:
        scheme, colon, value = reference.removeprefix(WIKIDATA_ENTITY).partition(":")
        if not colon:
            return self.store.numbers_identified(scheme, WIKIDATA)
        scheme = self.store.properties.get(scheme.lower(), scheme.lower())
        # Some schemes' values carry their own prefix, as in DOID:8469.
        return self.store.numbers_identified(value.strip(), scheme) or self.store.numbers_identified(
            reference, scheme
        )

    def _listed(self, opening: str, numbers: list[int]) -> str:
        ids = [repr(self.concept(number).id) for number in dict.fromkeys(numbers)]
        more = f" and {len(ids) - _MOST_NAMED} more" if len(ids) > _MOST_NAMED else ""
        return opening + ", ".join(ids[:_MOST_NAMED]) + more if ids else ""
