"""Documents in, topics out."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import chain, islice

import msgspec

from kb.errors import InputError
from kb.reopening import GenerationAddress
from kb.search.engines import ClusterAccess
from kb.search.query import check_is_text
from kb.vectors import Key, best_first
from kb.workers import map_on_all_cores
from linker.document import Document, LinkOptions
from linker.pipeline import Linker
from linker.prose import prose_of
from linker.topics import published
from linker.topics.query import NewCategory, Topic, TopicMethod, TopicOptions, Topics
from linker.topics.reading import mentioned_in
from linker.topics.scoring import Prose, Scores, readings_of, scores_of
from linker.topics.surroundings import Surroundings

_DOCUMENTS_A_BATCH = 16
_FEWEST_FOR_ALL_CORES = 256
_LINKING = LinkOptions(fast=True, min_score=0.1)
_LEAST_SCORE, _LEAST_SHARE_OF_BEST = 0.0005, 0.01


_Scored = tuple[str | None, Scores]


class TopicFinder:
    """One generation's. It may serve many threads."""

    def __init__(self, linker: Linker, access: ClusterAccess | None = None) -> None:
        """With `access`, by which other processes reach the index, many documents use all cores."""
        self._linker, self._access = linker, access
        self.around = Surroundings(linker.generation)

    def each(self, documents: Iterable[Document], options: TopicOptions) -> Iterator[Topics]:
        for id_, scores in self._scored(documents, options):
            yield self._topics(id_, scores, options)

    def together(self, documents: Iterable[Document], options: TopicOptions) -> Topics:
        """What the documents have in common. A topic of all of them beats one that is stronger in a few."""
        if options.method is TopicMethod.DEFAULT and not options.pulses:
            options = msgspec.structs.replace(options, pulses=published.CATEGORY_PULSES)
        concepts: dict[int, float] = defaultdict(float)
        categories: dict[str, float] = defaultdict(float)
        count = 0
        for _, scores in self._scored(documents, options):
            count += 1
            _add_roots(concepts, scores.concepts)
            _add_roots(categories, scores.categories)
        if not count:
            raise InputError("There is no document to find topics in. Give at least one.")
        common = Scores(_squared_means(concepts, count), _squared_means(categories, count))
        return msgspec.structs.replace(self._topics(None, common, options), documents=count)

    def batches(self, documents: Iterable[Document], options: TopicOptions) -> Iterator[list[Prose]]:
        documents = iter(documents)
        while batch := [*islice(documents, _DOCUMENTS_A_BATCH)]:
            texts = [prose_of(document.text, document.sections) for document in batch]
            check_is_text("".join(texts), "A document")
            mentions = (
                [one.mentions for one in self._linker.link(batch, _LINKING)]
                if options.method is TopicMethod.DEFAULT
                else [[]] * len(batch)
            )
            yield [
                Prose(document.id, text, mentioned_in(found, self.around))
                for document, text, found in zip(batch, texts, mentions, strict=True)
            ]

    def _scored(self, documents: Iterable[Document], options: TopicOptions) -> Iterator[_Scored]:
        documents, generation = iter(documents), self.around.generation
        first = [*islice(documents, _FEWEST_FOR_ALL_CORES)]
        batches = self.batches(chain(first, documents), options)
        if not self._access or len(first) < _FEWEST_FOR_ALL_CORES:
            return chain.from_iterable(_score(self.around, options, batch) for batch in batches)
        address = GenerationAddress.of(generation, self._access)
        return chain.from_iterable(map_on_all_cores(partial(_score_in_worker, address, options), batches))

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
        from linker.topics import suggesting  # SciPy loads slower than a text's topics are found

        ranked = (number for number, _ in best_first(scores.concepts.items(), len(scores.concepts)))
        pages = islice((number for number in ranked if self.around.node(number).has_page), suggesting.PAGES)
        return suggesting.new_categories([*pages], self.around)


def _score(around: Surroundings, options: TopicOptions, batch: list[Prose]) -> list[_Scored]:
    readings = zip(batch, readings_of(batch, options, around), strict=True)
    return [(prose.id, scores_of(reading, options, around)) for prose, reading in readings]


_surroundings_in_worker = lru_cache(maxsize=1)(Surroundings)


def _score_in_worker(address: GenerationAddress, options: TopicOptions, batch: list[Prose]) -> list[_Scored]:
    return _score(_surroundings_in_worker(address.opened()), options, batch)


def _add_roots(sums: dict[Key, float], scores: Mapping[Key, float]) -> None:
    for key, score in scores.items():
        sums[key] += math.sqrt(score)


def _squared_means(sums: dict[Key, float], count: int) -> dict[Key, float]:
    return {key: (total / count) ** 2 for key, total in sums.items()}
