"""Stands in for the redirects that a partial export lacks.

Without its redirect, "Flu" looks like a concept beside "Influenza", whose lead names it in bold.
"""

from collections import defaultdict
from collections.abc import Mapping

from indexer.facts.profiles import Profiles
from indexer.redirects import Destination
from indexer.survey import Survey
from kb.names import acronym, name_key, without_qualifier
from kb.page import PageKind

_SHORTEST_BOLD_NAME = 3
# A synonym may be linked more than its page's title is, but not by far.
_POPULARITY_RATIO, _POPULARITY_SLACK = 2, 10


def merge_pageless(
    survey: Survey,
    redirects: Mapping[str, Destination | None],
    sources: Mapping[str, set[str]],
    profiles: Profiles,
) -> dict[str, str]:
    """For each link target without a page that is plainly another title, that title.

    `sources` has the pages that link to each target.
    """
    homes = _Homes(survey, redirects, sources)

    def agree(title: str, home: str) -> bool:
        return not ((profile := profiles.of(title)) and profile.contradicts(profiles.of(home)))

    spellings = defaultdict(list)
    pageless = sources.keys() - survey.pages.keys()
    for title in sorted(pageless, key=lambda title: (not profiles.knows(title), -len(sources[title]), title)):
        spellings[name_key(title)].append(title)
    merged: dict[str, str] = {}
    for key, titles in spellings.items():
        home = homes.of(key, titles)
        if not home or not agree(titles[0], home):
            # Failing a page, the best-known spelling takes the others: "Antibiotic" takes "Antibiotics".
            home = titles[0]
        for title in titles:
            if title != home and agree(title, home):
                merged[title] = home
    # A home that a redirect named may have no page either, and be merged in its turn.
    return {title: home for title, home in merged.items() if home not in merged}


class _Homes:
    """Finds the page that carries a name, as its title, as a redirect or in bold."""

    def __init__(
        self, survey: Survey, redirects: Mapping[str, Destination | None], sources: Mapping[str, set[str]]
    ) -> None:
        self._as_linked = survey.sources
        self._sources = sources
        self._titled: defaultdict[str, set[str]] = defaultdict(set)
        self._bold: defaultdict[str, set[str]] = defaultdict(set)
        self._ambiguous = set()
        for page in survey.pages.values():
            end = redirects.get(page.title, Destination(page.title))
            if end and not end.broader:
                self._titled[name_key(page.title)].add(end.title)
            if page.kind is PageKind.ARTICLE:
                for name in page.bold_names:
                    self._bold[name_key(name)].add(page.title)
            # "Cell (biology)" has its qualifier because "Cell" is something else.
            short = without_qualifier(page.title)
            if short != page.title or page.kind is PageKind.DISAMBIGUATION:
                self._ambiguous.add(name_key(short))

    def of(self, key: str, spellings: list[str]) -> str | None:
        if len(self._titled.get(key, ())) == 1:
            return min(self._titled[key])
        if len(self._bold.get(key, ())) != 1 or key in self._ambiguous or len(key) < _SHORTEST_BOLD_NAME:
            return None
        home = min(self._bold[key])
        linking = {page for title in spellings for page in self._sources[title]}
        linking_home = self._sources.get(home, set())
        if len(linking) > _POPULARITY_RATIO * len(linking_home) + _POPULARITY_SLACK:
            return None
        # A page that links to a name does not mean itself by it.
        if home in linking:
            return None
        # Most acronyms have a sense outside the slice, so the pages that use this one must be neighbours.
        if acronym(spellings[0]) and not any(
            page in linking_home or home in self._as_linked.get(page, ()) for page in linking
        ):
            return None
        return home
