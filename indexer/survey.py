"""One pass over the stored pages, which keeps all but their text."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec

from kb.page import Page, PageKind

Anchor = tuple[str, bool, int]
"""Its text, whether it leads to a section, and how many links have it."""


@dataclass
class Survey:
    pages: dict[str, Page] = field(default_factory=dict)
    """Articles, lists, disambiguation pages and redirects by title, without text or links."""
    articles: set[str] = field(default_factory=set)
    categories: dict[str, Page] = field(default_factory=dict)
    anchors: defaultdict[str, list[Anchor]] = field(default_factory=lambda: defaultdict(list))
    """For each title as it was linked, the anchors that articles used."""
    sources: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """For each title as it was linked, the pages that link to it."""
    links: int = 0

    def of_kind(self, kind: PageKind) -> list[Page]:
        return [page for page in self.pages.values() if page.kind is kind]


def survey(pages: Iterable[Page]) -> Survey:
    found, uses = Survey(), Counter[tuple[str, str, bool]]()
    for page in pages:
        title, text = page.title, page.text
        outline = msgspec.structs.replace(page, text="", links=())
        if page.kind is PageKind.CATEGORY:
            found.categories[title] = outline
            continue
        found.pages[title] = outline
        for target in [*[link.target for link in page.links], *page.senses]:
            found.sources[target].add(title)
        # The links of lists and disambiguation pages say nothing of what a name means in prose.
        if page.kind is PageKind.ARTICLE:
            found.articles.add(title)
            found.links += len(page.links)
            uses.update([(target, text[start:end], section) for start, end, target, section in page.links])
    for (target, anchor, to_section), count in uses.items():
        found.anchors[target].append((anchor, to_section, count))
    return found
