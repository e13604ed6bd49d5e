"""Follows redirects to their end."""

from collections.abc import Mapping
from typing import NamedTuple

from indexer.facts.profiles import Profiles
from kb.identifiers import WIKIDATA
from kb.page import Page, PageKind


class Destination(NamedTuple):
    title: str
    broader: bool = False
    """Whether the way there led to a section."""


def resolve_redirects(pages: Mapping[str, Page], profiles: Profiles) -> dict[str, Destination | None]:
    """Where each redirect ends; None when it ends in a loop.

    A redirect with a Wikidata item of its own, such as a drug's brand, is an end itself and is left out.
    """
    redirects = {title: page for title, page in pages.items() if page.kind is PageKind.REDIRECT}
    ends = _follow(redirects)
    own = {title for title, end in ends.items() if end and _has_own_item(title, end, profiles)}
    return _follow({title: page for title, page in redirects.items() if title not in own}) if own else ends


def _follow(redirects: Mapping[str, Page]) -> dict[str, Destination | None]:
    ends: dict[str, Destination | None] = {}
    for title in redirects:
        chain = []
        while title in redirects and title not in ends:
            ends[title] = None  # stays None if the chain comes back here
            chain.append(redirects[title])
            title = redirects[title].redirect
        end = ends.get(title, Destination(title))
        for page in reversed(chain):
            end = end and Destination(end.title, end.broader or page.redirect_to_section)
            ends[page.title] = end
    return ends


def _has_own_item(title: str, end: Destination, profiles: Profiles) -> bool:
    items = profiles.of(title).identifiers.get(WIKIDATA)
    if not items:
        return False
    # Where the page has no item, the facts may just predate its move from this title.
    page_items = profiles.of(end.title).identifiers.get(WIKIDATA)
    return items.isdisjoint(page_items) if page_items else end.broader
