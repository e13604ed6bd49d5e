"""Reads the stored triples as what they say about a title."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from indexer.facts import metaclasses, vocabulary
from kb.concept import Fact
from kb.hierarchy import Type, closure
from kb.identifiers import SCHEME_OF_WIKIDATA_PROPERTY, WIKIDATA, WIKIDATA_ENTITY, local_name
from kb.store.reader import Store


@dataclass
class Profile:
    types: set[str] = field(default_factory=set)
    instance_of: set[str] = field(default_factory=set)
    """Those of `types` that it is one of, and not a kind of."""
    names: set[str] = field(default_factory=set)
    identifiers: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    facts: set[Fact] = field(default_factory=set)
    description: str = ""

    def __bool__(self) -> bool:
        return bool(self.types or self.names or self.identifiers or self.facts or self.description)

    def contradicts(self, other: "Profile") -> bool:
        """Whether the two have different identifiers in one scheme, and so are different things."""
        return any(
            values.isdisjoint(other.identifiers[scheme])
            for scheme, values in self.identifiers.items()
            if scheme in other.identifiers
        )

    def absorb(self, other: "Profile") -> None:
        self.types |= other.types
        self.instance_of |= other.instance_of
        self.names |= other.names
        self.facts |= other.facts
        self.description = self.description or other.description
        for scheme, values in other.identifiers.items():
            self.identifiers[scheme] |= values


class Profiles:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._subjects = store.titles_with_triples(vocabulary.PAGE)
        self._triples_about = lru_cache(maxsize=1 << 16)(store.triples_about)
        self._same_things = lru_cache(maxsize=1 << 16)(self._find_same_things)
        self.label = lru_cache(maxsize=1 << 16)(self._find_label)
        self.parents = lru_cache(maxsize=1 << 16)(self._find_parents)
        self.properties = {"disambiguation": "disambiguation", "qid": WIKIDATA, WIKIDATA: WIKIDATA}
        """The property that each lower-cased name or IRI stands for, of those read so far."""
        for property_, scheme in SCHEME_OF_WIKIDATA_PROPERTY.items():
            self.properties |= {property_.lower(): scheme, scheme: scheme}

    def knows(self, title: str) -> bool:
        return title in self._subjects and bool(self.of(title))

    def of(self, title: str) -> Profile:
        profile = Profile()
        if title not in self._subjects:
            return profile
        descriptions, predicates = [], set()
        for node in closure([vocabulary.PAGE + title], self._same_things, depth=2):
            if node.startswith(WIKIDATA_ENTITY):
                profile.identifiers[WIKIDATA].add(local_name(node))
            for _, predicate, value, is_literal in self._triples_about(node):
                predicates.add(predicate)
                if predicate in vocabulary.TYPE:
                    if value not in vocabulary.EMPTY_TYPES:
                        profile.types.add(value)
                        if predicate in vocabulary.INSTANCE:
                            profile.instance_of.add(value)
                elif predicate in vocabulary.NAMES and is_literal:
                    profile.names.add(value)
                elif predicate in vocabulary.DESCRIPTIONS:
                    descriptions.append((vocabulary.DESCRIPTIONS.index(predicate), value))
                elif predicate in vocabulary.IDENTIFIERS and is_literal:
                    profile.identifiers[self._property(predicate)].add(value)
                elif predicate not in vocabulary.SAME_THING:
                    profile.facts.add(self._fact(predicate, value, is_literal))
        profile.description = min(descriptions)[1] if descriptions else ""
        if WIKIDATA in profile.identifiers:
            profile.types |= metaclasses.implied_types(
                {*closure(profile.instance_of, self.parents)}, predicates
            )
        return profile

    def hierarchy(self, types: Iterable[str]) -> list[Type]:
        """These types and all their ancestors."""
        return [Type(iri, self.label(iri), self.parents(iri)) for iri in sorted(closure(types, self.parents))]

    def _find_same_things(self, node: str) -> list[str]:
        same = [
            triple.object
            for triple in self._triples_about(node)
            if triple.predicate in vocabulary.SAME_THING and not triple.is_literal
        ]
        same += self._store.subjects_with(node, vocabulary.SAME_THING)
        # Two pages stay two concepts, and each keeps its own facts, even when they share an item.
        return [other for other in same if not other.startswith(vocabulary.PAGE)]

    def _find_parents(self, iri: str) -> list[str]:
        return [
            triple.object
            for triple in self._triples_about(iri)
            if triple.predicate in vocabulary.SUBCLASS and triple.object not in vocabulary.EMPTY_TYPES
        ]

    def _fact(self, predicate: str, value: str, is_literal: bool) -> Fact:
        if is_literal:
            return Fact(self._property(predicate), value)
        if value.startswith(vocabulary.PAGE):
            return Fact(self._property(predicate), value.removeprefix(vocabulary.PAGE))
        return Fact(self._property(predicate), self.label(value), value.removeprefix(WIKIDATA_ENTITY))

    def _property(self, predicate: str) -> str:
        if predicate.lower() not in self.properties:
            # Wikidata labels a property as an entity, not as a predicate.
            name = vocabulary.IDENTIFIERS.get(predicate) or self.label(
                predicate.replace(vocabulary.WDT, WIKIDATA_ENTITY)
            )
            for alias in (predicate, local_name(predicate), name):
                self.properties.setdefault(alias.lower(), name)
        return self.properties[predicate.lower()]

    def _find_label(self, node: str) -> str:
        if node.startswith(vocabulary.PAGE):
            return node.removeprefix(vocabulary.PAGE)
        labels = [
            (vocabulary.LABELS.index(triple.predicate), triple.object)
            for triple in self._triples_about(node)
            if triple.predicate in vocabulary.LABELS
        ]
        if labels:
            return min(labels)[1]
        same = self._store.subjects_with(node, vocabulary.SAME_THING)
        titles = [other.removeprefix(vocabulary.PAGE) for other in same if other.startswith(vocabulary.PAGE)]
        return min(titles, default=metaclasses.LABELS.get(node) or local_name(node))
