"""Decides what each linked title stands for."""

from collections import defaultdict

from indexer.facts.profiles import Profiles
from indexer.merging import merge_pageless
from indexer.redirects import Destination, resolve_redirects
from indexer.survey import Survey
from kb.page import PageKind

_PAGES_THAT_MAKE_A_CONCEPT = 2
_NEVER_CONCEPTS = ("List of ", "Lists of ")


class Targets:
    def __init__(self, survey: Survey, profiles: Profiles) -> None:
        self._survey = survey
        self._profiles = profiles
        self.redirects = resolve_redirects(survey.pages, profiles)
        self.merged: dict[str, str] = {}
        self.merged = merge_pageless(survey, self.redirects, self._sources(), profiles)
        self.sources = self._sources()
        """For each destination, the pages that link or redirect to it."""

    def destination(self, title: str) -> Destination | None:
        end = self.redirects.get(title, Destination(title))
        return Destination(self.merged[end.title], end.broader) if end and end.title in self.merged else end

    def is_disambiguation(self, title: str) -> bool:
        page = self._survey.pages.get(title)
        return page.kind is PageKind.DISAMBIGUATION if page else title.endswith(" (disambiguation)")

    def candidates(self) -> list[str]:
        """The titles that could be concepts, the most linked first."""
        ids = [
            title
            for title in self._survey.pages.keys() | self.sources.keys()
            if title not in self.redirects and self._could_be_concept(title)
        ]
        return sorted(ids, key=lambda title: (-self.linking_pages(title), title))

    def linking_pages(self, title: str) -> int:
        pages = self._survey.pages
        return sum(pages[source].kind is PageKind.ARTICLE for source in self.sources.get(title, ()))

    def is_notable(self, title: str) -> bool:
        """Whether there is more to a title than one editor's red link."""
        return (
            title in self._survey.pages
            or len(self.sources[title]) >= _PAGES_THAT_MAKE_A_CONCEPT
            or bool(self._profiles.of(title))
        )

    def _could_be_concept(self, title: str) -> bool:
        page = self._survey.pages.get(title)
        if page and page.kind is not PageKind.OUTLINE:
            return page.kind in (PageKind.ARTICLE, PageKind.REDIRECT)
        return not (self.is_disambiguation(title) or title.startswith(_NEVER_CONCEPTS))

    def _sources(self) -> dict[str, set[str]]:
        sources = defaultdict(set)
        for source, titles in [
            *self._survey.targets.items(),
            *((title, [title]) for title in self.redirects),
        ]:
            for title in titles:
                if (end := self.destination(title)) and end.title != source:
                    sources[end.title].add(source)
        return dict(sources)
