"""What goes into the linker, and what comes out."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import Any

import msgspec

from kb.concept import Concept
from kb.errors import InputError


class Section(msgspec.Struct, frozen=True):
    """A part of a document's text."""

    start: int
    end: int
    name: str
    linked: bool = True
    """False keeps the linker out of it, as for a list of references."""


class Document(msgspec.Struct, frozen=True):
    text: str
    id: str | None = None
    spans: Sequence[tuple[int, int]] | None = None
    """When given, exactly these are linked."""
    sections: Sequence[Section] = ()
    metadata: dict[str, Any] = {}

    def __post_init__(self) -> None:
        for start, end in self.spans or ():
            if not 0 <= start < end <= len(self.text):
                raise InputError(
                    f"The span [{start}, {end}] is empty or outside the text, which has {len(self.text):,} "
                    "characters. Count code points from 0, end exclusive."
                )
        for first, second in pairwise(sorted({*map(tuple, self.spans or ())})):
            if second[0] < first[1]:
                raise InputError(f"The spans {list(first)} and {list(second)} overlap. Send one of them.")


class Method(StrEnum):
    MAJORITY = "majority"
    RANKER = "ranker"
    TAGGER = "tagger"
    ABBREVIATION = "abbreviation"
    """The document defines it, and it takes its long form's concept."""
    CORRECTION = "correction"
    """The user pinned this name."""


class Candidate(msgspec.Struct, frozen=True):
    concept: Concept
    score: float


class Mention(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    start: int
    end: int
    text: str
    score: float
    """The probability that it is right."""
    method: Method
    concept: Concept | None
    candidates: list[Candidate] | None = None
    """On request: the concepts that lost, best first."""
    why: str | None = None
    """On request: why this concept won."""


class LinkedDocument(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str | None
    text: str
    mentions: list[Mention]
    generation: str
    model: str
    """The tagger's name, or "ranker"."""
    sections: Sequence[Section] = ()
    metadata: dict[str, Any] = {}


class LinkOptions(msgspec.Struct, frozen=True, kw_only=True):
    types: Sequence[str] = ()
    """Only concepts with one of these types, or a subtype, are candidates."""
    fast: bool = False
    """Uses neither the tagger nor the search index."""
    min_score: float | None = None
    """Mentions that score less are not linked. The default suits most text."""
    explain: bool = False
    """Adds each mention's other candidates, and why its concept won."""
    unlinked: bool = False
    """Also returns the names that were found but link to nothing."""

    def __post_init__(self) -> None:
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise InputError(f"min_score must lie between 0 and 1, not {self.min_score}.")
