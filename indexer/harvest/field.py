"""The breadth-first walk from the seeds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from indexer.facts.gathering import Gatherer
from indexer.facts.profiles import Profiles
from indexer.filters.gazetteer import is_common_noun
from indexer.filters.judge import Judge
from indexer.filters.rules import Rules
from indexer.harvest.reading import Reader
from indexer.harvest.scope import Scope
from indexer.harvest.seeds import end_of, find_seeds, no_such_seed
from indexer.sources.wiki import CATEGORY, TITLES_A_REQUEST, Outline
from kb.page import Page, PageKind
from kb.store.writer import StoreWriter

# With fewer titles, typing them before they are looked up costs more requests than it saves.
_WORTH_TYPING_FIRST = 10 * TITLES_A_REQUEST
_LOOKED_UP_FOR_A_PAGE = 5
"""How many titles past the last depth may be looked up, for each page of the budget."""


class Field:
    """Writes the pages that it reads into the store, and keeps only their outlines and links."""

    def __init__(self, reader: Reader, facts: Gatherer | None, store: StoreWriter, rules: Rules) -> None:
        self.scope = Scope(rules.min_links)
        self.outlines: dict[str, Outline | None] = {}
        self.stored: set[str] = set()
        """The titles whose text is in the store."""
        self.bold_names: dict[str, tuple[str, ...]] = {}
        self._reader = reader
        self._facts = facts
        self._store = store
        self._rules = rules
        self._judge = Judge(rules, Profiles(store))
        self._linkers: defaultdict[str, set[str]] = defaultdict(set)
        self._unread: set[str] = set()
        self._common_nouns: set[str] = set()

    def grow(self, seeds: Sequence[str], last_depth: int, max_pages: int) -> None:
        self._reader.begin("Finding the seeds")
        titles = find_seeds(seeds, self._reader)
        categories = [title for title in titles if title.startswith(CATEGORY)]
        self.scope.seeds = set(titles) - set(categories)
        self.scope.depths = dict.fromkeys(sorted(self.scope.seeds), 0)
        opened = set(categories)
        for depth in range(last_depth + 1):
            if not categories and depth > max(self.scope.depths.values(), default=0):
                break
            self._reader.begin(f"Depth {depth}")
            has_room = len(self.scope.read) < max_pages
            categories = sorted(self._open(categories, depth) - opened) if has_room else []
            opened.update(categories)
            self._read_level(depth, max_pages)
        self._reader.begin("Link targets past the last depth")
        self._look_past_the_edge(max_pages * _LOOKED_UP_FOR_A_PAGE)

    def concepts(self) -> dict[str, int]:
        """The titles that will pass the filters, with how many pages link to each; the most linked first."""
        links = self._links_by_end()
        ends = [title for title in self.outlines if end_of(title, self.outlines) == title]
        kept = [
            title
            for title in self._wanted(ends)
            if not self._is_rare(title, links.get(title, 0)) or self._judge.identifier(title)
        ]
        return {title: links.get(title, 0) for title in sorted(kept, key=lambda t: (-links.get(t, 0), t))}

    def unread(self) -> set[str]:
        """The titles within the depth that only the page budget kept from being read."""
        ends = {end for title in self._unread if (end := end_of(title, self.outlines))}
        missing = {title for title, outline in self.outlines.items() if not outline}
        return set(self._wanted(ends - missing - self.stored))

    def keep_text(self, pages: Iterable[Page]) -> None:
        def completed(page: Page) -> Page:
            self.stored.add(page.title)
            outline = self.outlines.get(page.title)
            # Templates add categories that the wikitext does not show.
            return msgspec.structs.replace(page, categories=outline.categories) if outline else page

        self._store.add_pages(map(completed, pages))

    def learn(self, titles: Iterable[str]) -> None:
        titles = sorted(titles)
        items = {title: outline.item for title in titles if (outline := self.outlines.get(title))}
        self.scope.typed.update(titles)
        if self._facts and titles:
            self._facts.learn(titles, items)
            self._judge = Judge(self._rules, Profiles(self._store))

    def best_linked_first(self, titles: Iterable[str]) -> list[str]:
        links = self._links_by_end()
        return sorted(titles, key=lambda title: (title not in self.scope.seeds, -links.get(title, 0), title))

    def _open(self, categories: list[str], depth: int) -> set[str]:
        """Takes in the articles of categories, and gives their subcategories, which lie a step deeper."""
        groups = [[category] for category in categories] if depth == 0 else [categories]
        members: set[str] = set()
        for group in filter(None, groups):
            if not (found := self._reader.wiki.members(group)) and depth == 0:
                raise no_such_seed(group[0], self._reader)
            members.update(found)
        articles = {title for title in members if not title.startswith(CATEGORY)}
        for title in articles:
            self.scope.depths.setdefault(title, depth)
        self.scope.near |= articles
        return members - articles

    def _read_level(self, depth: int, max_pages: int) -> None:
        waiting = self.best_linked_first(title for title, at in self.scope.depths.items() if at == depth)
        while waiting and (room := max_pages - len(self.scope.read)) > 0:
            # Some will be filtered out, and some have no page.
            count = max(2 * room, TITLES_A_REQUEST)
            chosen, waiting = waiting[:count], waiting[count:]
            pages = [end for end in self._look_up(chosen) if self.outlines[end] and end not in self.stored]
            pages = self.best_linked_first(pages)
            self._unread.update(pages[room:])
            self.keep_text(self._follow(page, depth) for page in self._reader.texts(pages[:room]))
        self._unread.update(waiting)

    def _follow(self, page: Page, depth: int) -> Page:
        is_seed = page.title in self.scope.seeds
        # A list names much and explains nothing, so it is followed only where the user has named it.
        if page.kind is PageKind.ARTICLE or (is_seed and page.kind is PageKind.LIST):
            self.scope.read.add(page.title)
            self.bold_names[page.title] = page.bold_names
            for start, end, target, _ in page.links:
                self.scope.depths.setdefault(target, depth + 1)
                self._linkers[target].add(page.title)
                if is_common_noun(page.text[start:end], target):
                    self._common_nouns.add(target)
                if is_seed:
                    self.scope.near.add(target)
        return page

    def _look_past_the_edge(self, most_titles: int) -> None:
        """Looks up the link targets that will be concepts without text."""
        links = self._links_by_end()
        unseen = self._wanted(sorted(self.scope.depths.keys() - self.outlines.keys()))
        rare = {title for title in unseen if self._is_rare(title, links.get(title, 0))}
        identified = self._facts.identified(unseen) if self._facts else set()
        wanted = self.best_linked_first(
            title
            for title in unseen
            if title not in rare or title in identified or self._judge.identifier(title)
        )
        self.scope.past_budget = set(wanted[most_titles:])
        self._look_up(wanted[:most_titles])

    def _look_up(self, titles: list[str]) -> list[str]:
        """The pages that these titles lead to, but for those that their types keep out."""
        if len(titles) > _WORTH_TYPING_FIRST:
            self.learn(title for title in titles if title not in self.scope.typed)
            titles = self._wanted(titles)
        found = self._reader.outlines(title for title in titles if title not in self.outlines)
        self.outlines |= found
        for title, outline in found.items():
            for source, to_section in outline.redirects.items() if outline else ():
                self.outlines.setdefault(source, Outline(redirect=title, to_section=to_section))
        ends = {title: end for title in titles if (end := end_of(title, self.outlines))}
        depths = self.scope.depths
        for title, end in ends.items():
            depths[end] = min(depths[title], depths.get(end, depths[title]))
            if title in self.scope.near:
                self.scope.near.add(end)
            if title in self._common_nouns:
                self._common_nouns.add(end)
        has_item = {title for title, outline in found.items() if outline and outline.item}
        self.learn(has_item | ({*titles, *ends.values()} - self.scope.typed))
        return self._wanted(dict.fromkeys(ends.values()))

    def _wanted(self, titles: Iterable[str]) -> list[str]:
        """Leaves out what is known to be filtered out."""
        return [
            title
            for title in titles
            if title in self.scope.seeds
            or title not in self.scope.typed
            or not self._judge.removal(title, title in self._common_nouns)
        ]

    def _is_rare(self, title: str, links: int) -> bool:
        return (
            links < self._rules.min_links and title not in self.scope.near and title not in self.scope.seeds
        )

    def _links_by_end(self) -> dict[str, int]:
        linkers: defaultdict[str, set[str]] = defaultdict(set)
        for title, sources in self._linkers.items():
            if end := end_of(title, self.outlines):
                linkers[end] |= sources - {end}
        counts = {end: len(sources) for end, sources in linkers.items()}
        return {
            title: counts.get(end_of(title, self.outlines) or "", 0) for title in [*self._linkers, *counts]
        }
