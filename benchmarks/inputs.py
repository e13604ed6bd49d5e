"""The texts and files that several benchmarks read from the folder of public data."""

import random
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

import conceptary
from conceptary.building import STARTER_WIKI

MEDIC = "vocabularies/medic-2017.tsv.gz"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCE = "Aspirin did not shorten the cold, but her depression lifted."


class Wiki(NamedTuple):
    name: str
    dumps: list[Path]
    facts: Path

    def options(self) -> list[str]:
        return [*(f"--dump={dump}" for dump in self.dumps), f"--facts={self.facts}"]


STARTER = Wiki("starter wiki", sorted(STARTER_WIKI.glob("*.xml")), STARTER_WIKI / "facts.ttl")


def medwiki(data: Path) -> Wiki:
    return Wiki("medwiki", [data / "medwiki/medwiki.xml.bz2"], data / "medwiki/medwiki-facts.ttl")


def abstracts(data: Path) -> list[str]:
    """All distinct, in an order that looks random and is always the same."""
    files = [data / "documents/cord19/metadata.csv", *sorted(data.glob("linking/*.pubtator*"))]
    texts = [*dict.fromkeys(one.text for one in conceptary.read(files) if len(one.sections) > 1)]
    random.Random(1).shuffle(texts)
    return texts


def papers(data: Path) -> list[str]:
    """Without their lists of references."""
    files = sorted([*data.glob("documents/cord19/*.json"), *data.glob("documents/jats/*.nxml")])
    return [
        "\n\n".join(paper.text[part.start : part.end] for part in paper.sections if part.linked)
        for paper in conceptary.read(files)
    ]


def queries(kb: conceptary.KnowledgeBase, count: int) -> list[str]:
    """Distinct: titles of much linked diseases, and a few words from their descriptions, half and half."""
    chance, hits = random.Random(1), kb.search(types="disease", limit=count).hits
    phrases = [" ".join(hit.snippet.split()[4 : chance.randint(6, 8)]) for hit in hits[1::2]]
    texts = [*dict.fromkeys([*(hit.concept.title for hit in hits[::2]), *filter(None, phrases)])]
    chance.shuffle(texts)
    return texts


def words_in(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


def megabytes_in(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def write_texts(path: Path, texts: Iterable[str]) -> Path:
    documents = ({"id": str(id), "text": text} for id, text in enumerate(texts))
    path.write_bytes(msgspec.json.Encoder().encode_lines(documents))
    return path


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="benchmark-") as folder:
        yield Path(folder)


@contextmanager
def copy_of(kb: Path) -> Iterator[Path]:
    """For a benchmark that changes its knowledge base. The folder around the copy is free for other files."""
    with scratch() as folder:
        yield shutil.copytree(kb, folder / "kb")
