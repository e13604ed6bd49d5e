"""One generation of a knowledge base, open for reading."""

from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from kb.concept import Concept, ConceptDetails
from kb.errors import LimitError, NotFoundError
from kb.identifiers import WIKIDATA, WIKIDATA_ENTITY
from kb.manifest import GenerationEntry
from kb.search.engines import ClusterAccess, open_engine
from kb.search.query import Query, check_is_text
from kb.store.reader import Store

if TYPE_CHECKING:
    from kb.search.searcher import Searcher
    from kb.vectors import Vectorizer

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

        home = self.path / self.entry.index_folder
        engine = open_engine(home, self.entry.cluster_index, self._access, self.site.language)
        return Searcher(self.store, engine, self.concept)

    @cached_property
    def vectorizer(self) -> "Vectorizer":
        from kb.vectors import Vectorizer

        return Vectorizer(self.store, self.searcher.engine)

    def show(self, reference: str) -> ConceptDetails:
        """A concept by its id, a redirect, a former id, its page's URL, its QID or another identifier."""
        store = self.store
        record = store.concept(self.find(reference))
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
            reason=record.reason or "it is a term of a vocabulary",
        )

    def _concept(self, number: int) -> Concept:
        record = self.store.concept(number)
        types = [iri for iri in record.types if iri not in record.own_types] or record.types
        url = self.site.url(record.id) if record.in_wiki else None
        return Concept(record.id, record.title, url, self.store.types.labels(types), record.identifiers)

    def find(self, reference: str, *, bare_identifiers: bool = True) -> int:
        """The number of the concept that `show` would show."""
        check_is_text(reference, "The concept's name")
        reference = reference.strip()
        if page_title := self.site.title_at(reference):
            # The page "G20" is not the ICD-10 code.
            reference, bare_identifiers = page_title, False
        if (number := self.store.number_of_id(reference)) is not None:
            return number
        title = " ".join(reference.replace("_", " ").split())
        if self.site.capitalises_titles:
            title = title[:1].upper() + title[1:]
        if page := self.store.disambiguation_page(title):
            senses = [number for sense in page.senses for number in self.store.numbers_titled(sense)]
            raise NotFoundError(f"{reference!r} has several senses{self._listed('. Name one: ', senses)}.")
        # Where several concepts share an identifier, the most linked one has the lowest number.
        store = self.store
        if (
            found := store.numbers_titled(title)
            or store.numbers_of_term(reference)
            or self._identified(reference)
        ):
            return min(found)
        near = [match.number for match in self.searcher.named_like([title[:200]], frozenset())[0]]
        # A vocabulary's concept has a code for its id, so its name is no title.
        named = [number for number in near if self.concept(number).title.casefold() == reference.casefold()]
        if len(named) == 1:
            return named[0]
        if not named and bare_identifiers and (schemes := store.schemes_having(reference)):
            if len(schemes) > 1:
                choices = ", ".join(f"{scheme}:{reference}" for scheme in schemes)
                raise NotFoundError(f"Several schemes have {reference!r}. Name one: {choices}.")
            return min(store.numbers_identified(reference, schemes[0]))
        if not named and (reason := store.why_left_out(title)):
            raise NotFoundError(f"{reference!r} is no concept here: {reason}.")
        offered = named or [*dict.fromkeys([*self._respelt(title), *near])][:3]
        advice = self._listed(" Near it: ", offered) or " Try search, or an identifier as in mesh:D007251"
        raise NotFoundError(f"There is no concept {reference!r}.{advice}.")

    def _respelt(self, title: str) -> list[int]:
        """The best hit for a title with a typo. Trigrams alone rank it below its many longer relatives."""
        with suppress(LimitError):
            result = self.searcher.search(Query(text=title, limit=1))
            if result.did_you_mean:
                return [self.find(hit.concept.id) for hit in result.hits]
        return []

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
