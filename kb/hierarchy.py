"""Types, and walks over hierarchies that may have cycles."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import msgspec

from kb.errors import InputError
from kb.identifiers import local_name
from kb.names import name_key
from kb.suggestions import did_you_mean


def closure(
    start: Iterable[str], neighbours: Callable[[str], Iterable[str]], depth: int | None = None
) -> list[str]:
    """`start` and all that it reaches in `depth` steps, nearest first."""
    return list(distances(start, neighbours, depth))


def distances(
    start: Iterable[str], neighbours: Callable[[str], Iterable[str]], depth: int | None = None
) -> dict[str, int]:
    """The closure, with the fewest steps to each node."""
    steps = dict.fromkeys(start, 0)
    reached = list(steps)
    for node in reached:
        if steps[node] == depth:
            break
        for neighbour in neighbours(node):
            if neighbour not in steps:
                steps[neighbour] = steps[node] + 1
                reached.append(neighbour)
    return steps


class Type(msgspec.Struct, frozen=True):
    iri: str
    label: str
    parents: list[str]


class TypeHierarchy:
    def __init__(self, types: Iterable[Type]) -> None:
        self._types = {type_.iri: type_ for type_ in types}

    def __len__(self) -> int:
        return len(self._types)

    def __iter__(self) -> Iterator[Type]:
        return iter(self._types.values())

    def label(self, iri: str) -> str:
        return self._types[iri].label

    def labels(self, iris: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(map(self.label, iris)))

    def with_ancestors(self, iris: Iterable[str]) -> list[str]:
        return closure(iris, lambda iri: self._types[iri].parents)

    def roots(self, iris: Iterable[str]) -> list[str]:
        return [iri for iri in self.with_ancestors(iris) if not self._types[iri].parents]

    def resolve(self, names: Iterable[str]) -> frozenset[str]:
        """The IRIs of the types given by label, QID or IRI. Types that share a label all count."""
        return frozenset(iri for name in names for iri in self._named(name.strip()))

    def _named(self, name: str) -> list[str]:
        if name in self._types:
            return [name]
        by_label, by_id = self._lookup
        found = by_label.get(name_key(name.lower())) or by_id.get(local_name(name).lower())
        if found:
            return found
        if not self._types:
            raise InputError(f"Unknown type {name!r}: this knowledge base has no types. Build with --facts.")
        roots = sorted({type_.label for type_ in self._types.values() if not type_.parents})
        advice = did_you_mean(name, self.labels(self._types)) or f" Try one such as {', '.join(roots[:12])}."
        raise InputError(f"Unknown type {name!r}.{advice}")

    @cached_property
    def _lookup(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        by_label, by_id = defaultdict(list), defaultdict(list)
        for iri, type_ in self._types.items():
            by_label[name_key(type_.label.lower())].append(iri)
            by_id[local_name(iri).lower()].append(iri)
        return by_label, by_id
