"""Fills a new generation's store: from whole dumps, by a harvest, or from the generation before it."""

from collections.abc import Callable, Container, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import msgspec

from indexer.assembly import Gathered, assemble
from indexer.facts.entity_dump import EntityDump
from indexer.facts.gathering import Gatherer
from indexer.facts.rdf import FactsFile
from indexer.facts.sparql import SparqlEndpoint
from indexer.facts.wikidata import Wikidata
from indexer.filters.rules import Rules
from indexer.harvest.harvesting import harvest
from indexer.harvest.journal import Journal
from indexer.harvest.memo import MEMO_FILE, carry_memo
from indexer.harvest.reading import Reader
from indexer.recipe import Recipe
from indexer.sources.action_api import ActionApi
from indexer.sources.dump import Dump
from indexer.sources.etiquette import Etiquette, checked_url
from indexer.sources.live_wiki import LiveWiki
from indexer.sources.spooled_dump import SpooledDump
from indexer.sources.wiki import Wiki
from kb.errors import InputError
from kb.page import PageKind
from kb.progress import Progress
from kb.site import Site
from kb.store.reader import Store
from kb.store.writer import StoreWriter

OnPages = Callable[[Store], object]
"""Is called once all pages are in the new store, before any concept is."""


class Files:
    """What a build reads from disk. Making one checks each file's head, so that a wrong one fails at once."""

    def __init__(
        self, dumps: Sequence[Path], facts: Sequence[Path], entities: Path | None, partial: bool = False
    ) -> None:
        self.dumps = [Dump(path) for path in dumps]
        self.facts = [FactsFile(path) for path in facts]
        self.entities = entities
        """A Wikidata JSON dump."""
        self._partial = partial
        if entities and not entities.is_file():
            raise InputError(f"There is no file {entities}. Give --wikidata a URL, a JSON dump or `none`.")
        for dump in self.dumps:
            if dump.site.language != self.dumps[0].site.language:
                raise InputError(
                    f"{dump.path} is in {dump.site.language!r} and {dumps[0]} in "
                    f"{self.dumps[0].site.language!r}. Build a knowledge base for each wiki."
                )

    def read_dumps(self, into: StoreWriter | SpooledDump, progress: Progress) -> None:
        for dump in self.dumps:
            progress.stage(f"Reading {dump.path.name}")
            into.add_pages(dump.pages(self._partial, progress.advance))
            if dump.cut_off:
                progress.note(dump.cut_off)


@dataclass(frozen=True)
class Staging:
    recipe: Recipe
    files: Files
    etiquette: Etiquette
    journal: Path
    """Where answers are kept until their generation is committed."""
    is_update: bool = False
    """Whether to start from the previous generation's answers and facts files."""
    thorough: bool = False
    is_preview: bool = False
    """Whether to stop after depth 1."""

    def __post_init__(self) -> None:
        if self.recipe.wikidata and not self.files.entities:
            self.etiquette.check(checked_url(self.recipe.wikidata, "--wikidata"))

    def stage(self, generation: Path, previous: Store | None, progress: Progress, on_pages: OnPages) -> None:
        is_resumed = self.journal.exists()
        try:
            with ExitStack() as stack:
                store = stack.enter_context(closing(StoreWriter(generation)))
                gathered = self._gather(store, previous, stack, progress)
                on_pages(store)
                assemble(store, gathered, previous, progress)
        except InputError:
            if not is_resumed:
                self.journal.unlink(missing_ok=True)
            raise

    def _gather(
        self, store: StoreWriter, previous: Store | None, stack: ExitStack, progress: Progress
    ) -> Gathered:
        generation = store.folder
        live = self._live_wiki(stack, progress) if self.recipe.wiki else None
        site = live.site if live else self.files.dumps[0].site
        recipe = msgspec.structs.replace(self.recipe, wiki=live.url) if live else self.recipe
        before = previous if self.is_update else None
        for facts in self.files.facts:
            progress.stage(f"Reading {facts.path.name}")
            facts.load_into(store, site)
        if before and not self.files.facts:
            store.add_triples(before.triples(fetched=False))

        gathered = Gathered(recipe, site)
        if not recipe.seeds:
            self.files.read_dumps(store, progress)
        if recipe.seeds or recipe.wikidata:
            earlier = before.folder / MEMO_FILE if before else None
            journal = stack.enter_context(closing(Journal(self.journal, recipe, earlier)))
            gatherer = None
            if recipe.wikidata:
                gatherer = Gatherer(
                    self._wikidata(site, generation, stack, progress), journal.memo, store, progress
                )
                journal.freshen_facts(gatherer, is_file=bool(self.files.entities))
            if recipe.seeds:
                reader = Reader(live or self._spooled(generation, stack, progress), journal.memo, progress)
                journal.freshen_pages(reader, self.thorough)
                self._harvest(gathered, reader, gatherer, store)
            elif gatherer:
                _learn_all(gatherer, store)
            if live:
                journal.save(generation)
        gathered.partial |= any(dump.cut_off for dump in self.files.dumps)
        return gathered

    def _harvest(
        self, gathered: Gathered, reader: Reader, facts: Gatherer | None, store: StoreWriter
    ) -> None:
        recipe = gathered.recipe
        if self.is_preview:
            recipe = msgspec.structs.replace(recipe, depth=1, backlink_requests=0)
        gathered.scope, gathered.notes = harvest(recipe, reader, facts, store)
        if self.is_preview:
            gathered.partial = True
            gathered.notes.append("This is depth 1 only. If the harvest has stopped, `update` completes it.")

    def _live_wiki(self, stack: ExitStack, progress: Progress) -> LiveWiki:
        api = stack.enter_context(closing(ActionApi(self.recipe.wiki, self.etiquette, progress)))
        progress.stage(f"Connecting to {api.url}")
        return LiveWiki(api)

    def _spooled(self, generation: Path, stack: ExitStack, progress: Progress) -> Wiki:
        wiki = stack.enter_context(closing(SpooledDump(self.files.dumps[0].site, generation / "pages.tmp")))
        self.files.read_dumps(wiki, progress)
        return wiki

    def _wikidata(self, site: Site, generation: Path, stack: ExitStack, progress: Progress) -> Wikidata:
        if not self.files.entities:
            return SparqlEndpoint(self.recipe.wikidata, site, self.etiquette, progress)
        dump = stack.enter_context(closing(EntityDump(self.files.entities, site, generation / "items.tmp")))
        progress.stage(f"Reading {dump.name}")
        dump.load(progress.advance)
        return dump


def refilter(
    rules: Rules, generation: Path, previous: Store | None, progress: Progress, on_pages: OnPages
) -> None:
    """Stages the previous generation's pages and facts under other rules."""
    gathered = Gathered.of(previous)
    assert previous
    if gathered.scope and rules.min_links < gathered.scope.min_links:
        progress.note("Titles that were too rare to be looked up stay out until the next `update`.")
    gathered.recipe = msgspec.structs.replace(gathered.recipe, rules=rules)
    carry_memo(previous.folder, generation)
    restage(previous, gathered, generation, previous, progress, on_pages=on_pages)


def restage(
    source: Store,
    gathered: Gathered,
    generation: Path,
    previous: Store | None,
    progress: Progress,
    *,
    without: Container[str] = (),
    on_pages: OnPages | None = None,
) -> None:
    """Stages the facts of `source`, and its pages but those titled `without`."""
    with closing(StoreWriter(generation)) as store:
        store.add_pages(page for page in source.pages() if page.title not in without)
        for fetched in (False, True):
            store.add_triples(source.triples(fetched), fetched)
        if on_pages:
            on_pages(store)
        assemble(store, gathered, previous, progress)


def _learn_all(gatherer: Gatherer, store: Store) -> None:
    titles: set[str] = set()
    for page in store.pages():
        if page.kind is not PageKind.CATEGORY:
            titles.update([page.title, page.redirect], page.senses, (link.target for link in page.links))
    gatherer.learn(sorted(titles - {""}), {})
    gatherer.check()
