"""A wiki page in the parsed form that the store keeps."""

from enum import StrEnum
from typing import NamedTuple

import msgspec


class PageKind(StrEnum):
    ARTICLE = "article"
    REDIRECT = "redirect"
    DISAMBIGUATION = "disambiguation"
    LIST = "list"
    CATEGORY = "category"
    OUTLINE = "outline"
    """An article that a harvest looked up and did not read: it has categories, but no text."""


class Link(NamedTuple):
    """An editor's link: `text[start:end]` is its anchor, `target` a normalised article title."""

    start: int
    end: int
    target: str
    to_section: bool = False


class Page(msgspec.Struct, frozen=True, omit_defaults=True):
    title: str
    """Normalised; a category's title has no namespace prefix."""
    kind: PageKind
    page_id: int = 0
    revision_id: int = 0
    text: str = ""
    """Clean prose. A blank line separates paragraphs, headings and list items."""
    links: tuple[Link, ...] = ()
    """The links in `text`, in order and without overlaps."""
    description: str = ""
    """The first sentence of the lead."""
    bold_names: tuple[str, ...] = ()
    """What the lead's first paragraph sets in bold, in order."""
    categories: tuple[str, ...] = ()
    hidden: bool = False
    """Whether a category page marks itself as hidden."""
    senses: tuple[str, ...] = ()
    """The titles that a disambiguation page offers."""
    redirect: str = ""
    redirect_to_section: bool = False
