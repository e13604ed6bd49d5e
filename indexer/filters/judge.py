"""Applies a profile's rules to what the facts say of a title."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from indexer.facts.profiles import Profile, Profiles
from indexer.filters.gazetteer import is_place
from indexer.filters.rules import Rules, type_keys
from kb.hierarchy import closure, distances
from kb.names import folded_words


class Removal(NamedTuple):
    filter: str
    reason: str


class Judge:
    def __init__(self, rules: Rules, profiles: Profiles) -> None:
        self._rules = rules
        self._profiles = profiles
        self._kept = _keys(rules.keep)
        self._groups = [
            (group, _keys(entries), only_individuals)
            for groups, only_individuals in ((rules.drop, False), (rules.drop_individuals, True))
            for group, entries in groups.items()
        ]
        self._ancestors = lru_cache(maxsize=1 << 14)(self._find_ancestors)

    def removal(self, title: str, is_common_noun: bool) -> Removal | None:
        """Why the title's types, or its lack of any, keep it out."""
        profile = self._profiles.of(title)
        if not profile.types:
            if self._rules.gazetteer and not is_common_noun and is_place(title):
                return Removal("gazetteer", "it has no type, and the gazetteer knows it as a place")
            return None
        kept = self._matches(profile.types, self._kept)
        found = sorted(self._dropping(profile, kept))
        groups = {group for _, _, group, _ in found}
        if found and not any(self._is_spared(title, profile, group, len(groups) == 1) for group in groups):
            # A country is an organisation too, so the group that the profile lists first is named.
            _, _, group, type_ = found[0]
            return Removal(group, f"its type {self._profiles.label(type_)!r} is among the {group} to drop")
        if self._rules.drop_other_types and not kept and not found:
            return Removal("other types", "it has none of the types to keep")
        return None

    def identifier(self, title: str) -> str | None:
        """One that lets a rare concept stay."""
        known = self._profiles.of(title).identifiers
        return next((f"{name}:{min(known[name])}" for name in self._rules.identifiers if name in known), None)

    def unknown_types(self, entries: Iterable[str], types: Iterable[str]) -> list[str]:
        """The entries that fit none of these types and none of their ancestors."""
        ancestry = closure(types, self._profiles.parents)
        known = {key.lower() for iri in ancestry for key in (iri, self._profiles.label(iri))}
        return [entry for entry in entries if known.isdisjoint(type_keys(entry))]

    def _dropping(self, profile: Profile, kept: dict[str, int]) -> Iterator[tuple[int, int, str, str]]:
        for place, (group, keys, only_individuals) in enumerate(self._groups):
            types = profile.instance_of if only_individuals else profile.types
            for type_, distance in self._matches(types, keys).items():
                # Wikidata's upper classes lead almost anywhere, so for an individual the nearest counts.
                if only_individuals:
                    is_overruled = any(other <= distance for other in kept.values())
                else:
                    is_overruled = any(type_ in closure([other], self._profiles.parents) for other in kept)
                if not is_overruled:
                    yield place, distance, group, type_

    def _is_spared(self, title: str, profile: Profile, group: str, is_only_group: bool) -> bool:
        if not (spared := self._rules.spare.get(group)):
            return False
        has_word = not {word.lower() for word in spared.words}.isdisjoint(folded_words(title))
        return has_word or (is_only_group and not profile.identifiers.keys().isdisjoint(spared.identifiers))

    def _matches(self, types: set[str], keys: set[str]) -> dict[str, int]:
        """Those of the types and their ancestors that `keys` name, with the steps that lead to each."""
        ancestors = self._ancestors(frozenset(types))
        return dict(ancestors[key] for key in keys if key in ancestors)

    def _find_ancestors(self, types: frozenset[str]) -> dict[str, tuple[str, int]]:
        nearest_last = reversed(distances(sorted(types), self._profiles.parents).items())
        return {
            key.lower(): (iri, steps)
            for iri, steps in nearest_last
            for key in (iri, self._profiles.label(iri))
        }


def _keys(entries: Iterable[str]) -> set[str]:
    return {key for entry in entries for key in type_keys(entry)}
