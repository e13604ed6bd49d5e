"""The COVID-19 wikification paper's experiment, with this linker's systems beside its own."""

import dataclasses
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from kb.errors import InputError
from kb.progress import Progress
from linker.arrays import group_max
from linker.document import Document, LinkOptions
from linker.evaluation.datasets import Dataset, DatasetSize, datasets, split_of
from linker.evaluation.scores import Scores, calibration_error
from linker.learning.counting import without
from linker.learning.examples import Course, Examples
from linker.learning.ranker_fitting import fit_ranker
from linker.learning.texts import LinkedText, wiki_texts
from linker.pipeline import Linker
from linker.ranking.compiled import Compiled
from linker.ranking.evidence import ANY_FORM
from linker.resolving.block import Refiner, mentions_in
from linker.resolving.deciding import standing
from linker.spotting.spotter import spot
from linker.spotting.tokens import Tokens
from linker.tagger.settings import Architecture, TrainingSettings
from linker.tagging.lessons import LessonWriter

PAPER_SETTINGS = TrainingSettings(epochs=50, batch_size=200, learning_rate=5e-5)

_FOLDS = 8
_THRESHOLDS = (0.0, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6)
_SENTENCES_TO_TUNE_ON = 1500
_WORD = re.compile(r"\w+")


class Prediction(NamedTuple):
    start: int
    end: int
    concept: int
    score: float


Predictor = Callable[[Sequence[LinkedText]], list[list[Prediction]]]


class Row(msgspec.Struct, frozen=True):
    system: str
    encoder: str
    weak: Scores
    """A gold mention is found when some word of it has the right concept."""
    strong: Scores
    """It is found when all its words have."""
    exact: Scores
    """It is found when span and concept are the same."""
    calibration_error: float | None
    min_score: float
    """Chosen on the dev split."""
    seconds: float = 0.0
    epochs: float = 0.0


class WikificationReport(msgspec.Struct, frozen=True):
    sizes: dict[str, DatasetSize]
    dataset: str
    split: str
    rows: list[Row]


class Experiment:
    """Priors, ranker and taggers see the training pages only."""

    def __init__(
        self, linker: Linker, dataset: str, split: str, fewest_links: int, progress: Progress
    ) -> None:
        self._store, self._progress, self._split, self._name = (
            linker.generation.store,
            progress,
            split,
            dataset,
        )
        self._generation = linker.generation
        if split not in ("dev", "test") or dataset not in ("full", "ambiguous"):
            raise InputError("The dataset is full or ambiguous, and the split dev or test.")
        progress.stage("Making the datasets")
        made = datasets(self._store, linker.evidence, fewest_links)
        self._sizes = {name: each.size() for name, each in made.items()}
        self._dataset: Dataset = made[dataset]
        if not all(self._dataset.splits.values()):
            raise InputError(
                f"The {dataset} dataset is too small to split. Lower --min-links, or build from more pages."
            )
        self._folder = Compiled(linker.generation.path).folder
        unseen = [title for title in self._store.article_titles() if split_of(title) != "train"]
        self._evidence = without(
            linker.evidence, self._folder, wiki_texts(self._store, unseen)
        ).without_heirs()
        self._course = Course(self._evidence, self._folder, raw=True)
        self._examples = list(self._training_examples())
        self._ranker = fit_ranker(self._examples)
        fast = linker.means(LinkOptions(fast=True, min_score=0))
        self._means = dataclasses.replace(
            fast, evidence=self._evidence, ranker=self._ranker, corrections=None, reads_abbreviations=False
        )

    def run(self, trainings: Sequence[TrainingSettings], hybrid: bool = True) -> WikificationReport:
        """With `hybrid`, each of our taggers is also scored with the plain names left to the majority."""
        rows = [
            self._row("majority baseline", "", self._majority, tuned=False),
            self._row("ranker", "", self._with(None)),
        ]
        rows += [row for settings in trainings for row in self._trained_rows(settings, hybrid)]
        return WikificationReport(self._sizes, self._name, self._split, rows)

    def _training_examples(self) -> Iterator[Examples]:
        by_page = defaultdict(list)
        for sentence in self._dataset.splits["train"]:
            by_page[sentence.title].append(sentence)
        titles = sorted(by_page)
        for fold in filter(None, (titles[first::_FOLDS] for first in range(_FOLDS))):
            evidence = without(self._evidence, self._folder, wiki_texts(self._store, fold))
            yield from self._course.unseen_examples(
                [text for title in fold for text in by_page[title]], evidence
            )

    def _trained_rows(self, settings: TrainingSettings, hybrid: bool) -> Iterator[Row]:
        from linker.tagger.devices import choose_device
        from linker.tagger.engine import Engine
        from linker.tagger.training import load_encoder, train
        from linker.tagging.refining import refiner_of

        is_published = settings.architecture == Architecture.TOKENS
        writer = LessonWriter(self._store, self._ranker, raw=True)
        for examples in self._examples:
            writer.add(examples, is_held_out=False)
        for examples in self._course.unseen_examples(self._dataset.splits["dev"], self._evidence):
            writer.add(examples, is_held_out=True)
        lessons = writer.lessons(self._dataset.concepts if is_published else None)
        with tempfile.TemporaryDirectory() as scratch:
            encoder = load_encoder(settings, self._progress)
            trained = train(encoder, lessons, settings, 60 * settings.minutes, Path(scratch), self._progress)
        engine = Engine(trained.tagger, choose_device(settings.device))
        published = f"per-token softmax, {'frozen' if settings.frozen else 'fine-tuned'}"
        systems = {published if is_published else "tagger": True}
        if hybrid and not is_published:
            systems["hybrid"] = False
        for system, reads_all in systems.items():
            row = self._row(
                system,
                trained.tagger.source,
                self._with(refiner_of(engine, self._evidence, self._store, reads_all)),
            )
            yield msgspec.structs.replace(
                row, seconds=round(trained.position.seconds, 1), epochs=round(trained.epochs, 2)
            )

    def _with(self, tagger: Refiner | None) -> Predictor:
        means, number = dataclasses.replace(self._means, tagger=tagger), cache(self._generation.find)
        return lambda sentences: [
            [Prediction(m.start, m.end, number(m.concept.id), m.score) for m in mentions if m.concept]
            for mentions in mentions_in([Document(sentence.text) for sentence in sentences], means)
        ]

    def _majority(self, sentences: Sequence[LinkedText]) -> list[list[Prediction]]:
        """Every longest anchor of a scored concept, with its most linked sense."""
        lexicon = self._evidence.lexicon
        tokens = Tokens([sentence.text for sentence in sentences], lexicon.words)
        spans = spot(tokens, lexicon)
        owners, senses = lexicon.senses_of(spans.names)
        links = self._evidence.counts.sense_links[senses, ANY_FORM]
        is_best = (links > 0) & (links == group_max(owners, links, len(spans))[owners])
        is_best &= np.isin(lexicon.sense_concepts[senses], list(self._dataset.concepts))
        concepts = group_max(owners[is_best], lexicon.sense_concepts[senses[is_best]], len(spans), -1)
        predictions: list[list[Prediction]] = [[] for _ in sentences]
        for row in standing(spans, np.zeros(len(spans)), np.flatnonzero(concepts >= 0)).tolist():
            number = tokens.text_numbers[spans.firsts[row]]
            shift = tokens.text_starts[number]
            predictions[number].append(
                Prediction(spans.starts[row] - shift, spans.ends[row] - shift, concepts[row], 1.0)
            )
        return predictions

    def _row(self, system: str, encoder: str, predict: Predictor, tuned: bool = True) -> Row:
        self._progress.stage(f"Scoring {system} {encoder}".strip())
        sentences, least = self._dataset.splits[self._split], 0.0
        predictions = predict(sentences)
        if tuned:
            dev = self._dataset.splits["dev"][:_SENTENCES_TO_TUNE_ON]
            on_dev = predictions[: len(dev)] if self._split == "dev" else predict(dev)
            least = max(
                _THRESHOLDS, key=lambda threshold: _measures(self._dataset, dev, on_dev, threshold)[2].f1
            )
        judged = [
            (prediction.score, prediction[:3] in self._dataset.gold(sentence))
            for sentence, predicted in zip(sentences, predictions, strict=True)
            for prediction in predicted
            if prediction.concept in self._dataset.concepts and prediction.score >= least
        ]
        error = (
            calibration_error([score for score, _ in judged], [right for _, right in judged])
            if tuned
            else None
        )
        row = Row(system, encoder, *_measures(self._dataset, sentences, predictions, least), error, least)
        self._progress.note(f"{system} {encoder}".strip() + f": exact F1 {row.exact.f1:.3f}")
        return row


def _measures(
    dataset: Dataset, sentences: Sequence[LinkedText], predictions: list[list[Prediction]], least: float
) -> tuple[Scores, Scores, Scores]:
    """Weak, strong and exact."""
    counts: Counter[str] = Counter()
    for sentence, all_predicted in zip(sentences, predictions, strict=True):
        predicted = [p for p in all_predicted if p.score >= least and p.concept in dataset.concepts]
        counts["predicted"] += len(predicted)
        for start, end, concept in dataset.gold(sentence):
            right = [p for p in predicted if p.concept == concept]
            words = [word.span() for word in _WORD.finditer(sentence.text, start, end)]
            hits = [any(p.start < last and first < p.end for p in right) for first, last in words]
            is_exact = any((p.start, p.end) == (start, end) for p in right)
            counts.update(
                gold=1, weak=any(hits) or is_exact, strong=all(hits or [False]) or is_exact, exact=is_exact
            )
    weak, strong, exact = (
        Scores.of(counts[kind], max(counts[kind], counts["predicted"]), counts["gold"])
        for kind in ("weak", "strong", "exact")
    )
    return weak, strong, exact
