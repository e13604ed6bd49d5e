"""What a knowledge base holds, and where it came from."""

from datetime import datetime

import msgspec

from kb.generation import Generation
from kb.manifest import Manifest


class Info(msgspec.Struct, frozen=True):
    wiki: str
    language: str
    sources: list[str]
    partial: bool
    generation: str
    created: datetime
    engine: str
    counts: dict[str, int]
    vocabularies: list[str]
    tags: list[str]
    """The tags of this generation."""
    seeds: list[str]
    profile: str
    removed: dict[str, int]
    """How many titles each filter took out."""
    notes: list[str]
    """What a budget or a lack of types left undone."""

    @classmethod
    def of(cls, generation: Generation, manifest: Manifest) -> "Info":
        summary, entry = generation.store.summary, generation.entry
        return cls(
            wiki=summary.site.name,
            language=summary.site.language,
            sources=summary.sources,
            partial=summary.partial,
            generation=entry.name,
            created=entry.created,
            engine=entry.engine,
            counts=summary.counts,
            vocabularies=list(entry.vocabularies),
            tags=manifest.tags_of(entry),
            seeds=summary.seeds,
            profile=summary.profile,
            removed=summary.removed,
            notes=summary.notes,
        )
