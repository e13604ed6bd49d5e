"""The linker's files in a generation."""

from pathlib import Path

from kb.errors import StorageError
from kb.names import NORMALISER_VERSION
from linker.ranking.evidence import Evidence
from linker.ranking.ranker import Ranker

_FEATURES_VERSION = 3
_STAMP = f"normaliser {NORMALISER_VERSION}, features {_FEATURES_VERSION}\n"


class Compiled:
    def __init__(self, generation: Path) -> None:
        self.folder = generation / "linker"
        self.labelled_mark = self.folder / "labelled.txt"
        """Exists when the user's own documents have gone into the files."""
        self._stamp = self.folder / "stamp.txt"

    def finish(self, ranker: Ranker, from_labelled: bool) -> None:
        if from_labelled:
            self.labelled_mark.touch()
        ranker.save(self.folder / "ranker")
        self._stamp.write_text(_STAMP, encoding="ascii")

    def load(self) -> tuple[Evidence, Ranker]:
        evidence, ranker = Evidence.load(self.folder), Ranker.load(self.folder / "ranker")
        if not self._stamp.is_file() or self._stamp.read_text(encoding="ascii", errors="replace") != _STAMP:
            raise StorageError(f"{self.folder} was compiled by another release. Build again.")
        return evidence, ranker
