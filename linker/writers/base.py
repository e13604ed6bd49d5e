"""What all writers share."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO, ClassVar

import msgspec

from kb.compression import compressing
from kb.concept import Concept
from linker.document import LinkedDocument, Mention


class WriteOptions(msgspec.Struct, frozen=True, kw_only=True):
    identifier: str | None = None
    """A scheme such as `mesh`, whose ids are written for the concepts that have one."""
    metadata: Sequence[str] = ()
    """The metadata that become columns of a table."""
    explain: bool = False


class Writer(ABC):
    """Writes in two steps, so that workers do the first and a run can be resumed between them."""

    media_type: ClassVar[str]
    suffix: ClassVar[str]
    head: ClassVar[bytes] = b""
    tail: ClassVar[bytes] = b""
    is_binary: ClassVar[bool] = False

    def __init__(self, options: WriteOptions) -> None:
        self.options = options

    @abstractmethod
    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        """A batch as a chunk. It depends on no other batch."""

    def write(self, chunks: Iterable[bytes], stream: BinaryIO) -> None:
        stream.write(self.head)
        for chunk in chunks:
            stream.write(chunk)
        stream.write(self.tail)

    def save(self, chunks: Iterable[bytes], path: Path) -> None:
        with compressing(path) as stream:
            self.write(chunks, stream)

    def saves_folder(self, path: Path) -> bool:
        return False

    def references(self, concept: Concept) -> list[str]:
        return concept.identifiers.get(self.options.identifier or "") or [concept.id]


def main_type(mention: Mention) -> str:
    """For the formats that allow a mention one type."""
    if mention.concept is None:
        return "Unlinked"
    return mention.concept.types[0] if mention.concept.types else "Concept"


def section_names(document: LinkedDocument) -> list[str | None]:
    """The section that each mention starts in."""
    sections = sorted(document.sections, key=lambda section: section.start)
    starts = [section.start for section in sections]
    places = [(bisect_right(starts, mention.start) - 1, mention.start) for mention in document.mentions]
    return [sections[at].name if at >= 0 and start < sections[at].end else None for at, start in places]
