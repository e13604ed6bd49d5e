"""Keeps a copy of each vocabulary beside the generations, and brings it into every new one."""

import gzip
import secrets
import shutil
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from indexer.harvest.memo import carry_memo
from indexer.vocabulary.layering import Layering
from indexer.vocabulary.reading import VocabularyFile, in_language, main_language
from indexer.vocabulary.term import Term
from kb.durable import replacing
from kb.errors import InputError, StorageError
from kb.folder import KBFolder
from kb.manifest import GenerationEntry
from kb.progress import Progress
from kb.site import Site
from kb.store.overlay import Overlay
from kb.store.reader import Store
from kb.store.records import STORE_FILE, Summary
from kb.store.writer import StoreWriter


class Imports:
    """The changes that one build makes to the vocabularies. The manifest commits them with the generation."""

    def __init__(self, folder: KBFolder, added: Sequence[Path], removed: Sequence[str]) -> None:
        self._folder = folder
        self._removed = removed
        self._language = ""
        self._added: dict[str, VocabularyFile] = {}
        for file in map(VocabularyFile, added):
            if (first := self._added.setdefault(file.name, file)).path != file.path:
                raise InputError(
                    f"{first.path} and {file.path} would both be called {file.name!r}. Rename one."
                )

    def copy_in(self, entry: GenerationEntry, progress: Progress) -> None:
        for name in dict.fromkeys(self._removed):
            if not entry.vocabularies.pop(name, None):
                known = ", ".join(entry.vocabularies) or "none"
                raise InputError(f"There is no vocabulary {name!r}. The vocabularies are: {known}.")
        for name, file in self._added.items():
            progress.stage(f"Reading {file.path.name}")
            copy = self._folder.vocabularies / f"{secrets.token_hex(8)}.jsonl.gz"
            copy.parent.mkdir(exist_ok=True)
            terms = file.terms()
            self._language = self._language or main_language(terms)
            encode = msgspec.json.Encoder().encode
            with replacing(copy) as draft, gzip.open(draft, "wb", compresslevel=1) as stream:
                stream.writelines(encode(term) + b"\n" for term in terms)
            if name in entry.vocabularies:
                progress.note(f"{file.path.name} replaces the vocabulary {name!r}.")
            entry.vocabularies[name] = copy.name

    def keep_wiki(self, current: GenerationEntry | None, entry: GenerationEntry) -> None:
        """Gives the new generation the current one's wiki, or an empty one in the vocabulary's language."""
        generation = self._folder.generation_path(entry)
        if current:
            copy_wiki(self._folder.generation_path(current), generation)
            carry_memo(self._folder.generation_path(current), generation)
        else:
            StoreWriter(generation).finish(Summary(Site(language=self._language), [], False, {}), [], {})

    def lay_over(self, entry: GenerationEntry, progress: Progress) -> None:
        with closing(Overlay(self._folder.generation_path(entry))) as store:
            if entry.vocabularies:
                layering = Layering(store, progress)
                for name, file in entry.vocabularies.items():
                    progress.stage(f"Adding the vocabulary {name}")
                    layering.add(name, in_language(self._terms(name, file), store.summary.site.language))
                layering.finish()
            elif not store.concept_count():
                raise InputError("That would leave no concepts. Give a wiki or a vocabulary to build from.")

    def _terms(self, name: str, file: str) -> Iterator[Term]:
        try:
            with gzip.open(self._folder.vocabularies / file) as lines:
                yield from map(msgspec.json.Decoder(Term).decode, lines)
        except (OSError, EOFError, zlib.error, msgspec.DecodeError):
            raise StorageError(
                f"The copy of the vocabulary {name!r} in {self._folder.vocabularies} is lost or damaged. "
                "Give its file again with --vocabulary, or use: conceptary vocabulary remove"
            ) from None


def copy_wiki(source: Path, target: Path) -> None:
    """Copies one generation's store to another, without the vocabularies."""
    with closing(Store(source)) as original:
        original.check()
    shutil.copyfile(source / STORE_FILE, target / STORE_FILE)
    with closing(Overlay(target)) as store:
        store.lift()
