"""Turns a vocabulary's parents and type labels into types."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from urllib.parse import quote

from indexer.vocabulary.term import Term, term_key
from kb.concept import TERM_KEY
from kb.hierarchy import Type
from kb.names import name_key

_TERM_TYPE, _LABEL_TYPE = "urn:conceptary:term:", "urn:conceptary:type:"


def _label_key(label: str) -> str:
    return name_key(label.lower().rstrip("."))


class Taxonomy:
    """Every term with children is a type. Making one adds them to `types`."""

    def __init__(self, name: str, terms: Sequence[Term], keys: Sequence[str], types: dict[str, Type]) -> None:
        self._name = name
        self._terms = terms
        self._keys = keys
        self._types = types
        self._places = {key: place for place, key in enumerate(keys)}
        self._known_labels = defaultdict(list)
        for known in types.values():
            self._known_labels[_label_key(known.label)].append(known.iri)
        self._parents = {given: self._find(given) for term in terms for given in term.parents}
        self.unknown_parents = [given for given, places in self._parents.items() if not places]
        self._with_children = {place for places in self._parents.values() for place in places}
        for place in sorted(self._with_children):
            term = terms[place]
            above = self.types_above(place)
            # A root such as "Diseases" is the wiki's type of that name, so that its QID finds these too.
            self._add(self._iri(keys[place]), term.name, above or self._known(term.name))

    def parents(self, place: int) -> list[tuple[int, str]]:
        """The place and name of each."""
        places = (parent for given in self._terms[place].parents for parent in self._parents[given])
        return [(parent, self._terms[parent].name) for parent in places if parent != place]

    def own_types(self, place: int) -> list[str]:
        return [self._iri(self._keys[place])] if place in self._with_children else []

    def types_above(self, place: int) -> list[str]:
        term = self._terms[place]
        iris = [iri for label in term.types for iri in self._known(label) or [self._labelled(label)]]
        for given in term.parents:
            if parents := self._parents[given]:
                iris += [self._iri(self._keys[parent]) for parent in parents if parent != place]
            elif (iri := self._iri(term_key(self._name, given))) in self._types:
                iris.append(iri)
            else:
                iris += self._known(given) or [self._add(iri, given, [])]
        return iris

    def _find(self, given: str) -> list[int]:
        if (place := self._places.get(term_key(self._name, given))) is not None:
            return [place]
        if named := self._places_by_name.get(given.casefold()):
            return named
        # People also separate ids with commas or semicolons.
        parts = [part.strip() for part in given.replace(";", ",").split(",") if part.strip()]
        found = [self._find(part) for part in parts] if parts != [given] else []
        return [place for places in found for place in places] if all(found) else []

    @cached_property
    def _places_by_name(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, term in enumerate(self._terms):
            for text in {term.name.casefold(), term.id.casefold()}:
                places[text].append(place)
        return places

    def _known(self, label: str) -> list[str]:
        return self._known_labels.get(_label_key(label), [])

    def _labelled(self, label: str) -> str:
        return self._add(_LABEL_TYPE + quote(_label_key(label)), label, [])

    def _iri(self, key: str) -> str:
        return _TERM_TYPE + quote(key.removeprefix(TERM_KEY), safe=":/")

    def _add(self, iri: str, label: str, parents: list[str]) -> str:
        known = self._types.get(iri)
        if not known or parents:
            before = known.parents if known else []
            self._types[iri] = Type(iri, label, [*dict.fromkeys(p for p in before + parents if p != iri)])
        return iri
