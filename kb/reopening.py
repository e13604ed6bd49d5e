"""Hands a generation to worker processes, each of which opens it once."""

from pathlib import Path
from typing import NamedTuple

from kb.generation import Generation
from kb.manifest import GenerationEntry
from kb.search.engines import ClusterAccess

_open: dict[tuple[Path, str], Generation] = {}


class GenerationAddress(NamedTuple):
    path: Path
    entry: GenerationEntry
    access: ClusterAccess

    @classmethod
    def of(cls, generation: Generation, access: ClusterAccess) -> "GenerationAddress":
        return cls(generation.path.absolute(), generation.entry, access)

    def opened(self) -> Generation:
        if (key := (self.path, self.entry.index_folder)) not in _open:
            _open.clear()
            _open[key] = Generation(*self)
        return _open[key]
