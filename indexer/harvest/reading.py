"""Reads a wiki through the memo, and tells the user how far it is."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import ceil

from indexer.harvest.memo import Answer, Answers, Memo
from indexer.sources.wiki import TITLES_A_REQUEST, Linkers, Outline, Wiki
from kb.page import Page
from kb.progress import Progress

_WORTH_TELLING = 2 * TITLES_A_REQUEST


class Reader:
    def __init__(self, wiki: Wiki, memo: Memo, progress: Progress) -> None:
        self.wiki = wiki
        self.known_outlines = Answers[Outline | None](memo, "outline", Outline | None)
        self.known_texts = Answers[Page | None](memo, "text", Page | None)
        self.known_linkers = Answers[Linkers](memo, "linkers", Linkers)
        self._progress = progress
        self._step = ""

    def begin(self, step: str) -> None:
        self._step = step
        self._progress.stage(step)

    def outlines(self, titles: Iterable[str]) -> dict[str, Outline | None]:
        """Of these titles, and of all that they redirect to."""
        found: dict[str, Outline | None] = {}
        while titles := [title for title in titles if title not in found]:
            found.update(self.known_outlines.each(titles, self._telling("looking up", self.wiki.outlines)))
            titles = [outline.redirect for title in titles if (outline := found[title]) and outline.redirect]
        return found

    def texts(self, titles: Iterable[str]) -> Iterator[Page]:
        pages = self.known_texts.each(titles, self._telling("reading", self.wiki.texts))
        return (page for _, page in pages if page)

    def linkers(self, titles: Iterable[str], most_requests: int) -> Iterator[tuple[str, Linkers]]:
        return self.known_linkers.each(titles, lambda unknown: self.wiki.linkers(unknown, most_requests))

    def _telling(
        self, doing: str, ask: Callable[[Sequence[str]], Iterator[Mapping[str, Answer]]]
    ) -> Callable[[Sequence[str]], Iterator[Mapping[str, Answer]]]:
        def told(titles: Sequence[str]) -> Iterator[Mapping[str, Answer]]:
            if len(titles) >= _WORTH_TELLING:
                self._progress.stage(
                    f"{self._step}: {doing} {len(titles):,} pages{self._estimate(len(titles))}"
                )
            waiting = set(titles)
            for batch in ask(titles):
                waiting.difference_update(batch)
                self._progress.advance(1 - len(waiting) / len(titles))
                yield batch

        return told

    def _estimate(self, titles: int) -> str:
        if not self.wiki.seconds_a_request:
            return ""
        requests = ceil(titles / TITLES_A_REQUEST)
        seconds = ceil(requests * self.wiki.seconds_a_request)
        duration = f"{seconds} s" if seconds < 120 else f"{seconds / 60:.0f} min"
        return f" (about {requests:,} requests, {duration} or more)"
