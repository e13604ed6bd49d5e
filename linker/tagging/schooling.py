"""Trains a knowledge base's tagger, and makes it the active one only if it earns that."""

import dataclasses
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from kb.errors import InputError, ModelError
from kb.folder import KBFolder, exclusive
from kb.generation import Generation
from kb.progress import Progress
from linker.document import LinkOptions
from linker.evaluation.scores import Scores
from linker.learning.counting import without
from linker.learning.examples import Course
from linker.learning.labelled import labelled_texts, stored_documents
from linker.learning.texts import LinkedText, first_of, lot, wiki_texts
from linker.models import Models
from linker.pipeline import RANKER, Linker
from linker.ranking.compiled import Compiled
from linker.ranking.evidence import Evidence
from linker.tagger.questions import Lessons
from linker.tagger.requirements import has_accelerator
from linker.tagger.settings import TrainingSettings
from linker.tagging.lessons import LessonWriter
from linker.tagging.trial import trial

if TYPE_CHECKING:
    from linker.tagger.encoder import Encoder

_SHARE_HELD_OUT = 0.1
_HELD_OUT_CHARACTERS = 600_000
_MOST_CHARACTERS = 200_000_000
_CHARACTERS_A_CPU_MINUTE = 1_500_000
_LOOKUPS_A_BATCH = 150
_TRIED_CHARACTERS_A_MINUTE, _LEAST_TRIED = 60_000, 20_000
_SMALL_WIDTH = 384
"""A wider encoder is deeper too, and reads more slowly by about the cube."""
_SHARE_OF_TIME_FOR_TRIALS = 0.08


class TrainingReport(msgspec.Struct, frozen=True):
    model: str
    """The one that is active now."""
    activated: bool
    """Whether that is the new one."""
    held_out: dict[str, Scores]
    """Of the ranker, the new tagger and any earlier one, on texts that none has seen."""
    encoder: str
    steps: int = 0
    epochs: float = 0.0
    seconds: float = 0.0


class School:
    def __init__(self, folder: KBFolder, generation: Generation, progress: Progress) -> None:
        self._generation, self._store, self._progress = generation, generation.store, progress
        self._models = Models(folder.models)
        self._linker = Linker(generation, None, None)
        self._compiled = Compiled(generation.path).folder
        self._titles = sorted(self._store.article_titles(), key=lot)
        self._labelled = labelled_texts(stored_documents(folder), self._store)
        if len(self._titles) < 2 and len(self._labelled) < 2:
            raise InputError(
                "There is no linked text to train on. Build from a wiki, or add --labelled FILE."
            )

    def lessons(self, characters: int = _MOST_CHARACTERS) -> Lessons:
        """From about so many characters of the wiki, and all labelled documents."""
        self._progress.stage("Preparing lessons")
        named_like = self._linker.means(LinkOptions()).named_like
        course = Course(self._unseeing, self._compiled, named_like, _LOOKUPS_A_BATCH)
        writer = LessonWriter(self._store, self._linker.ranker)
        held_out = {text.title for texts in self._held_out for text in texts}
        pages = first_of(
            takewhile(lambda text: text.title not in held_out, wiki_texts(self._store, self._titles)),
            characters,
        )
        labelled = [text for text in self._labelled if text.title not in held_out]
        done, total = 0, len(pages) + len(labelled)
        for texts, out_of in ((pages, len(self._titles)), (labelled, len(self._labelled))):
            for examples in course.examples(texts, out_of):
                writer.add(examples, is_held_out=False)
                done += len(examples.marked.texts)
                self._progress.advance(done / total)
        for texts in self._held_out:
            for examples in course.unseen_examples(texts, self._unseeing):
                writer.add(examples, is_held_out=True)
        return writer.lessons()

    def train(
        self, encoder: "Encoder", settings: TrainingSettings, force: bool, began: float
    ) -> TrainingReport:
        """The time limit counts from `began`, on the monotonic clock."""
        from linker.tagger.training import train

        with self._training():
            characters = (
                _MOST_CHARACTERS
                if has_accelerator(settings.device)
                else int(_CHARACTERS_A_CPU_MINUTE * settings.minutes)
            )
            lessons = self.lessons(min(characters, _MOST_CHARACTERS))
            left = 60 * settings.minutes * (1 - _SHARE_OF_TIME_FOR_TRIALS) - (time.monotonic() - began)
            trained = train(encoder, lessons, settings, max(1.0, left), self._models.training, self._progress)
            folder = self._models.training / "model"
            shutil.rmtree(folder, ignore_errors=True)
            trained.tagger.save(folder)
            tried = max(
                _LEAST_TRIED,
                int(
                    _TRIED_CHARACTERS_A_MINUTE * settings.minutes * min(1, _SMALL_WIDTH / encoder.width) ** 3
                ),
            )
            report = self._admit(folder, settings.device, force, tried)
            if report.activated:
                shutil.rmtree(self._models.training)
            else:
                self._progress.note(f"To use the new model all the same: train KB --import {folder} --force")
        seconds = round(time.monotonic() - began, 1)
        return msgspec.structs.replace(
            report, steps=trained.position.steps, epochs=round(trained.epochs, 2), seconds=seconds
        )

    def adopt(self, folder: Path, device: str, force: bool) -> TrainingReport:
        """Takes a model that was trained elsewhere."""
        with self._training():
            return self._admit(folder, device, force, _HELD_OUT_CHARACTERS // 4)

    def _admit(self, folder: Path, device: str, force: bool, characters: int) -> TrainingReport:
        from linker.tagger.engine import Engine
        from linker.tagging.refining import refiner_of

        self._progress.stage("Comparing on held-out text")
        new, active = Engine.load(folder, device), self._models.active()
        engines = {RANKER: None, "new tagger": new}
        if active:
            try:
                engines[active] = Engine.load(self._models.path(active), device)
            except ModelError:
                self._progress.note(f"The active model {active} is damaged, so it is not compared.")
        texts = [text for kind in self._held_out for text in first_of(kind, characters)]
        means = dataclasses.replace(self._linker.means(LinkOptions()), evidence=self._unseeing)
        scores = {
            name: trial(
                texts,
                dataclasses.replace(
                    means, tagger=refiner_of(engine, self._unseeing, self._store) if engine else None
                ),
                self._generation,
            )
            for name, engine in engines.items()
        }
        activated = force or scores["new tagger"].f1 >= max(score.f1 for score in scores.values())
        name = self._models.activate(folder) if activated else active or RANKER
        return TrainingReport(name, activated, scores, new.tagger.source)

    @cached_property
    def _held_out(self) -> tuple[list[LinkedText], list[LinkedText]]:
        """The pages and the labelled documents with the highest lots: every training spares the same."""
        titles = self._titles[: -1 - _held_out_count(len(self._titles)) : -1]
        labelled = self._labelled[: -1 - _held_out_count(len(self._labelled)) : -1]
        return first_of(wiki_texts(self._store, titles), _HELD_OUT_CHARACTERS), first_of(
            labelled, _HELD_OUT_CHARACTERS
        )

    @cached_property
    def _unseeing(self) -> Evidence:
        return without(
            self._linker.evidence, self._compiled, [text for texts in self._held_out for text in texts]
        )

    @contextmanager
    def _training(self) -> Iterator[None]:
        lock = self._models.training.with_suffix(".lock")
        with exclusive(lock, "Another training of this knowledge base is running. Wait for it to end."):
            yield


def _held_out_count(texts: int) -> int:
    return max(1, round(_SHARE_HELD_OUT * texts)) if texts > 1 else 0
