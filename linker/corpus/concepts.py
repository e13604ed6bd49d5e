"""What a corpus's stable keys mean in one generation."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from kb.concept import Concept
from kb.generation import Generation
from kb.search.query import FacetCount
from linker.corpus.terms import Entry, Kind, term


class CorpusConcepts:
    """Several keys may lead to one concept, after a merger, and a key to none, after a deletion."""

    def __init__(self, generation: Generation, keys: Iterable[str]) -> None:
        self._generation = generation
        self._numbers = {key: n for key in keys if (n := generation.store.number_of_key(key)) is not None}
        self._keys: dict[int, list[str]] = defaultdict(list)
        for key, number in self._numbers.items():
            self._keys[number].append(key)

    def concept(self, key: str) -> Concept | None:
        return self._generation.concept(self._numbers[key]) if key in self._numbers else None

    def keys_of(self, reference: str) -> list[str]:
        return self._keys.get(self._generation.find(reference), [])

    def keys_of_types(self, types: Iterable[str]) -> list[str]:
        iris = self._generation.store.types.resolve(types)
        return sorted({key for iri in iris for key in self._keys_by_type.get(iri, ())})

    def most_mentioned(self, entry: Entry, limit: int) -> list[Concept]:
        numbers = dict.fromkeys(
            self._numbers[key] for key, _ in entry.concept_counts() if key in self._numbers
        )
        return [self._generation.concept(number) for number in list(numbers)[:limit]]

    def keys_sharing(self, values: Iterable[str]) -> dict[int, list[str]]:
        """For the engine's facet values: each one's concept, with all the keys that lead to it."""
        numbers = (self._numbers[key] for value in values if (key := self._key_of_value.get(value)))
        return {number: self._keys[number] for number in numbers}

    def facet(self, number: int, count: int) -> FacetCount:
        concept = self._generation.concept(number)
        return FacetCount(concept.id, concept.title, count)

    @cached_property
    def _key_of_value(self) -> dict[str, str]:
        return {str(term(Kind.MENTIONED, key)): key for key in self._numbers}

    @cached_property
    def _keys_by_type(self) -> dict[str, list[str]]:
        store = self._generation.store
        found: dict[str, list[str]] = defaultdict(list)
        for number, keys in self._keys.items():
            for iri in store.types.with_ancestors(store.concept(number).types):
                found[iri] += keys
        return found
