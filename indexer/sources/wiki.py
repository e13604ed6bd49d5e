"""What a harvest asks of a wiki, be it live or a dump.

A category goes by its title after `CATEGORY`, whatever the wiki's own word is. Answers come in batches,
so that each can be saved before the next is asked for.
"""

from collections.abc import Iterator, Sequence
from typing import Protocol

import msgspec

from kb.page import Page
from kb.site import Site

CATEGORY = "Category:"
TITLES_A_REQUEST = 50
ROWS_A_REQUEST = 500
MOST_LINKERS = 50


class Outline(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that is known of a page without its text."""

    page_id: int = 0
    revision_id: int = 0
    redirect: str = ""
    to_section: bool = False
    is_disambiguation: bool = False
    hidden: bool = False
    item: str = ""
    """Its QID, where the wiki tells."""
    redirects: dict[str, bool] = {}
    """The titles that redirect to it, and whether to a section."""
    categories: tuple[str, ...] = ()
    """The visible ones, sorted."""


class Linkers(msgspec.Struct, frozen=True):
    first: list[tuple[int, str]]
    """The ids and titles of the oldest `MOST_LINKERS` pages that link to a title."""
    count: int
    """How many there are, up to `ROWS_A_REQUEST`."""


class Wiki(Protocol):
    site: Site
    seconds_a_request: float

    def outlines(self, titles: Sequence[str]) -> Iterator[dict[str, Outline | None]]:
        """None for a title without a page. A batch may also hold the pages that redirects lead to."""

    def texts(self, titles: Sequence[str]) -> Iterator[dict[str, Page | None]]: ...

    def linkers(self, titles: Sequence[str], most_requests: int) -> Iterator[dict[str, Linkers]]:
        """Ends early when the requests are spent."""

    def members(self, categories: Sequence[str]) -> list[str]:
        """The articles and subcategories in these categories."""

    def titles_like(self, title: str) -> list[str]: ...

    def moved_to(self, title: str) -> str | None:
        """The new title of a page that was moved without leaving a redirect."""
