"""What a corpus search asks for, and what it returns."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import msgspec

from kb.concept import Concept
from kb.errors import LimitError
from kb.search.query import FacetCount, Query, check_is_text

DEFAULT_CORPUS = "default"
MAX_QUERY_CHARACTERS = 100_000


class RetrievalMethod(StrEnum):
    DEFAULT = "default"
    WORDS = "words"
    """BM25."""
    FEEDBACK = "feedback"
    """BM25 with relevance feedback."""
    CONCEPTS = "concepts"
    """The published design: words and concepts as equals, with feedback over both."""
    NO_CONCEPTS = "no-concepts"
    """The default without its concepts, to show what they add."""


class CorpusQuery(msgspec.Struct, frozen=True, kw_only=True):
    text: str = ""
    """A part in double quotes must stand in a hit as it is."""
    concepts: Sequence[str] = ()
    """A hit mentions all of these."""
    types: Sequence[str] = ()
    """A hit mentions a concept with one of these types, or a subtype."""
    method: RetrievalMethod = RetrievalMethod.DEFAULT
    facets: bool = False
    limit: int = 10
    offset: int = 0

    def __post_init__(self) -> None:
        if len(self.text) > MAX_QUERY_CHARACTERS:
            raise LimitError(f"A query may have {MAX_QUERY_CHARACTERS:,} characters at most. Shorten it.")
        # Paging and constraints have the limits of a concept search.
        Query(types=[*self.types, *self.concepts], limit=self.limit, offset=self.offset)
        check_is_text(self.text)


class CorpusHit(msgspec.Struct, frozen=True):
    id: str
    score: float
    title: str
    snippet: str
    highlights: list[tuple[int, int]]
    """Where the snippet has the query's words and concepts."""
    related: bool
    """It has none of those, and was found by its likeness to the best hits."""
    concepts: list[Concept]
    """The most mentioned first."""
    metadata: dict[str, Any]


class CorpusResult(msgspec.Struct, frozen=True):
    total: int
    hits: list[CorpusHit]
    concepts: list[Concept]
    """What the query's text was linked to."""
    facets: list[FacetCount] | None = None
    """The concepts that most of the hits mention, the related ones aside."""


class CorpusMention(msgspec.Struct, frozen=True):
    start: int
    end: int
    concept: Concept


class CorpusDocument(msgspec.Struct, frozen=True):
    id: str
    title: str
    text: str
    mentions: list[CorpusMention]
    metadata: dict[str, Any]


class CorpusSummary(msgspec.Struct, frozen=True):
    name: str
    documents: int
    concepts: int
    engine: str


class CorpusChange(msgspec.Struct, frozen=True):
    corpus: str
    added: int
    replaced: int
    removed: int
    documents: int
    """How many it holds now."""
