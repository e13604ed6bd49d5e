"""The type hierarchy and the category graph, with how many concepts each part holds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

import msgspec

from kb.errors import InputError, NotFoundError
from kb.generation import Generation
from kb.hierarchy import closure
from kb.search.query import Query
from kb.suggestions import did_you_mean

_DOMINANT_SHARE = 0.8
_BROAD_TYPES_COUNTED = 60


class Branch(msgspec.Struct, frozen=True):
    """A type or a category."""

    id: str
    label: str
    concepts: int
    children: int


class Listing(msgspec.Struct, frozen=True):
    total: int
    items: list[Branch]


class Node(msgspec.Struct, frozen=True):
    id: str
    label: str
    concepts: int
    parents: list[Branch]
    children: Listing


class Catalogue:
    """The search index does the counting, and only of what is listed, so size does not matter."""

    def __init__(self, generation: Generation) -> None:
        self._generation = generation
        self._store = generation.store
        self._types = generation.store.types
        self._type_branch = lru_cache(maxsize=1 << 14)(self._count_type)
        self._category_branch = lru_cache(maxsize=1 << 14)(self._count_category)

    def types(self, holding: str, limit: int, offset: int) -> Listing:
        """The roots, or all types whose label holds these words."""
        iris = self.types_holding(holding) if holding.strip() else self._subtypes[None]
        return _largest_first(_listing(iris, self._type_branch, limit, offset))

    def types_holding(self, words: str) -> list[str]:
        return _holding(words, (type_.iri for type_ in self._types), self._types.label)

    def type(self, name: str, limit: int, offset: int) -> Node:
        try:
            iri = min(self._types.resolve([name]))
        except InputError as error:
            raise NotFoundError(str(error)) from None
        own = self._type_branch(iri)
        children = _largest_first(_listing(self._subtypes.get(iri, []), self._type_branch, limit, offset))
        return Node(iri, own.label, own.concepts, [*map(self._type_branch, self._parents[iri])], children)

    def largest_types(self) -> list[Branch]:
        counted = map(self._type_branch, list(self.broad_types)[:_BROAD_TYPES_COUNTED])
        return sorted((branch for branch in counted if branch.concepts), key=lambda one: -one.concepts)

    @cached_property
    def broad_types(self) -> dict[str, int]:
        """The types that sort concepts into a few kinds, each with its rank by number of subtypes.

        They are the roots, but one that covers nearly all, as "entity" does, gives way to its subtypes.
        """
        sizes = {iri: self._size(iri) for iri in self._subtypes[None]}
        split: set[str] = set()
        while sizes:
            largest = max(sizes, key=sizes.__getitem__)
            below = [iri for iri in self._subtypes.get(largest, []) if iri not in split]
            if not below or sizes[largest] <= _DOMINANT_SHARE * sum(sizes.values()):
                break
            split.add(largest)
            sizes |= {iri: self._size(iri) for iri in below}
            del sizes[largest]
        return {iri: rank for rank, iri in enumerate(sorted(sizes, key=lambda iri: -sizes[iri]))}

    def kind_of(self, type_iris: Sequence[str]) -> str | None:
        """The nearest broad type above these."""
        above = (iri for iri in self._types.with_ancestors(type_iris) if iri in self.broad_types)
        return next(above, type_iris[0] if type_iris else None)

    def type_path(self, iri: str) -> list[str]:
        """From a root down to this type, by first parents."""
        return closure([iri], lambda below: self._parents[below][:1])[::-1]

    def categories(self, holding: str, limit: int, offset: int) -> Listing:
        titles = _holding(holding, self._categories, str) if holding.strip() else self._categories
        return _listing(titles, self._category_branch, limit, offset)

    def category(self, name: str, limit: int, offset: int) -> Node:
        title = name.replace("_", " ").strip().removeprefix("Category:")
        if not (found := self._store.categories_titled(title)):
            advice = did_you_mean(title[:200], self._categories) or " Browse the categories to find one."
            raise NotFoundError(f"There is no category {name!r}.{advice}")
        title = title if title in found else found[0]
        parents = [*map(self._category_branch, self._store.parent_categories(title))]
        children = _listing(self._store.subcategories(title), self._category_branch, limit, offset)
        return Node(title, title, self._category_branch(title).concepts, parents, _largest_first(children))

    @cached_property
    def _parents(self) -> dict[str, list[str]]:
        return {type_.iri: type_.parents for type_ in self._types}

    @cached_property
    def _subtypes(self) -> dict[str | None, list[str]]:
        """None stands above the roots."""
        below: dict[str | None, list[str]] = defaultdict(list, {None: []})
        for type_ in sorted(self._types, key=lambda type_: type_.label.lower()):
            parents: Sequence[str | None] = type_.parents
            for parent in parents or [None]:
                below[parent].append(type_.iri)
        return dict(below)

    @cached_property
    def _categories(self) -> list[str]:
        return self._store.categories_by_breadth()

    def _size(self, iri: str) -> int:
        return len(closure([iri], lambda above: self._subtypes.get(above, [])))

    def _count_type(self, iri: str) -> Branch:
        concepts = self._generation.searcher.search(Query(types=[iri], limit=0)).total
        return Branch(iri, self._types.label(iri), concepts, len(self._subtypes.get(iri, [])))

    def _count_category(self, title: str) -> Branch:
        concepts = self._generation.searcher.search(Query(categories=[title], limit=0)).total
        return Branch(title, title, concepts, len(self._store.subcategories(title)))


def _holding(words: str, ids: Iterable[str], label: Callable[[str], str]) -> list[str]:
    """Labels that start with the words come first, and then the shorter."""
    sought = words.strip().casefold()
    found = ((text, id_) for id_ in ids if sought in (text := label(id_).casefold()))
    return [
        id_ for _, id_ in sorted(found, key=lambda one: (not one[0].startswith(sought), len(one[0]), one))
    ]


def _listing(ids: Sequence[str], branch: Callable[[str], Branch], limit: int, offset: int) -> Listing:
    return Listing(len(ids), [branch(id_) for id_ in ids[offset : offset + limit]])


def _largest_first(listing: Listing) -> Listing:
    """Only a whole list can be put in that order, because the rest was not counted."""
    if len(listing.items) < listing.total:
        return listing
    return Listing(listing.total, sorted(listing.items, key=lambda branch: -branch.concepts))
