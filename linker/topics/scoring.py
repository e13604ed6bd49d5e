"""Scores the topics of texts, by any of the methods. It needs no linker, so other processes can do it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kb.vectors import opening_of
from linker.topics import published
from linker.topics.categorising import NEAREST_ARTICLES, NEAREST_TO_OPENING, category_scores
from linker.topics.query import TopicMethod, TopicOptions
from linker.topics.reading import Mentioned, Reading, concept_scores
from linker.topics.surroundings import Surroundings

_SHARE_FOR_A_PARENT = 0.7


class Prose(NamedTuple):
    """Of a document."""

    id: str | None
    text: str
    mentioned: dict[int, Mentioned]


class Scores(NamedTuple):
    concepts: Mapping[int, float]
    categories: Mapping[str, float]


def readings_of(batch: Sequence[Prose], options: TopicOptions, around: Surroundings) -> list[Reading]:
    texts, vectors = [prose.text for prose in batch], around.vectorizer.vectors
    # Always as many, so that the first ten do not depend on the length asked for.
    by_text = vectors(texts, articles=max(NEAREST_ARTICLES, options.limit), categories=0)
    by_opening: list[list[int]] = [[]] * len(batch)
    if options.method is TopicMethod.DEFAULT:
        found = vectors(map(opening_of, texts), articles=NEAREST_TO_OPENING, categories=0)
        by_opening = [[number for number, _ in one.articles] for one in found]
    return [
        Reading(prose.text, similar.articles, numbers, prose.mentioned)
        for prose, similar, numbers in zip(batch, by_text, by_opening, strict=True)
    ]


def scores_of(reading: Reading, options: TopicOptions, around: Surroundings) -> Scores:
    best = reading.articles[: published.ARTICLES]
    match options.method:
        case TopicMethod.VECTORS:
            return Scores(dict(reading.articles), around.vectorizer.votes(best))
        case TopicMethod.CATEGORY_GRAPH:
            pulses = options.pulses or published.CATEGORY_PULSES
            return Scores(dict(reading.articles), published.general_categories(dict(best), pulses, around))
        case TopicMethod.LINK_GRAPH:
            concepts = published.linked_concepts(dict(best), options.pulses or published.LINK_PULSES, around)
            return Scores(concepts, around.vectorizer.votes(best))
        case TopicMethod.DEFAULT:
            categories = category_scores(reading, around)
            for _ in range((options.pulses or 1) - 1):
                categories = _with_parents(categories, around)
            return Scores(concept_scores(reading, around), categories)


def _with_parents(scores: dict[str, float], around: Surroundings) -> dict[str, float]:
    """A parent gets a share of its best child's score, so many weak children make no hub win."""
    raised = dict(scores)
    for child, score in scores.items():
        for parent in around.parents(child):
            passed_on = _SHARE_FOR_A_PARENT * score * around.narrowness(parent)
            raised[parent] = max(raised.get(parent, 0.0), passed_on)
    return raised
