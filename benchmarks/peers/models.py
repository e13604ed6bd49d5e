"""A peer with a model of a knowledge base's names. Models are kept in .servers/, by their content."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from benchmarks import inputs
from benchmarks.peers.environments import environment
from benchmarks.peers.shapes import Mentions
from benchmarks.processes import Command, measure
from kb.store.reader import Store
from linker.document import Document

_HERE = Path(__file__).parent


class Peer(NamedTuple):
    name: str
    version: str
    extras: str = ""
    more_requirements: Sequence[str] = ()

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


FLASHTEXT = Peer("flashtext", "2.7")
GILDA = Peer("Gilda", "1.6.1")
MEDCAT = Peer("MedCAT", "2.9.0", "[spacy]")
SCISPACY = Peer("scispaCy", "0.6.2", more_requirements=("scipy<1.11", "numpy<2"))

Names = list[list[tuple[str, int]]]


class Answer(msgspec.Struct):
    seconds: float
    """For all documents but the first, without loading, reading or writing."""
    mentions: list[Mentions]


def names_in(store: Store) -> Names:
    """By concept number: its title, then its other harvested names, each with its links."""
    concepts = []
    for record in store.concepts():
        links = {record.title: 0}
        for name in record.names:
            links[name.text] = links.get(name.text, 0) + name.links
        concepts.append([*links.items()])
    return concepts


class Model:
    def __init__(self, peer: Peer, names: Names, **more: object) -> None:
        package = peer.name.lower()
        programs = environment(package, [f"{package}{peer.extras}=={peer.version}", *peer.more_requirements])
        lesson = msgspec.json.encode({"concepts": names, **more})
        code = [(_HERE / name).read_bytes() for name in (f"with_{package}.py", "shapes.py")]
        self._folder = programs.parent / "models" / _digest(lesson, *code, peer.version.encode())
        self._driver = [programs / "python", "-E", _HERE / "driver.py", f"with_{package}", self._folder]
        if not (built := self._folder / "built").exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / "lesson.json").write_bytes(lesson)
            measure(self._driver)
            built.touch()

    def command(self, documents: Sequence[Document], folder: Path) -> Command:
        """It links `documents`, from one file in `folder` to another."""
        (folder / "documents.json").write_bytes(msgspec.json.encode(documents))
        return [*self._driver, folder / "documents.json", folder / "answer.json"]

    def timed(self, documents: Sequence[Document]) -> Answer:
        """On one core."""
        with inputs.scratch() as folder:
            measure(self.command(documents, folder), cores=1)
            return msgspec.json.decode((folder / "answer.json").read_bytes(), type=Answer)

    def mentions(self, documents: Sequence[Document]) -> list[Mentions]:
        """They are kept with the model."""
        kept = self._folder / f"{_digest(msgspec.json.encode(documents))}.json"
        if not kept.exists():
            kept.write_bytes(msgspec.json.encode(self.timed(documents).mentions))
        return msgspec.json.decode(kept.read_bytes(), type=list[Mentions])


def _digest(*parts: bytes) -> str:
    return hashlib.blake2b(b"".join(parts), digest_size=8).hexdigest()
