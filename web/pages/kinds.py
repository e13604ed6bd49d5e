"""The broad types by which the pages colour and filter concepts."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.concept import Concept
from web.service import catalogue, generation, record_of

_COLOURS = 12
"""The style sheet has the classes c0 to c11."""
_TYPES_OFFERED = 40


class Kind(NamedTuple):
    """The broad type by which a concept is coloured."""

    label: str
    colour: int | None

    @property
    def style(self) -> str:
        return "plain" if self.colour is None else f"c{self.colour}"


def kind_of(concept: Concept) -> Kind:
    return kind_of_type(*record_of(concept).types)


def kind_of_type(*iris: str) -> Kind:
    if not (iri := catalogue().kind_of(iris)):
        return Kind("no type", None)
    rank = catalogue().broad_types.get(iri)
    return Kind(generation().store.types.label(iri), None if rank is None else rank % _COLOURS)


def told_apart(kinds: Sequence[Kind]) -> dict[Kind, Kind]:
    """There may be more kinds than colours. Within one result, two share a colour only when all are used."""
    free = [colour for colour in range(_COLOURS) if all(kind.colour != colour for kind in kinds)]
    taken, distinct = set(), {}
    for kind in kinds:
        clashes = kind.colour is not None and kind.colour in taken
        distinct[kind] = kind._replace(colour=free.pop(0)) if clashes and free else kind
        taken.add(kind.colour)
    return distinct


def offered_types() -> list[str]:
    """The labels that a field for a type suggests."""
    return sorted(map(generation().store.types.label, list(catalogue().broad_types)[:_TYPES_OFFERED]))
