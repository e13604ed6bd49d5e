"""What changed between two generations."""

import msgspec

from kb.concept import ConceptRecord
from kb.store.reader import Store


class Move(msgspec.Struct, frozen=True):
    old: str
    new: str


class Change(msgspec.Struct, frozen=True):
    id: str
    parts: list[str]
    """Of title, description, text, names, types, identifiers, facts, categories and links."""


class Difference(msgspec.Struct, frozen=True):
    """Concepts by their ids, the most linked first."""

    added: list[str]
    removed: list[str]
    moved: list[Move]
    """Those with a new id, and those that another concept has taken in."""
    changed: list[Change]

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.moved or self.changed)


def difference(old: Store, new: Store) -> Difference:
    """Concepts are matched by their stable keys. A mere change in link counts is no change."""
    found = Difference([], [], [], [])
    new_numbers = [new.number_of_key(record.key) for record in old.concepts()]
    links_before, links_now = _links(old), _links(new)
    for before in old.concepts():
        if (number := new_numbers[before.number]) is None:
            found.removed.append(before.id)
            continue
        now = new.concept(number)
        if now.id != before.id:
            found.moved.append(Move(before.id, now.id))
        if now.key != before.key:
            continue
        parts_before, parts_now = _parts(before, old), _parts(now, new)
        parts = [part for part, value in parts_now.items() if value != parts_before[part]]
        if {new_numbers[target] for target in links_before.get(before.number, ())} != set(
            links_now.get(number, ())
        ):
            parts.append("links")
        if parts:
            found.changed.append(Change(now.id, parts))
    continued = set(new_numbers)
    found.added.extend(record.id for record in new.concepts() if record.number not in continued)
    return found


def _parts(record: ConceptRecord, store: Store) -> dict[str, object]:
    return {
        # A page's title is its id, whose change is a move.
        "title": None if record.in_wiki else record.title,
        "description": record.description,
        "text": store.text_of(record),
        "names": {name.text for name in record.names},
        "types": set(store.types.with_ancestors(record.types)),
        "identifiers": record.identifiers,
        "facts": record.facts,
        "categories": set(record.categories),
    }


def _links(store: Store) -> dict[int, list[int]]:
    targets: dict[int, list[int]] = {}
    for source, target in store.links():
        targets.setdefault(source, []).append(target)
    return targets
