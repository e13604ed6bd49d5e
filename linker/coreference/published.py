"""The Wikitology paper's twelve features, from each entity's article and category vectors."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from kb.errors import InputError
from kb.generation import Generation
from kb.progress import Progress
from kb.reopening import GenerationAddress
from kb.search.engines import ClusterAccess
from kb.vectors import EntityQuery, Vectors
from kb.workers import map_on_all_cores
from linker.arrays import Array
from linker.coreference.finding import Entity
from linker.coreference.names import Class
from linker.coreference.rows import Pairs, Rows, numbers_of, one_hot, rows_of, unit_rows

SIMILARITIES = (
    "same top article",
    "same top category",
    "cosine of the top 5 articles",
    "cosine of the top 4 categories",
    "cosine of the top 8 articles",
    "same top article, weighted",
    "same top category, weighted",
)
DISSIMILARITIES = (
    "people with different top articles",
    "organisations with different top articles",
    "top articles in one disambiguation set",
    "different people, weighted",
    "different organisations, weighted",
)

_LONGEST_NAMES_WEIGHT = 4.0
_QUERIES_A_BATCH = 1_000
_FEWEST_FOR_ALL_CORES = 8_000
_TYPE_OF_CLASS = {
    Class.PERSON: ("person", "human"),
    Class.ORGANISATION: ("organization",),
    Class.PLACE: ("place", "geographic location"),
}


class Matches:
    """What the search index answers for each entity."""

    def __init__(
        self,
        entities: Sequence[Entity],
        generation: Generation,
        progress: Progress,
        access: ClusterAccess | None,
    ) -> None:
        """With `access`, by which other processes reach the index, a large load uses all cores."""
        found = _vectors(entities, generation, progress, access)
        self._classes = np.array([entity.class_ for entity in entities])
        self._article = np.array([one.articles[0][0] if one.articles else -1 for one in found])
        self._article_score = np.array([one.articles[0][1] if one.articles else 0 for one in found])
        self._category = numbers_of([one.categories[0][0] if one.categories else None for one in found])
        self._category_score = np.array([one.categories[0][1] if one.categories else 0 for one in found])
        self._five_articles = unit_rows(rows_of(dict(one.articles[:5]) for one in found))
        self._eight_articles = unit_rows(rows_of(dict(one.articles) for one in found))
        self._four_categories = unit_rows(rows_of(dict(one.categories) for one in found))
        sets = {
            number: generation.store.concept(number).disambiguations if number >= 0 else []
            for number in set(self._article.tolist())
        }
        self._disambiguations = rows_of(sets[number] for number in self._article.tolist())

    @property
    def top_articles(self) -> Rows:
        return one_hot(self._article)

    @property
    def top_categories(self) -> Rows:
        return one_hot(self._category)

    def features(self, pairs: Pairs) -> list[Array]:
        """`SIMILARITIES`, then `DISSIMILARITIES`."""
        same_article, same_category = pairs.same(self._article), pairs.same(self._category)
        article_score, category_score = (
            (scores[pairs.firsts] + scores[pairs.seconds]) / 2
            for scores in (self._article_score, self._category_score)
        )
        differ = pairs.differ(self._article)
        people, organisations = (
            differ & pairs.least(self._classes == class_) for class_ in (Class.PERSON, Class.ORGANISATION)
        )
        return [
            same_article,
            same_category,
            pairs.dot(self._five_articles),
            pairs.dot(self._four_categories),
            pairs.dot(self._eight_articles),
            same_article * article_score,
            same_category * category_score,
            people,
            organisations,
            differ & (pairs.dot(self._disambiguations) > 0),
            people * (1 - article_score),
            organisations * (1 - article_score),
        ]


def _vectors(
    entities: Sequence[Entity], generation: Generation, progress: Progress, access: ClusterAccess | None
) -> list[Vectors]:
    iris = lru_cache(maxsize=None)(partial(_iris, generation))
    queries = [_query(one, iris(one.described.type, one.described.subtype, one.class_)) for one in entities]
    # Entities of one name match the same concepts, which the vectorizer then has at hand.
    order = sorted(range(len(entities)), key=lambda number: entities[number].described.longest.lower())
    batches = (
        [queries[number] for number in order[start : start + _QUERIES_A_BATCH]]
        for start in range(0, len(order), _QUERIES_A_BATCH)
    )
    if not access or len(queries) < _FEWEST_FOR_ALL_CORES:
        answers = (_answer(generation, batch) for batch in batches)
    else:
        work = partial(_answer_in_worker, GenerationAddress.of(generation, access))
        answers = (batch for batch in map_on_all_cores(work, batches))
    found: list[Vectors] = []
    for batch in answers:
        found += batch
        progress.advance(len(found) / len(queries))
    return [found[place] for place in np.argsort(order).tolist()]


def _query(entity: Entity, types: frozenset[str]) -> EntityQuery:
    described = entity.described
    names = dict.fromkeys(described.names, 1.0) | {described.longest: _LONGEST_NAMES_WEIGHT}
    return EntityQuery(names, types, " ".join([*described.nominals, described.context]))


def _iris(generation: Generation, type_: str, subtype: str, class_: Class) -> frozenset[str]:
    """The caller's types need not be the knowledge base's."""
    found = frozenset[str]()
    for label in filter(None, [type_, subtype, *_TYPE_OF_CLASS.get(class_, ())]):
        try:
            found |= generation.store.types.resolve([label])
        except InputError:
            continue
    return found


def _answer(generation: Generation, queries: list[EntityQuery]) -> list[Vectors]:
    return list(generation.vectorizer.vectors(queries, articles=8, categories=4))


def _answer_in_worker(address: GenerationAddress, queries: list[EntityQuery]) -> list[Vectors]:
    return _answer(address.opened(), queries)
