"""The concept: as the store keeps it, and as users see it."""

from enum import StrEnum

import msgspec

TERM_KEY = "#"
"""Begins the key of a vocabulary's term. No title does."""
PARENT = "parent"
"""The property of the facts that give a term's parents."""


class NameSource(StrEnum):
    TITLE = "title"
    REDIRECT = "redirect"
    BOLD = "bold"
    """Set in bold in the page's lead."""
    ALIAS = "alias"
    """A label or alias from the facts."""
    SHORT_TITLE = "short title"
    """The title or a redirect without its qualifier: "Cell" for "Cell (biology)"."""
    DISAMBIGUATION = "disambiguation"
    ANCHOR = "anchor"
    BROADER = "broader"
    """Leads to a section of the page, so the concept is broader than the name."""


class Name(msgspec.Struct, frozen=True, gc=False):
    text: str
    source: NameSource
    links: int = 0
    """How many links with this anchor lead to the concept."""


class Fact(msgspec.Struct, frozen=True, order=True, omit_defaults=True):
    property: str
    value: str
    value_id: str = ""
    """The QID or IRI of a value that is shown by its label."""


class ConceptRecord(msgspec.Struct, kw_only=True):
    """A concept within one generation of a knowledge base."""

    number: int
    """Its place in this generation, most linked first. It means nothing in any other."""
    key: str
    """Stays the same through rebuilds and page moves."""
    id: str
    title: str
    description: str = ""
    has_page: bool = False
    linking_pages: int = 0
    names: list[Name] = []
    types: list[str] = []
    """The IRIs of its direct types."""
    identifiers: dict[str, list[str]] = {}
    facts: list[Fact] = []
    categories: list[str] = []
    disambiguations: list[str] = []
    reason: str = ""
    """Why a title of the wiki is a concept."""
    vocabularies: list[str] = []
    """The imported vocabularies that have a term for it."""
    own_types: list[str] = []
    """Those of `types` that are the concept itself, as the parent of other terms."""

    @property
    def in_wiki(self) -> bool:
        return not self.key.startswith(TERM_KEY)


class Concept(msgspec.Struct, frozen=True):
    """A concept as it appears in a mention or a search hit."""

    id: str
    title: str
    url: str | None
    types: list[str]
    identifiers: dict[str, list[str]]


class ConceptDetails(Concept, frozen=True):
    """All that is known of a concept."""

    key: str
    description: str
    has_page: bool
    all_types: list[str]
    names: list[Name]
    categories: list[str]
    disambiguations: list[str]
    facts: list[Fact]
    links_out: list[str]
    links_in: list[str]
    text: str
    reason: str
    """Why it is in the knowledge base."""
