"""Decides what each linked title stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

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
        followed = {title: end and end.title for title, end in self.redirects.items()}
        self.sources: dict[str, set[str]] = dict(survey.sources)
        """For each destination, the pages that link or redirect to it."""
        self._pass_on(followed, {title: {title} for title in self.redirects})
        self.merged = merge_pageless(survey, self.redirects, self.sources, profiles)
        self._pass_on(self.merged, {})
        self.linking_pages = Counter(
            {title: len(linking & survey.articles) for title, linking in self.sources.items()}
        )
        self.ends = {title: self._merged(end) for title, end in self.redirects.items() if end}
        """Where each title ends that stands for another."""
        self.ends |= {title: Destination(home) for title, home in self.merged.items()}

    def destination(self, title: str) -> Destination | None:
        """None for a redirect that ends in a loop."""
        return self.ends.get(title) or (None if title in self.redirects else Destination(title))

    def is_disambiguation(self, title: str) -> bool:
        page = self._survey.pages.get(title)
        return page.kind is PageKind.DISAMBIGUATION if page else title.endswith(" (disambiguation)")

    def candidates(self) -> list[str]:
        """The titles that could be concepts, the most linked first."""
        titles = (self._survey.pages.keys() | self.sources.keys()) - self.redirects.keys()
        ids = sorted(filter(self._could_be_concept, titles))
        return sorted(ids, key=self.linking_pages.__getitem__, reverse=True)

    def is_notable(self, title: str) -> bool:
        """Whether there is more to a title than one editor's red link."""
        return (
            title in self._survey.pages
            or len(self.sources[title]) >= _PAGES_THAT_MAKE_A_CONCEPT
            or self._profiles.knows(title)
        )

    def _could_be_concept(self, title: str) -> bool:
        page = self._survey.pages.get(title)
        if page and page.kind is not PageKind.OUTLINE:
            return page.kind in (PageKind.ARTICLE, PageKind.REDIRECT)
        return not (self.is_disambiguation(title) or title.startswith(_NEVER_CONCEPTS))

    def _merged(self, end: Destination) -> Destination:
        return Destination(self.merged.get(end.title, end.title), end.broader)

    def _pass_on(self, homes: Mapping[str, str | None], further: Mapping[str, Iterable[str]]) -> None:
        """Gives each title's sources, and its `further` ones, to its home. No page is its own source."""
        gained = defaultdict[str, set[str]](set)
        for title, home in homes.items():
            linking = self.sources.pop(title, ())
            if home:
                gained[home].update(linking, further.get(title, ()))
        # The sets are the survey's, so they are replaced and never changed.
        self.sources |= {home: more.union(self.sources.get(home, ())) for home, more in gained.items()}
        for title in [title for title, linking in self.sources.items() if title in linking]:
            self.sources[title] = self.sources[title] - {title}
