"""One pass over the stored pages, which keeps all but their text."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from sys import intern
from typing import NamedTuple

import msgspec

from kb.page import Page, PageKind


class Anchor(NamedTuple):
    text: str
    to_section: bool


@dataclass
class Survey:
    pages: dict[str, Page] = field(default_factory=dict)
    """Articles, lists, disambiguation pages and redirects by title, without text or links."""
    categories: dict[str, Page] = field(default_factory=dict)
    anchors: defaultdict[str, Counter[Anchor]] = field(default_factory=lambda: defaultdict(Counter))
    """For each title as it was linked, the anchors that articles used."""
    targets: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each page, the titles that it links to."""
    links: int = 0

    def of_kind(self, kind: PageKind) -> list[Page]:
        return [page for page in self.pages.values() if page.kind is kind]


def survey(pages: Iterable[Page]) -> Survey:
    found = Survey()
    for page in pages:
        outline = msgspec.structs.replace(page, text="", links=())
        if page.kind is PageKind.CATEGORY:
            found.categories[page.title] = outline
            continue
        found.pages[page.title] = outline
        if page.links or page.senses:
            found.targets[page.title] = (*{intern(link.target) for link in page.links}, *page.senses)
        # The links of lists and disambiguation pages say nothing of what a name means in prose.
        if page.kind is PageKind.ARTICLE:
            found.links += len(page.links)
            for start, end, target, to_section in page.links:
                found.anchors[target][Anchor(page.text[start:end], to_section)] += 1
    return found
