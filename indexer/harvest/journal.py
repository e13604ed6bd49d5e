"""Where a harvest's memo lives: in the knowledge base's folder while it runs, then in its generation."""

import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from indexer.facts.gathering import Gatherer
from indexer.harvest.catching_up import catch_up
from indexer.harvest.memo import MEMO_FILE, Answers, Memo
from indexer.harvest.reading import Reader
from indexer.recipe import Recipe
from indexer.sources.live_wiki import LiveWiki
from kb.durable import replacing

_FACTS_KEEP_FOR = timedelta(days=1)


class _Stamp(msgspec.Struct, frozen=True):
    wiki: str
    wikidata: str
    read_since: datetime | None = None
    """The memo has every change to the wiki before this time."""
    facts_since: datetime | None = None
    """None once they have gone into a generation: the next harvest asks again."""


class Journal:
    def __init__(self, path: Path, recipe: Recipe, earlier: Path | None) -> None:
        """Goes on with the harvest that was cut short at `path`, or else from the memo `earlier`."""
        if path.exists() and _stamp_at(path).wiki != recipe.wiki:
            path.unlink()
        if not path.exists() and earlier and earlier.exists() and _stamp_at(earlier).wiki == recipe.wiki:
            with replacing(path) as draft:
                shutil.copyfile(earlier, draft)
        self.memo = Memo(path)
        self._stamps = _stamps(self.memo)
        self._stamp = self._stamps[""] if self._stamps.known else _Stamp(recipe.wiki, recipe.wikidata)
        self._wikidata = recipe.wikidata
        self._restamp()

    def close(self) -> None:
        self.memo.close()

    def freshen_pages(self, reader: Reader, thorough: bool) -> None:
        if not isinstance(wiki := reader.wiki, LiveWiki):
            # Another dump may have been given, and reading one again costs nobody anything.
            for answers in (reader.known_outlines, reader.known_texts, reader.known_linkers):
                answers.forget(answers.known)
            return
        if self._stamp.read_since:
            catch_up(reader, wiki, self._stamp.read_since, thorough)
        self._restamp(read_since=wiki.now)

    def freshen_facts(self, facts: Gatherer, is_file: bool) -> None:
        now, stamp = datetime.now(UTC), self._stamp
        if is_file or stamp.wikidata != self._wikidata:
            facts.forget()
        elif stamp.facts_since and now - stamp.facts_since < _FACTS_KEEP_FOR:
            return
        else:
            facts.refresh()
        self._restamp(wikidata=self._wikidata, facts_since=now)

    def save(self, generation: Path) -> None:
        self.memo.save_used(generation / MEMO_FILE)
        with closing(Memo(generation / MEMO_FILE)) as saved:
            _stamps(saved).remember({"": msgspec.structs.replace(self._stamp, facts_since=None)})

    def _restamp(self, **changes: object) -> None:
        self._stamp = msgspec.structs.replace(self._stamp, **changes)
        self._stamps.remember({"": self._stamp})
        # What catching up has read is not thereby part of the harvest.
        self.memo.used.clear()


def _stamps(memo: Memo) -> Answers[_Stamp]:
    return Answers(memo, "stamp", _Stamp)


def _stamp_at(path: Path) -> _Stamp:
    with closing(Memo(path)) as memo:
        stamps = _stamps(memo)
        return stamps[""] if stamps.known else _Stamp("?", "")
