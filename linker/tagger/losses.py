"""The loss of a batch of lessons."""

import dataclasses
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from linker.arrays import Array, expand
from linker.tagger.encoder import Pieces
from linker.tagger.heads import BEGINS, INSIDE, TokenHead, tag_logs
from linker.tagger.layout import Layout
from linker.tagger.model import Tagger
from linker.tagger.questions import Lessons, Stretches

AnyStretches = TypeVar("AnyStretches", bound=Stretches)

_TAGGING_WEIGHT = 0.3


class Loss:
    def __init__(self, tagger: Tagger, lessons: Lessons) -> None:
        self._tagger, self._lessons = tagger, lessons
        classes = {key: number for number, key in enumerate(tagger.classes, 1)}
        self._classes = np.array([*(classes.get(key, 0) for key in lessons.concept_keys), 0])

    def __call__(self, windows: Array, split: list[Pieces]) -> Tensor:
        """Summed over these windows, which are `split` into pieces."""
        tagger, lessons, layout = self._tagger, self._lessons, Layout(split)
        states = tagger.encoder([pieces.ids for pieces in split])
        marks, _ = _of_windows(lessons.marks, windows)
        firsts, afters = layout.covering(marks)
        owners, marked = expand(firsts, afters)
        weights = lessons.terms.outside_weights[windows][layout.windows] * layout.is_text
        weights[marked] = marks.weights[owners]
        tags = np.zeros(len(weights), np.int64)

        if isinstance(tagger.head, TokenHead):
            tags[marked] = self._classes[marks.concepts[owners]]
            return self._weighted(
                functional.cross_entropy(
                    tagger.head.classes(states).float(), tagger.tensor(tags), reduction="none"
                ),
                weights,
            )
        tags[marked] = np.where(marked == firsts[owners], BEGINS, INSIDE)
        with torch.autocast(tagger.device.type, enabled=False):
            pieces = tagger.head(states)
            tagging = self._weighted(
                functional.nll_loss(tag_logs(pieces), tagger.tensor(tags), reduction="none"), weights
            )
        return _TAGGING_WEIGHT * tagging + self._of_spans(pieces, layout, windows)

    def _of_spans(self, pieces: Tensor, layout: Layout, windows: Array) -> Tensor:
        tagger, lessons = self._tagger, self._lessons
        spans, span_rows = _of_windows(lessons.spans, windows)
        answers = lessons.answers.take(span_rows)
        owners, rows = expand(
            *(lessons.candidates.spans.searchsorted(span_rows, side) for side in ("left", "right"))
        )
        candidates = dataclasses.replace(lessons.candidates.take(rows), spans=owners)
        with torch.autocast(tagger.device.type, enabled=False):
            mentions, senses = tagger.score(pieces, layout, spans, candidates, lessons.concept_texts)
            is_mention = tagger.tensor(answers.is_mention * 1.0)
            by_mention = functional.binary_cross_entropy_with_logits(mentions, is_mention, reduction="none")
            senses, groups = senses.clamp(max=30), tagger.tensor(owners)
            totals = torch.ones_like(mentions).index_add(0, groups, senses.exp())
            by_sense = totals.log().index_add(
                0, groups, -senses * tagger.tensor(lessons.is_right[rows] * 1.0)
            )
        return self._weighted(by_mention, answers.mention_weights) + self._weighted(
            by_sense, answers.sense_weights
        )

    def _weighted(self, losses: Tensor, weights: Array) -> Tensor:
        return (losses * self._tagger.tensor(weights)).sum()


def _of_windows(stretches: AnyStretches, windows: Array) -> tuple[AnyStretches, Array]:
    """Those in these windows, with the windows numbered from 0; and their rows."""
    owners, rows = expand(
        stretches.windows.searchsorted(windows), stretches.windows.searchsorted(windows, "right")
    )
    return dataclasses.replace(stretches.take(rows), windows=owners), rows
