"""What a knowledge base is built from. The store keeps it, so that `update` can build the same again."""

import msgspec

from indexer.filters.rules import Rules
from kb.errors import InputError

DEPTH = 2
MAX_PAGES = 10_000
BACKLINK_REQUESTS = 400


class Recipe(msgspec.Struct, frozen=True, kw_only=True):
    seeds: list[str] = []
    """Without any, the whole dump."""
    depth: int = DEPTH
    max_pages: int = MAX_PAGES
    backlink_requests: int = BACKLINK_REQUESTS
    wiki: str = ""
    """The URL of its API; empty with dumps."""
    wikidata: str = ""
    """The URL of a SPARQL endpoint, or the name of a JSON dump."""
    dumps: list[str] = []
    facts: list[str] = []
    """File names, like `dumps`, without their folders."""
    rules: Rules = Rules()

    def check(self) -> None:
        for option, value, least in (
            ("--depth", self.depth, 0),
            ("--max-pages", self.max_pages, max(len(self.seeds), 1)),
            ("--backlink-requests", self.backlink_requests, 0),
        ):
            if value < least:
                raise InputError(f"{option} is {value}. Give {least} or more.")

    @property
    def sources(self) -> list[str]:
        return [name for name in (self.wiki, *self.dumps, self.wikidata, *self.facts) if name]
