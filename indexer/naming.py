"""Gathers the names of every link target, with their sources and link counts."""

from collections import defaultdict
from collections.abc import Iterable

from indexer.survey import Survey
from indexer.targets import Targets
from kb.concept import Name, NameSource
from kb.names import name_key, without_qualifier
from kb.page import PageKind

_SOURCES = list(NameSource)
_TITLE, _REDIRECT, _BOLD, _ALIAS, _SHORT_TITLE, _DISAMBIGUATION, _ANCHOR, _BROADER = range(len(_SOURCES))
"""A source's rank: the surest is the lowest."""
_LONGEST_NAME = 255


class Naming:
    def __init__(self, survey: Survey, targets: Targets) -> None:
        self._survey = survey
        self._other_titles: defaultdict[str, list[tuple[str, bool]]] = defaultdict(list)
        for title, end in targets.ends.items():
            self._other_titles[end.title].append((title, end.broader))
        self.disambiguations: defaultdict[str, set[str]] = defaultdict(set)
        """For each destination, the disambiguation pages that offer it."""
        for page in survey.of_kind(PageKind.DISAMBIGUATION):
            for end in filter(None, map(targets.destination, page.senses)):
                self.disambiguations[end.title].add(page.title)

    def of(self, title: str, aliases: Iterable[str] = ()) -> list[Name]:
        """The surest first. A name with several sources is listed under its surest."""
        titles = [(title, False), *self._other_titles.get(title, ())]
        offered, links = [(_TITLE, title)], dict[str, int]()
        for text, is_broader in titles:
            offered.append((_BROADER if is_broader else _REDIRECT, text))
            if not is_broader and text.endswith(")"):
                offered.append((_SHORT_TITLE, without_qualifier(text)))
            for anchor, to_section, count in self._survey.anchors.get(text, ()):
                offered.append((_BROADER if to_section or is_broader else _ANCHOR, anchor))
                links[anchor] = links.get(anchor, 0) + count
        if page := self._survey.pages.get(title):
            offered += [(_BOLD, text) for text in page.bold_names]
        for text in aliases:
            offered.append((_ALIAS, text))
        for text in self.disambiguations.get(title, ()):
            offered.append((_DISAMBIGUATION, without_qualifier(text)))

        ranks = {text: rank for rank, text in sorted(offered, reverse=True) if len(text) <= _LONGEST_NAME}
        # A lead often bolds the name of one of its sections; the redirect knows better.
        if len(titles) > 1 and (sections := {name_key(text) for text, is_broader in titles if is_broader}):
            sections -= {name_key(text) for text, is_broader in titles if not is_broader}
            ranks |= {text: _BROADER for text in ranks if name_key(text) in sections}
        ordered = sorted([(rank, -links.get(text, 0), text) for text, rank in ranks.items()])
        return [Name(text, _SOURCES[rank], -negated) for rank, negated, text in ordered]
