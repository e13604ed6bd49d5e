"""Gathers the names of every link target, with their sources and link counts."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from indexer.survey import Survey
from indexer.targets import Targets
from kb.concept import Name, NameSource
from kb.names import name_key, without_qualifier
from kb.page import PageKind

_RANK = {source: rank for rank, source in enumerate(NameSource)}
_LONGEST_NAME = 255


class Naming:
    def __init__(self, survey: Survey, targets: Targets) -> None:
        self._survey = survey
        self._offered: defaultdict[str, list[tuple[str, NameSource]]] = defaultdict(list)
        self._anchors: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._section_redirects: defaultdict[str, set[str]] = defaultdict(set)
        self.disambiguations: defaultdict[str, set[str]] = defaultdict(set)
        """For each destination, the disambiguation pages that offer it."""
        for title in [*targets.redirects, *targets.merged]:
            if end := targets.destination(title):
                self._offered[end.title].append(
                    (title, NameSource.BROADER if end.broader else NameSource.REDIRECT)
                )
                if end.broader:
                    self._section_redirects[end.title].add(name_key(title))
        self._read_anchors(targets)
        self._read_disambiguations(targets)

    def of(self, title: str, aliases: Iterable[str] = ()) -> list[Name]:
        """The surest first. A name with several sources is listed under its surest."""
        offered = [(title, NameSource.TITLE), *self._offered.get(title, ())]
        offered += [
            (short, NameSource.SHORT_TITLE)
            for text, source in offered
            if source in (NameSource.TITLE, NameSource.REDIRECT)
            and (short := without_qualifier(text)) != text
        ]
        if page := self._survey.pages.get(title):
            offered += [(text, NameSource.BOLD) for text in page.bold_names]
        offered += [(text, NameSource.ALIAS) for text in aliases]
        # A lead often bolds the name of one of its sections; the redirect knows better.
        broader = self._section_redirects.get(title, set()).copy()
        broader -= {
            name_key(text) for text, source in offered if source in (NameSource.TITLE, NameSource.REDIRECT)
        }

        sources: dict[str, NameSource] = {}
        for text, source in sorted(offered, key=lambda offer: _RANK[offer[1]]):
            if len(text) <= _LONGEST_NAME:
                sources.setdefault(text, NameSource.BROADER if name_key(text) in broader else source)
        links = self._anchors.get(title) or Counter()
        names = [Name(text, source, links[text]) for text, source in sources.items()]
        return sorted(names, key=lambda name: (_RANK[name.source], -name.links, name.text))

    def _read_anchors(self, targets: Targets) -> None:
        for title, anchors in self._survey.anchors.items():
            if end := targets.destination(title):
                for (text, to_section), count in anchors.items():
                    self._anchors[end.title][text] += count
                    source = NameSource.BROADER if to_section or end.broader else NameSource.ANCHOR
                    self._offered[end.title].append((text, source))

    def _read_disambiguations(self, targets: Targets) -> None:
        for page in self._survey.of_kind(PageKind.DISAMBIGUATION):
            for sense in page.senses:
                if end := targets.destination(sense):
                    self._offered[end.title].append(
                        (without_qualifier(page.title), NameSource.DISAMBIGUATION)
                    )
                    self.disambiguations[end.title].add(page.title)
