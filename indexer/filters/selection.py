"""The last word on which titles become concepts, with the reason for each."""

from collections import Counter
from collections.abc import Iterable

from indexer.facts.profiles import Profiles
from indexer.filters.gazetteer import is_common_noun
from indexer.filters.judge import Judge, Removal
from indexer.filters.rules import SHIPPED, Rules, read_rules
from indexer.harvest.scope import Scope
from indexer.survey import Survey
from indexer.targets import Targets
from kb.page import PageKind

_OUTSIDE = Removal("", "no page of the field links to it")


class Selection:
    def __init__(
        self, survey: Survey, targets: Targets, profiles: Profiles, rules: Rules, scope: Scope | None
    ) -> None:
        """Without a scope, the field is the whole wiki."""
        self._survey = survey
        self._targets = targets
        self._profiles = profiles
        self._rules = rules
        self._judge = Judge(rules, profiles)
        self._scope = scope and scope.by_destination(targets.destination)
        self.reasons: dict[str, str] = {}
        """Why each concept is one; the most linked first."""
        self.left_out: dict[str, str] = {}
        self.removed: Counter[str] = Counter()
        """How many titles each filter took out."""
        for title in targets.candidates():
            verdict = self._in_field(title, self._scope) if self._scope else self._in_wiki(title)
            if isinstance(verdict, str):
                self.reasons[title] = verdict
            else:
                self.left_out[title] = verdict.reason
                if verdict.filter:
                    self.removed[verdict.filter] += 1

    def notes(self) -> Iterable[str]:
        """Where the profile could not do what it says."""
        titles = [*self.reasons, *self.left_out] if self._rules.dropped_types else []
        types = {iri for title in titles for iri in self._profiles.of(title).types}
        if titles and not types:
            yield "No concept has a type, so none was dropped by type. Give --wikidata or --facts."
        elif titles and self._rules.name not in SHIPPED:
            shipped = read_rules(SHIPPED[0])
            own = {*self._rules.keep, *self._rules.dropped_types} - {*shipped.keep, *shipped.dropped_types}
            if unknown := self._judge.unknown_types(sorted(own), types):
                yield f"No concept has these types of the profile: {', '.join(map(repr, unknown))}."

    def _in_wiki(self, title: str) -> Removal | str:
        links = self._targets.linking_pages[title]
        if not self._targets.is_notable(title):
            return Removal("", f"it has no page and no facts, and {_linking(links)}")
        if removal := self._by_type(title):
            return removal
        if links < self._rules.min_links and not self._judge.identifier(title):
            return self._rare(links)
        return "it has a page" if title in self._survey.pages else _linking(links)

    def _in_field(self, title: str, scope: Scope) -> Removal | str:
        if title in scope.seeds:
            return "it is a seed"
        if (depth := scope.depths.get(title)) is None:
            return _OUTSIDE
        if removal := self._by_type(title):
            return removal
        links = len(self._targets.sources.get(title, set()) & scope.read)
        reason = f"it lies at depth {depth}, and {_linking(links, ' of the field')}"
        page = self._survey.pages.get(title)
        if page and page.kind is PageKind.REDIRECT:
            return "it is a redirect with a Wikidata item of its own"
        if links < self._rules.min_links and title not in scope.near:
            if not (identifier := self._judge.identifier(title)):
                return self._rare(links)
            reason += f"; it has the identifier {identifier}"
        if title in scope.past_budget:
            return Removal("page budget", "the page budget ran out before it; raise --max-pages")
        if title not in scope.typed:
            return Removal("rare", "it was too rare to be looked up")
        return reason

    def _by_type(self, title: str) -> Removal | None:
        if not self._rules.name:
            return None
        anchors = self._survey.anchors.get(title, ())
        return self._judge.removal(title, any(is_common_noun(text, title) for text, _, _ in anchors))

    def _rare(self, links: int) -> Removal:
        needed = f"the profile asks for {self._rules.min_links} or a biomedical identifier"
        return Removal("rare", f"{_linking(links, ' of the field' if self._scope else '')}, and {needed}")


def _linking(pages: int, where: str = "") -> str:
    return f"1 page{where} links to it" if pages == 1 else f"{pages:,} pages{where} link to it"
