"""Counts each concept's mentions and documents, batch by batch."""

from collections import Counter
from collections.abc import Iterable, Sequence

import msgspec

from kb.concept import Concept
from linker.document import LinkedDocument


class Count(msgspec.Struct, array_like=True):
    concept: Concept
    mentions: int = 0
    documents: int = 0


class Tally(msgspec.Struct):
    documents: int = 0
    counts: dict[str, Count] = {}

    @classmethod
    def of(cls, documents: Sequence[LinkedDocument]) -> "Tally":
        tally = cls(len(documents))
        for document in documents:
            concepts = [mention.concept for mention in document.mentions if mention.concept]
            mentions = Counter(concept.id for concept in concepts)
            tally._count(Count(one, mentions[id], 1) for id, one in {c.id: c for c in concepts}.items())
        return tally

    def add(self, other: "Tally") -> None:
        self.documents += other.documents
        self._count(other.counts.values())

    def ranked(self) -> list[Count]:
        return sorted(self.counts.values(), key=lambda one: (-one.mentions, -one.documents, one.concept.id))

    def _count(self, counts: Iterable[Count]) -> None:
        for count in counts:
            if (known := self.counts.setdefault(count.concept.id, count)) is not count:
                known.mentions += count.mentions
                known.documents += count.documents
