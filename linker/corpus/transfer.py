"""Corpora in a pack: plain JSON Lines, so that no one has to open a stranger's database or index."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import msgspec

from kb.concept import TERM_KEY
from kb.errors import StorageError
from kb.progress import Progress
from linker.corpus.folders import corpus_names, existing_shelf
from linker.corpus.terms import Entry
from linker.corpus.writing import CorpusWriter, Destination

_FILE = "documents.jsonl"


def export_corpora(corpora: Path, target: Path, with_vocabularies: bool) -> list[Path]:
    files = []
    for name in corpus_names(corpora):
        with existing_shelf(corpora, name) as shelf, shelf.unchanging():
            if not shelf.state().documents:
                continue
            files.append(target / name / _FILE)
            files[-1].parent.mkdir(parents=True)
            with files[-1].open("wb") as stream:
                for _, entry in shelf.all_entries():
                    kept = [m for m in entry.mentions if with_vocabularies or not m.key.startswith(TERM_KEY)]
                    stream.write(msgspec.json.encode(msgspec.structs.replace(entry, mentions=kept)) + b"\n")
    return files


def import_corpora(destination: Destination, progress: Progress) -> None:
    """Turns what `export_corpora` wrote into corpora in the same place. Nothing else there is kept."""
    if not destination.corpora.is_dir():
        return
    packed = destination.corpora.rename(destination.corpora.with_name(".packed-corpora"))
    for file in sorted(packed.glob(f"*/{_FILE}")):
        progress.stage(f"Indexing the corpus {file.parent.name}")
        with CorpusWriter.opened(destination, file.parent.name, progress, create=True) as writer:
            writer.add(_entries(file))
    shutil.rmtree(packed)


def _entries(file: Path) -> Iterator[Entry]:
    with file.open("rb") as lines:
        for line in lines:
            try:
                yield msgspec.json.decode(line, type=Entry)
            except (msgspec.DecodeError, UnicodeDecodeError) as error:
                raise StorageError(f"its corpus {file.parent.name!r} cannot be read: {error}") from None
