"""What a search asks for, and what it returns."""

import re
from collections.abc import Mapping, Sequence

import msgspec

from kb.concept import Concept
from kb.errors import InputError, LimitError

MAX_RESULTS = 10_000
"""How deep paging goes. It is a cluster's default window."""
MAX_QUERY_CHARACTERS = 1_000
MAX_QUERY_WORDS = 48
"""Keeps a query under a cluster's 1,024 clauses."""
MAX_CONSTRAINTS = 50
_NOT_TEXT = re.compile("[\ud800-\udfff]")


def check_is_text(text: str, what: str = "The query") -> None:
    if _NOT_TEXT.search(text):
        raise InputError(f"{what} has bytes that are no text. Give it in UTF-8.")


def parse_weight(given: str) -> tuple[str, float]:
    field, _, number = given.partition("=")
    try:
        return field.strip().lower(), float(number)
    except ValueError:
        raise InputError(f"Write a weight as FIELD=N, such as title=3, not {given!r}.") from None


class Query(msgspec.Struct, frozen=True, kw_only=True):
    text: str = ""
    types: Sequence[str] = ()
    """A hit has at least one of these types, or a subtype."""
    categories: Sequence[str] = ()
    """A hit is in at least one of these categories."""
    category_depth: int = 0
    where: Sequence[str] = ()
    """A hit has all of these facts, each written PROPERTY=VALUE."""
    weights: Mapping[str, float] = {}
    """Replaces the default weight of a text field."""
    prefix: bool = False
    fuzzy: bool = True
    facets: bool = False
    limit: int = 10
    offset: int = 0

    def __post_init__(self) -> None:
        for name in ("limit", "offset", "category_depth"):
            if getattr(self, name) < 0:
                raise InputError(f"{name} must be 0 or more.")
        if self.offset + self.limit > MAX_RESULTS:
            raise LimitError(f"offset plus limit may be {MAX_RESULTS:,} at most. Narrow the search instead.")
        if len(self.text) > MAX_QUERY_CHARACTERS:
            raise LimitError(
                f"A query may have {MAX_QUERY_CHARACTERS:,} characters at most. Use link for longer text."
            )
        check_is_text("".join([self.text, *self.types, *self.categories, *self.where]))
        if len(self.types) + len(self.categories) + len(self.where) > MAX_CONSTRAINTS:
            raise LimitError(f"A query may have {MAX_CONSTRAINTS} constraints at most.")


class Hit(msgspec.Struct, frozen=True):
    concept: Concept
    score: float
    snippet: str


class FacetCount(msgspec.Struct, frozen=True):
    id: str
    label: str
    count: int


class SearchResult(msgspec.Struct, frozen=True, omit_defaults=True):
    total: int
    hits: list[Hit]
    facets: dict[str, list[FacetCount]] | None = None
    did_you_mean: str | None = None
    """The query with its unknown words corrected. Both spellings were searched."""
