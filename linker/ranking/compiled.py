"""The linker's files in a generation."""

import zlib
from functools import partial
from pathlib import Path

from kb.errors import StorageError
from kb.names import NORMALISER_VERSION
from linker.ranking.evidence import Evidence
from linker.ranking.ranker import Ranker

_FEATURES_VERSION = 1
_VERSIONS = f"normaliser {NORMALISER_VERSION}, features {_FEATURES_VERSION}"
_BYTES_AT_ONCE = 1 << 20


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
        self._stamp.write_bytes(f"{_VERSIONS}; {self._checksum()}".encode())

    def load(self) -> tuple[Evidence, Ranker]:
        stamp = self._stamp.read_text(encoding="ascii", errors="replace") if self._stamp.is_file() else ""
        versions, _, checksum = stamp.partition("; ")
        if checksum and versions != _VERSIONS:
            raise StorageError(f"{self.folder} was compiled by another release. Build again.")
        # A damaged array would not fail. It would link wrongly.
        if checksum != self._checksum():
            raise StorageError(f"{self.folder} is damaged. Restore it from a copy, or build again.")
        return Evidence.load(self.folder), Ranker.load(self.folder / "ranker")

    def _checksum(self) -> str:
        checksum = 0
        for path in sorted(self.folder.glob("*/*.npy")):
            with path.open("rb") as file:
                for chunk in iter(partial(file.read, _BYTES_AT_ONCE), b""):
                    checksum = zlib.crc32(chunk, checksum)
        return f"crc32 {checksum:08x}"
