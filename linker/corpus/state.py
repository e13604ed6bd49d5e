"""What a corpus records of itself and of its indexes."""

import re

import msgspec

from kb.search.engines import ClusterIndex
from linker.corpus.terms import Kind


class Index(msgspec.Struct, frozen=True):
    suffix: str
    cluster: ClusterIndex | None
    owner: int
    """The inode of the file that it was made for. A copy of the folder must leave a cluster's index alone."""

    def __post_init__(self) -> None:
        if not re.fullmatch("[0-9a-f]{8}", self.suffix):
            raise ValueError(f"{self.suffix!r} is no index's suffix")


class State(msgspec.Struct, frozen=True):
    language: str = ""
    version: int = 0
    """0 until the first documents are shown."""
    highest: int = 0
    documents: int = 0
    lengths: tuple[float, ...] = (0.0,) * len(Kind)
    """The uses of all terms, by kind."""
    index: Index | None = None
    other_indexes: list[Index] = []
    """Unfinished or replaced, and still to be dropped."""
    dropped: int = 0
    """How many documents the index has dropped since it was made. It keeps traces of them."""
