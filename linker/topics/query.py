"""What is asked of the topic methods, and what they give."""

from enum import StrEnum

import msgspec

from kb.errors import InputError

MAX_TOPICS = 1_000
MAX_PULSES = 10


class TopicMethod(StrEnum):
    DEFAULT = "default"
    VECTORS = "vectors"
    """The best matching articles, and their categories."""
    CATEGORY_GRAPH = "category-graph"
    """Spreading activation from those articles up the categories, for general topics."""
    LINK_GRAPH = "link-graph"
    """Spreading activation from them along the links, for specific topics."""


class TopicOptions(msgspec.Struct, frozen=True, kw_only=True):
    method: TopicMethod = TopicMethod.DEFAULT
    limit: int = 10
    min_score: float = 0.0
    pulses: int | None = None
    """Over the categories, the first pulse reaches the articles' own, and each further one their parents."""
    suggest: bool = False
    """Whether to suggest new categories."""

    def __post_init__(self) -> None:
        if not 1 <= self.limit <= MAX_TOPICS:
            raise InputError(f"limit must lie between 1 and {MAX_TOPICS:,}, not {self.limit}.")
        if not 0 <= self.min_score <= 1:
            raise InputError(f"min_score must lie between 0 and 1, not {self.min_score}.")
        if self.pulses is not None and not 1 <= self.pulses <= MAX_PULSES:
            raise InputError(f"pulses must lie between 1 and {MAX_PULSES}, not {self.pulses}.")
        if self.pulses is not None and self.method is TopicMethod.VECTORS:
            raise InputError("The method vectors has no pulses. Leave them out, or choose another method.")


class Topic(msgspec.Struct, frozen=True):
    id: str
    title: str
    score: float
    """From 0 to 1."""


class NewCategory(msgspec.Struct, frozen=True):
    """A group of closely linked pages that no category names."""

    around: str
    """The id of the concept that its members most have in common: a hint at a name."""
    members: list[str]
    score: float
    """How closely the members are linked, from 0 to 1."""


class Topics(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str | None
    concepts: list[Topic]
    categories: list[Topic]
    new_categories: list[NewCategory] | None = None
    documents: int | None = None
    """For a set of documents, how many it has."""
