"""The few clauses that both engines have, and the interface that each engine gives them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

FACET_SIZE = 20
FACET_CANDIDATES = 2000
"""How many values each shard or segment counts for a facet."""


@dataclass(frozen=True)
class Phrase:
    """The words of `text`, analysed, next to each other in a text field. Scored by BM25."""

    field: str
    text: str
    weight: float = 1.0


@dataclass(frozen=True)
class Term:
    """One value of a keyword field, scored by its rarity."""

    field: str
    value: str
    weight: float = 1.0


@dataclass(frozen=True)
class AnyTerm:
    """Any of the values in a keyword field, at a fixed score."""

    field: str
    values: Sequence[str]
    score: float = 0.0


@dataclass(frozen=True)
class Prefix:
    """A value of a keyword field that starts so, at a fixed score."""

    field: str
    start: str
    score: float = 0.0


@dataclass(frozen=True)
class Numbered:
    """The documents up to a number, less some. It adds no score, and needs a layout that `changes`."""

    highest: int
    without: Sequence[int] = ()


@dataclass(frozen=True)
class Combined:
    """All of `must` and `at_least` of `should`; the scores of all that match add up.

    With no `must` and `at_least` 0, it matches every concept.
    """

    must: Sequence["Clause"] = ()
    should: Sequence["Clause"] = ()
    at_least: int = 0


@dataclass(frozen=True)
class Best:
    """Any of the options: the best one's score, plus a share of the others'."""

    options: Sequence["Clause"]
    share_of_others: float = 0.0


Clause = Phrase | Term | AnyTerm | Prefix | Numbered | Combined | Best


@dataclass(frozen=True)
class Request:
    clause: Clause
    limit: int
    offset: int = 0
    count: bool = False
    facet_fields: Sequence[str] = ()


@dataclass(frozen=True)
class Response:
    hits: list[tuple[int, float]]
    """Concept numbers with their scores: best first, then lowest number first."""
    total: int = 0
    """Set only when the request asks to count."""
    facets: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    """For each facet field its `FACET_SIZE` most frequent values."""


class Engine(Protocol):
    def search(self, requests: Sequence[Request]) -> list[Response]:
        """Answers every request in full, or raises `EngineError`."""
