"""Fills a new generation's store from dumps and facts."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from indexer.assembly import assemble
from indexer.facts.rdf import FactsFile
from indexer.sources.dump import Dump
from kb.errors import InputError
from kb.progress import Progress
from kb.store.reader import Store
from kb.store.writer import StoreWriter


class Sources:
    """What a build reads. Making one checks each file's head, so that a wrong file fails at once."""

    def __init__(self, dumps: Sequence[Path], facts: Sequence[Path], partial: bool) -> None:
        if not dumps:
            raise InputError("There is no wiki to build from. Give a MediaWiki XML dump with --dump FILE.")
        self._dumps = [(path, Dump(path)) for path in dumps]
        self._facts = [FactsFile(path) for path in facts]
        self._partial = partial
        self._site = self._dumps[0][1].site
        for path, dump in self._dumps:
            if dump.site.language != self._site.language:
                raise InputError(
                    f"{path} is in {dump.site.language!r} and {dumps[0]} in {self._site.language!r}. "
                    "Build a knowledge base for each wiki."
                )

    def stage(self, generation: Path, previous: Store | None, progress: Progress) -> None:
        with closing(StoreWriter(generation)) as store:
            for facts in self._facts:
                progress.stage(f"Reading {facts.path.name}")
                facts.load_into(store, self._site)
            for path, dump in self._dumps:
                progress.stage(f"Reading {path.name}")
                store.add_pages(dump.pages(self._partial, progress.advance))
                if dump.cut_off:
                    progress.note(dump.cut_off)
            progress.stage("Gathering concepts")
            names = [path.name for path, _ in self._dumps] + [facts.path.name for facts in self._facts]
            assemble(store, self._site, names, any(dump.cut_off for _, dump in self._dumps), previous)
