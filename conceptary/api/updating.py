"""The methods that make the next generation from the current one's recipe."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from os import PathLike

from conceptary.api.base import OpenKB, Paths, as_paths
from kb.difference import Difference, difference
from kb.errors import InputError
from kb.progress import Progress
from kb.store.reader import Store

_File = str | PathLike[str]
_LARGE_SHARE = 0.2


class Updating(OpenKB):
    def update(
        self,
        *,
        dumps: Paths = (),
        facts: Paths = (),
        wiki: str | None = None,
        wikidata: _File | None = None,
        depth: int | None = None,
        max_pages: int | None = None,
        backlink_requests: int | None = None,
        profile: _File | None = None,
        min_links: int | None = None,
        contact: str | None = None,
        thorough: bool = False,
        confirm: bool | Callable[[str], bool] = False,
        progress: Progress | None = None,
    ) -> Difference:
        """Fetches what has changed, and gives the same knowledge base as a fresh build would.

        What is given replaces the build's own setting from now on. An update that removes over a fifth of
        the concepts needs `confirm`: True, or a function that is given the question.
        """
        from conceptary import harvesting
        from indexer.assembly import Gathered

        plan = harvesting.staging(
            self._live.folder,
            Gathered.of(self._current_store()).recipe,
            wiki=wiki,
            dumps=as_paths(dumps),
            facts=as_paths(facts),
            wikidata=wikidata,
            profile=profile,
            min_links=min_links,
            limits={"depth": depth, "max_pages": max_pages, "backlink_requests": backlink_requests},
            contact=contact,
        )
        found = self._replace_wiki(replace(plan, is_update=True, thorough=thorough).stage, confirm, progress)
        plan.journal.unlink(missing_ok=True)
        return found

    def refilter(
        self, profile: _File | None = None, *, min_links: int | None = None, progress: Progress | None = None
    ) -> Difference:
        """Applies another profile to the pages and facts that are stored. It needs no network."""
        from conceptary import harvesting
        from indexer.assembly import Gathered
        from indexer.staging import refilter

        if profile is None and min_links is None:
            raise InputError("Say how to filter, with --profile or --min-links.")
        rules = harvesting.rules(Gathered.of(self._current_store()).recipe.rules, profile, min_links)
        return self._replace_wiki(partial(refilter, rules), True, progress)

    def _current_store(self) -> Store:
        if self._live.at:
            raise InputError("A tagged generation never changes. Open the knowledge base without `at`.")
        return self._live.generation().store

    def _replace_wiki(
        self, stage: Callable[..., None], confirm: bool | Callable[[str], bool], progress: Progress | None
    ) -> Difference:
        from conceptary.generating import make_generation

        found = []

        def review(old: Store | None, new: Store) -> None:
            assert old
            found.append(difference(old, new))
            removed, before = found[0].removed, len(old.keys_by_id())
            if len(removed) > _LARGE_SHARE * before and confirm is not True:
                loss = (
                    f"This update would remove {len(removed):,} of {before:,} concepts, "
                    f"such as {', '.join(map(repr, removed[:5]))}."
                )
                if not (confirm and confirm(f"{loss} Go on?")):
                    raise InputError(f"{loss} Nothing was changed; to go on, pass --yes.")

        live = self._live
        make_generation(
            live.folder,
            stage,
            keep_engine=True,
            access=live.access,
            review=review,
            progress=progress or Progress(),
        )
        return found[0]
