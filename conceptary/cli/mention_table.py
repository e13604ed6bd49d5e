"""Mentions as a table on the terminal."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

import msgspec

from conceptary.cli.output import print_table
from linker.document import LinkedDocument, Mention
from linker.writers import WriteOptions, Writer

_MOST_RIVALS = 3


class MentionTable(Writer):
    def __init__(self, options: WriteOptions, names_documents: bool) -> None:
        super().__init__(options)
        self._names_documents = names_documents

    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        return msgspec.msgpack.encode([(one.id, list(map(self._row, one.mentions))) for one in documents])

    def write(self, chunks: Iterable[bytes], stream: BinaryIO) -> None:
        headers = ["Span", "Text", "Concept", "Types", "Score", *(["Why"] if self.options.explain else [])]
        for chunk in chunks:
            for id, rows in msgspec.msgpack.decode(chunk):
                if rows:
                    print_table(headers, rows, id if self._names_documents else "")
                elif self._names_documents:
                    print_table([], [("no mentions", "")], id)

    def _row(self, mention: Mention) -> list[str]:
        concept = mention.concept
        row = [f"{mention.start}-{mention.end}", " ".join(mention.text.split())]
        row += [concept.id, ", ".join(concept.types[:2])] if concept else ["(none)", ""]
        row.append(f"{mention.score:.2f}")
        if self.options.explain:
            rivals = [
                f"{one.concept.id} {one.score:.2f}" for one in (mention.candidates or [])[:_MOST_RIVALS]
            ]
            row.append((mention.why or "") + (f"\nNot: {', '.join(rivals)}" if rivals else ""))
        return row
