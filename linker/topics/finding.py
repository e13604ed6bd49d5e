"""Finds the topics of documents, by any of the methods."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import msgspec

from kb.errors import InputError
from kb.search.query import check_is_text
from kb.vectors import Key, best_first
from linker.document import Document, LinkOptions
from linker.pipeline import Linker
from linker.prose import prose_of
from linker.topics import published, suggesting
from linker.topics.categorising import NEAREST_ARTICLES, category_scores
from linker.topics.query import NewCategory, Topic, TopicMethod, TopicOptions, Topics
from linker.topics.reading import Reading, concept_scores, mentioned_in
from linker.topics.surroundings import Surroundings

_DOCUMENTS_A_BATCH = 16
_LINKING = LinkOptions(fast=True, min_score=0.1)
_SHARE_FOR_A_PARENT = 0.7
_LEAST_SCORE, _LEAST_SHARE_OF_BEST = 0.0005, 0.01


class Scores(NamedTuple):
    concepts: Mapping[int, float]
    categories: Mapping[str, float]


class TopicFinder:
    """One generation's. It may serve many threads."""

    def __init__(self, linker: Linker) -> None:
        self._linker = linker
        self.around = Surroundings(linker.generation)

    def each(self, documents: Iterable[Document], options: TopicOptions) -> Iterator[Topics]:
        for document, reading in self.readings(documents, options):
            yield self._topics(document.id, self.scores(reading, options), options)

    def together(self, documents: Iterable[Document], options: TopicOptions) -> Topics:
        """What the documents have in common. A topic of all of them beats one that is stronger in a few."""
        if options.method is TopicMethod.DEFAULT and not options.pulses:
            options = msgspec.structs.replace(options, pulses=published.CATEGORY_PULSES)
        concepts: dict[int, float] = defaultdict(float)
        categories: dict[str, float] = defaultdict(float)
        count = 0
        for _, reading in self.readings(documents, options):
            scores, count = self.scores(reading, options), count + 1
            _add_roots(concepts, scores.concepts)
            _add_roots(categories, scores.categories)
        if not count:
            raise InputError("There is no document to find topics in. Give at least one.")
        common = Scores(_squared_means(concepts, count), _squared_means(categories, count))
        return msgspec.structs.replace(self._topics(None, common, options), documents=count)

    def readings(
        self, documents: Iterable[Document], options: TopicOptions
    ) -> Iterator[tuple[Document, Reading]]:
        is_default, documents = options.method is TopicMethod.DEFAULT, iter(documents)
        # Always as many, so that the first ten do not depend on the length asked for.
        wanted = max(NEAREST_ARTICLES, options.limit)
        while batch := [*islice(documents, _DOCUMENTS_A_BATCH)]:
            texts = [prose_of(document.text, document.sections) for document in batch]
            check_is_text("".join(texts), "A document")
            vectors = self.around.vectorizer.vectors(texts, articles=wanted, categories=0)
            mentions = (
                [one.mentions for one in self._linker.link(batch, _LINKING)]
                if is_default
                else [[]] * len(batch)
            )
            for document, text, vector, found in zip(batch, texts, vectors, mentions, strict=True):
                yield document, Reading(text, vector.articles, mentioned_in(found, self.around))

    def scores(self, reading: Reading, options: TopicOptions) -> Scores:
        around, best = self.around, reading.articles[: published.ARTICLES]
        match options.method:
            case TopicMethod.VECTORS:
                return Scores(dict(reading.articles), around.vectorizer.votes(best))
            case TopicMethod.CATEGORY_GRAPH:
                pulses = options.pulses or published.CATEGORY_PULSES
                return Scores(
                    dict(reading.articles), published.general_categories(dict(best), pulses, around)
                )
            case TopicMethod.LINK_GRAPH:
                concepts = published.linked_concepts(
                    dict(best), options.pulses or published.LINK_PULSES, around
                )
                return Scores(concepts, around.vectorizer.votes(best))
            case TopicMethod.DEFAULT:
                categories = category_scores(reading, around)
                for _ in range((options.pulses or 1) - 1):
                    categories = self._with_parents(categories)
                return Scores(concept_scores(reading, around), categories)

    def _with_parents(self, scores: dict[str, float]) -> dict[str, float]:
        """A parent gets a share of its best child's score, so many weak children make no hub win."""
        raised = dict(scores)
        for child, score in scores.items():
            for parent in self.around.parents(child):
                passed_on = _SHARE_FOR_A_PARENT * score * self.around.narrowness(parent)
                raised[parent] = max(raised.get(parent, 0.0), passed_on)
        return raised

    def _topics(self, id_: str | None, scores: Scores, options: TopicOptions) -> Topics:
        def kept(scored: Mapping[Key, float]) -> list[tuple[Key, float]]:
            best = best_first(scored.items(), options.limit)
            least = max(
                options.min_score, _LEAST_SCORE, _LEAST_SHARE_OF_BEST * max(scored.values(), default=0)
            )
            return [(key, round(score, 3)) for key, score in best if score >= least]

        concepts = [
            (self.around.generation.concept(number), score) for number, score in kept(scores.concepts)
        ]
        return Topics(
            id_,
            [Topic(concept.id, concept.title, score) for concept, score in concepts],
            [Topic(category, category, score) for category, score in kept(scores.categories)],
            self._new_categories(scores)[: options.limit] if options.suggest else None,
        )

    def _new_categories(self, scores: Scores) -> list[NewCategory]:
        ranked = (number for number, _ in best_first(scores.concepts.items(), len(scores.concepts)))
        pages = islice((number for number in ranked if self.around.node(number).has_page), suggesting.PAGES)
        return suggesting.new_categories([*pages], self.around)


def _add_roots(sums: dict[Key, float], scores: Mapping[Key, float]) -> None:
    for key, score in scores.items():
        sums[key] += math.sqrt(score)


def _squared_means(sums: dict[Key, float], count: int) -> dict[Key, float]:
    return {key: (total / count) ** 2 for key, total in sums.items()}
