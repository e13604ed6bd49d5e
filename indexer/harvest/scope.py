"""How far a harvest reached. The store keeps it, so that other filters can be applied without the wiki."""

from collections.abc import Callable

import msgspec

from indexer.redirects import Destination


class Scope(msgspec.Struct):
    min_links: int = 0
    """Titles with fewer links were not looked up."""
    seeds: set[str] = set()
    read: set[str] = set()
    """The pages of the field: those whose links were followed."""
    depths: dict[str, int] = {}
    """Every title that was reached, with the fewest links from a seed."""
    near: set[str] = set()
    """What a seed links to or holds, which is never too rare."""
    typed: set[str] = set()
    """The titles whose facts were asked for."""
    past_budget: set[str] = set()
    """Those that were never looked up for lack of budget."""

    def by_destination(self, destination: Callable[[str], Destination | None]) -> "Scope":
        """The same, for the titles that redirects and merges lead to."""

        def ends(titles: set[str]) -> set[str]:
            return {end.title for title in titles if (end := destination(title))}

        deepest_first = sorted(self.depths, key=self.depths.__getitem__, reverse=True)
        depths = {end.title: self.depths[title] for title in deepest_first if (end := destination(title))}
        typed = ends(self.typed)
        past_budget = ends(self.past_budget) - ends(self.typed - self.past_budget)
        return Scope(self.min_links, ends(self.seeds), self.read, depths, ends(self.near), typed, past_budget)
