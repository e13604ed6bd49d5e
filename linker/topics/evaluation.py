"""Takes articles out of a knowledge base, and predicts their categories and links from their plain text."""

import zlib
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from statistics import mean
from typing import Generic, NamedTuple

import msgspec
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from kb.errors import InputError
from kb.hierarchy import closure
from kb.maintenance import is_maintenance
from kb.progress import Progress
from kb.store.reader import Store
from kb.vectors import Key
from linker.document import Document
from linker.pipeline import Linker
from linker.topics import published
from linker.topics.finding import TopicFinder
from linker.topics.query import TopicMethod, TopicOptions
from linker.topics.reading import Reading
from linker.topics.scoring import Scores, readings_of, scores_of
from linker.topics.surroundings import Surroundings

CLASSIFIER = "tf-idf classifier"
_THRESHOLDS = (0.0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
_DEPTH = 20
_LEVELS_ABOVE = 2
_GENERAL_RUNS = [
    (TopicMethod.VECTORS, None),
    *((TopicMethod.CATEGORY_GRAPH, pulses) for pulses in (1, 2, 3)),
    *((TopicMethod.DEFAULT, pulses) for pulses in (1, 2)),
]


class ArticleScores(NamedTuple):
    similarity: float
    """The mean score of its ten best matching articles."""
    precision: float
    average_precision: float
    recall: float


class Means(msgspec.Struct, frozen=True):
    """Over the articles with this similarity or more."""

    threshold: float
    articles: int
    precision: float
    average_precision: float
    recall: float
    f: float

    @classmethod
    def of(cls, articles: Collection[ArticleScores], threshold: float = 0.0) -> "Means":
        _, precision, average, recall = map(mean, zip(*articles, strict=True))
        f = 2 * precision * recall / (precision + recall or 1)
        return cls(threshold, len(articles), *(round(value, 4) for value in (precision, average, recall, f)))


class TopicRun(msgspec.Struct, frozen=True):
    task: str
    method: str
    cutoff: int
    """How many predictions precision and recall are taken over."""
    by_threshold: list[Means]
    by_article: dict[str, ArticleScores]


class TopicsReport(msgspec.Struct, frozen=True):
    articles: list[str]
    categories: int
    """How many are scored."""
    runs: list[TopicRun]


class Trial:
    """The articles are the first in the order of a hash, among those that have a scored category."""

    def __init__(self, store: Store, articles: int, min_members: int) -> None:
        self._store = store
        own = {record.id: record.categories for record in store.concepts() if record.has_page}
        sizes = Counter(category for categories in own.values() for category in categories)
        self._scored = {one for one, size in sizes.items() if size >= min_members and not is_maintenance(one)}
        self._gold = {title: self._scored.intersection(categories) for title, categories in own.items()}
        eligible = [title for title, gold in self._gold.items() if gold]
        if not 1 <= articles <= len(eligible) // 2:
            raise InputError(
                f"{len(eligible):,} articles are in a category of {min_members} or more, so between 1 and "
                f"{len(eligible) // 2:,} can be taken out. Change --articles or --min-members."
            )
        self.titles = sorted(eligible, key=lambda title: (zlib.crc32(title.encode()), title))[:articles]

    def readings(self, finder: TopicFinder) -> dict[str, Reading]:
        """Other pages' links keep a taken article as a bare concept, so its mentions are dropped."""
        taken = set(map(finder.around.number_of, self.titles))
        documents = (Document(page.text, page.title) for page in map(self._store.page, self.titles) if page)
        return {
            str(prose.id): reading._replace(
                mentioned={number: one for number, one in reading.mentioned.items() if number not in taken}
            )
            for batch in finder.batches(documents, TopicOptions())
            for prose, reading in zip(batch, readings_of(batch, TopicOptions(), finder.around), strict=True)
        }

    def run(self, rest: Linker, progress: Progress) -> TopicsReport:
        """`rest` was built without the articles."""
        progress.stage("Predicting")
        finder = TopicFinder(rest)
        readings, around = self.readings(finder), finder.around
        similarities = {
            title: sum(score for _, score in reading.articles[: published.ARTICLES]) / published.ARTICLES
            for title, reading in readings.items()
        }

        def predicted(
            method: TopicMethod, titles: Collection[str], pulses: int | None = None
        ) -> dict[str, Scores]:
            options = TopicOptions(method=method, pulses=pulses)
            return {title: scores_of(readings[title], options, around) for title in titles}

        own, general, links = self._own_task(), self._general_task(), self._links_task(around)
        scores = {method: predicted(method, readings) for method in TopicMethod}
        progress.stage("Training the classifier")
        runs = [
            own.run(CLASSIFIER, self._classified(rest.generation.store, readings, progress), similarities)
        ]
        for method in (TopicMethod.VECTORS, TopicMethod.CATEGORY_GRAPH, TopicMethod.DEFAULT):
            runs.append(
                own.run(method, {t: one.categories for t, one in scores[method].items()}, similarities)
            )
        for method, pulses in _GENERAL_RUNS if general.gold else ():
            categories = {t: one.categories for t, one in predicted(method, general.gold, pulses).items()}
            name = f"{method}, {pulses} pulse{'s' * (pulses > 1)}" if pulses else method
            runs.append(general.run(name, categories, similarities))
        for method in (
            (TopicMethod.VECTORS, TopicMethod.LINK_GRAPH, TopicMethod.DEFAULT) if links.gold else ()
        ):
            runs.append(
                links.run(method, {t: one.concepts for t, one in scores[method].items()}, similarities)
            )
        return TopicsReport(self.titles, len(self._scored), runs)

    def _own_task(self) -> "_Task[str]":
        gold = {title: self._gold[title] for title in self.titles}
        return _Task("categories", 3, gold, self._scored.__contains__)

    def _general_task(self) -> "_Task[str]":
        """Only where the category graph reaches. A category's parents and grandparents are right too."""

        def above(categories: Collection[str]) -> set[str]:
            reached = closure(categories, self._store.parent_categories, _LEVELS_ABOVE)
            return {category for category in reached if not is_maintenance(category)}

        gold = {title: above(self._gold[title]) for title in self.titles}
        gold = {title: right for title, right in gold.items() if right != self._gold[title]}
        return _Task("general categories", 5, gold, above(self._scored).__contains__)

    def _links_task(self, around: Surroundings) -> "_Task[int]":
        """Only the links to what is still a concept."""
        taken = set(map(around.number_of, self.titles))
        gold = {}
        for title in self.titles:
            [number] = self._store.numbers_titled(title)
            targets = map(around.number_of, self._store.ids_linked_from(number))
            if right := {target for target in targets if target is not None and target not in taken}:
                gold[title] = right
        return _Task("links", _DEPTH, gold, lambda number: number not in taken)

    def _classified(
        self, rest: Store, readings: Mapping[str, Reading], progress: Progress
    ) -> dict[str, dict[str, float]]:
        """One linear SVM for each category against the rest, on the TF-IDF vectors of the other articles."""
        records = [record for record in rest.concepts() if record.has_page]
        stop_words = "english" if rest.summary.site.language == "en" else None
        words = TfidfVectorizer(
            sublinear_tf=True, stop_words=stop_words, min_df=min(2, len(records) // 100 + 1)
        )
        known = words.fit_transform(map(rest.text_of, records))
        unknown = words.transform(reading.text for reading in readings.values())
        margins = {}
        for done, category in enumerate(sorted(self._scored)):
            members = np.array([category in record.categories for record in records])
            if members.any() and not members.all():
                margins[category] = LinearSVC(random_state=0).fit(known, members).decision_function(unknown)
            progress.advance(done / len(self._scored))
        return {
            title: {one: row[place] for one, row in margins.items()} for place, title in enumerate(readings)
        }


@dataclass(frozen=True)
class _Task(Generic[Key]):
    name: str
    cutoff: int
    gold: Mapping[str, set[Key]]
    is_scored: Callable[[Key], bool]

    def run(
        self, method: str, predicted: Mapping[str, Mapping[Key, float]], similarities: Mapping[str, float]
    ) -> TopicRun:
        articles = {
            title: ArticleScores(similarities[title], *self._measures(predicted[title], right))
            for title, right in self.gold.items()
        }
        reaching = {
            least: [one for one in articles.values() if one.similarity >= least] for least in _THRESHOLDS
        }
        means = [Means.of(some, least) for least, some in reaching.items() if some]
        return TopicRun(self.name, str(method), self.cutoff, means, articles)

    def _measures(self, scores: Mapping[Key, float], right: set[Key]) -> tuple[float, float, float]:
        ranked = sorted(filter(self.is_scored, scores), key=lambda key: (-scores[key], key))
        places = [place for place, key in enumerate(ranked[:_DEPTH], 1) if key in right]
        found = sum(place <= self.cutoff for place in places)
        average = sum(count / place for count, place in enumerate(places, 1)) / min(len(right), _DEPTH)
        return found / self.cutoff, average, found / len(right)
