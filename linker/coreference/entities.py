"""What goes into coreference, and what comes out."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal

import msgspec

from kb.concept import Concept
from kb.errors import InputError, LimitError
from linker.document import Document

LONGEST_MENTION = 1_000


class Kind(StrEnum):
    NAME = "name"
    NOMINAL = "nominal"
    PRONOUN = "pronoun"


class GivenMention(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """In JSON, [start, end] or [start, end, kind]."""

    start: int
    end: int
    kind: Kind = Kind.NAME


class Chain(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The mentions of one entity in one document."""

    mentions: Sequence[GivenMention]
    type: str = ""
    subtype: str = ""
    id: str | int | None = None

    def __post_init__(self) -> None:
        if not self.mentions:
            raise InputError("An entity has no mentions. Give it one, or leave it out.")


class ChainedDocument(msgspec.Struct, frozen=True):
    """A document whose entities the caller has found."""

    text: str
    entities: Sequence[Chain]
    id: str | int | None = None

    def __post_init__(self) -> None:
        for span in {(one.start, one.end) for chain in self.entities for one in chain.mentions}:
            Document(self.text, spans=[span])  # checks it alone, as entities may nest


class EntityDocument(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """All that one document says of one entity."""

    document: str | int
    names: Sequence[str] = ()
    nominals: Sequence[str] = ()
    pronouns: Sequence[str] = ()
    type: str = ""
    subtype: str = ""
    context: str = ""
    """The words around its mentions."""
    id: str | int | None = None

    def __post_init__(self) -> None:
        if any(isinstance(texts, str) for texts in (self.names, self.nominals, self.pronouns)):
            raise InputError("An entity's names, nominals and pronouns are lists. Put each in brackets.")
        texts = [*self.names, *self.nominals, *self.pronouns]
        if not any(map(str.strip, texts)):
            raise InputError("An entity document needs a name, a nominal or a pronoun. Give it one.")
        if (length := max(map(len, texts))) > LONGEST_MENTION:
            raise LimitError(
                f"A mention may have {LONGEST_MENTION:,} characters at most, and one in document "
                f"{str(self.document)[:60]!r} has {length:,}. Shorten it."
            )

    @property
    def longest(self) -> str:
        """Its longest name; failing that, nominal; failing that, pronoun."""
        kinds = (self.names, self.nominals, self.pronouns)
        return max(
            next(texts for texts in kinds if any(map(str.strip, texts))), key=lambda one: len(one.strip())
        )


Entry = Document | ChainedDocument | EntityDocument


class ClusterMention(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    document: str
    start: int | None
    end: int | None
    """Both are None for a ready entity document, which has no offsets."""
    text: str
    entity: str | None = None
    """The id that the caller gave its entity."""


class Cluster(msgspec.Struct, frozen=True):
    concept: Concept | None
    name: str
    """What its documents call it most."""
    mentions: list[ClusterMention]

    @property
    def documents(self) -> int:
        return len({mention.document for mention in self.mentions})


Method = Literal["default", "published"]


class CorefOptions(msgspec.Struct, frozen=True, kw_only=True):
    method: Method = "default"
    threshold: float | None = None
    """How alike two clusters must be to merge."""
    types: Sequence[str] = ()
    """Only the clusters whose concept has one of these types."""
    min_documents: int = 1
    fast: bool = False
    """Links without the tagger and the search index. The default method then compares without the index."""

    def __post_init__(self) -> None:
        if self.method not in ("default", "published"):
            raise InputError(f"There is no method {self.method!r}. Choose default or published.")
        if self.threshold is not None and not 0 < self.threshold < 1:
            raise InputError(f"The threshold must lie between 0 and 1, not {self.threshold}.")
        if self.min_documents < 1:
            raise InputError(f"min_documents is {self.min_documents}. Give 1 or more.")
