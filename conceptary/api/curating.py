"""The methods that bring in the user's own knowledge: vocabularies and corrections."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import msgspec

from conceptary.api.base import OpenKB
from kb.corrections import (
    Wish,
    forget_corrections,
    read_corrections,
    resolve_corrections,
    save_corrections,
    stored_corrections,
)
from kb.progress import Progress


class Correction(msgspec.Struct, frozen=True):
    name: str
    action: str
    """`block` or `pin`."""
    concept: str | None = None
    """The id of the concept that the name is pinned to."""
    missing: bool = False
    """Whether this generation lacks that concept. The name then links to nothing."""


class Curating(OpenKB):
    def vocabularies(self) -> list[str]:
        return list(self._live.folder.manifest().at(self._live.at).vocabularies)

    def add_vocabulary(self, *files: str | PathLike[str], progress: Progress | None = None) -> None:
        """Makes a generation with these vocabularies. A file replaces an earlier one of the same name."""
        self._change_vocabularies([*map(Path, files)], (), progress)

    def remove_vocabulary(self, *names: str, progress: Progress | None = None) -> None:
        """Makes a generation without these vocabularies."""
        self._change_vocabularies((), names, progress)

    def corrections(self) -> list[Correction]:
        generation = self._live.generation()
        found = []
        for stored in stored_corrections(self._live.folder):
            if stored.key is None:
                found.append(Correction(stored.name, "block"))
            elif (number := generation.store.number_of_key(stored.key)) is None:
                found.append(Correction(stored.name, "pin", stored.id, missing=True))
            else:
                found.append(Correction(stored.name, "pin", generation.concept(number).id))
        return found

    def block(self, *names: str) -> None:
        """These names link to nothing from now on."""
        self._correct([Wish(name, None) for name in names])

    def pin(self, name: str, concept: str) -> None:
        """This name links to this concept from now on. Give the concept as for `show`."""
        self._correct([Wish(name, concept)])

    def add_corrections(self, *files: str | PathLike[str]) -> None:
        """From tables with the columns `name` and `concept`. If a row is wrong, none is added."""
        self._correct([wish for file in files for wish in read_corrections(Path(file))])

    def remove_corrections(self, *names: str) -> None:
        forget_corrections(self._live.folder, names)

    def _correct(self, wishes: list[Wish]) -> None:
        save_corrections(self._live.folder, resolve_corrections(wishes, self._live.generation()))

    def _change_vocabularies(
        self, added: Sequence[Path], removed: Sequence[str], progress: Progress | None
    ) -> None:
        from conceptary.generating import make_generation

        if added or removed:
            make_generation(
                self._live.folder,
                None,
                vocabularies=added,
                without_vocabularies=removed,
                access=self._live.access,
                progress=progress or Progress(),
            )
