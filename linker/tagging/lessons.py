"""Writes down what the tagger is to learn from a knowledge base's examples."""

import dataclasses
from collections import Counter

import numpy as np

from kb.store.reader import Store
from linker.arrays import Array
from linker.learning.examples import Examples
from linker.learning.labels import UNLINKED_WEIGHT
from linker.learning.marked import touches
from linker.ranking.ranker import Ranker
from linker.resolving.deciding import standing
from linker.resolving.scoring import scored
from linker.sentences import SENTENCES_A_CONCEPT
from linker.spotting.spotter import Spans
from linker.tagger.questions import AskedCandidates, AskedSpans, Lessons, Marks, SpanAnswers, WindowTerms
from linker.tagging.windows import ConceptTexts, Windows, is_doubtful, questions

_LABELLED_REPEATS = 3


class LessonWriter:
    def __init__(self, store: Store, ranker: Ranker, raw: bool = False) -> None:
        """With `raw`, every sentence and span is taught, and the links are taken as they stand."""
        self._store, self._ranker, self._raw = store, ranker, raw
        self._texts: list[str] = []
        self._terms: list[WindowTerms] = []
        self._spans: list[AskedSpans] = []
        self._answers: list[SpanAnswers] = []
        self._candidates: list[AskedCandidates] = []
        self._is_right: list[Array] = []
        self._marks: list[Marks] = []
        self._span_count = 0
        self._taught: Counter[int] = Counter()

    def add(self, examples: Examples, is_held_out: bool) -> None:
        marked, labels, spans = examples.marked, examples.labels, examples.spans
        first = scored(
            examples.evidence, self._ranker, marked.tokens, spans, examples.candidates, examples.features
        )
        is_open = is_doubtful(first, spans.names < 0) | self._raw
        is_open &= labels.sense_weights + labels.mention_weights > 0
        windows = Windows(marked.tokens)
        if not (self._raw or marked.is_labelled.all()):
            self._keep_within_cap(
                windows, *questions(first, is_open, windows)[:2], Counter() if is_held_out else self._taught
            )
        asked_spans, asked, rows, candidate_rows = questions(first, is_open, windows)

        shift = len(self._texts)
        self._spans.append(dataclasses.replace(asked_spans, windows=asked_spans.windows + shift))
        self._answers.append(
            SpanAnswers(labels.is_mention, labels.mention_weights, labels.sense_weights).take(rows)
        )
        self._candidates.append(dataclasses.replace(asked, spans=asked.spans + self._span_count))
        self._is_right.append(
            examples.candidates.concepts[candidate_rows] == labels.concepts[rows][asked.spans]
        )
        marks = self._marks_of(examples, windows)
        self._marks.append(dataclasses.replace(marks, windows=marks.windows + shift))
        is_labelled = marked.is_labelled[marked.tokens.text_starts.searchsorted(windows.starts, "right") - 1]
        outside_weights = np.where(is_labelled | self._raw, 1.0, 2 * UNLINKED_WEIGHT)
        repeats = np.where(is_labelled, _LABELLED_REPEATS, 1)
        self._terms.append(WindowTerms(np.full(len(is_labelled), is_held_out), outside_weights, repeats))
        self._texts += windows.texts()
        self._span_count += len(rows)

    def lessons(self, only: frozenset[int] | None = None) -> Lessons:
        """With `only`, the marks of other concepts name none."""
        candidates, marks = AskedCandidates.joined(self._candidates), Marks.joined(self._marks)
        if only is not None:
            marks.concepts[~np.isin(marks.concepts, list(only))] = -1
        used = np.union1d(candidates.concepts, marks.concepts)
        used = used[used >= 0]
        texts = ConceptTexts(self._store)

        def renumbered(concepts: Array) -> Array:
            return np.where(concepts >= 0, used.searchsorted(concepts), -1)

        return Lessons(
            self._texts,
            [texts.of(number) for number in used.tolist()],
            [self._store.concept(number).key for number in used.tolist()],
            WindowTerms.joined(self._terms),
            AskedSpans.joined(self._spans),
            SpanAnswers.joined(self._answers),
            dataclasses.replace(candidates, concepts=renumbered(candidates.concepts)),
            np.concatenate(self._is_right),
            dataclasses.replace(marks, concepts=renumbered(marks.concepts)),
        )

    def _keep_within_cap(
        self, windows: Windows, spans: AskedSpans, candidates: AskedCandidates, taught: Counter[int]
    ) -> None:
        """A sentence is taught while a concept that is in doubt in it lacks its share of sentences."""
        known = candidates.concepts >= 0
        kept = []
        for window, concept in dict.fromkeys(
            zip(
                spans.windows[candidates.spans[known]].tolist(),
                candidates.concepts[known].tolist(),
                strict=True,
            )
        ):
            taught[concept] += 1
            if taught[concept] <= SENTENCES_A_CONCEPT:
                kept.append(window)
        windows.keep(np.array(kept, np.int64))

    def _marks_of(self, examples: Examples, windows: Windows) -> Marks:
        """The links, what they imply elsewhere on their page, and the doubtful names at no weight."""
        marked, labels, spans = examples.marked, examples.labels, examples.spans
        is_implied = (labels.is_mention | (labels.mention_weights == 0)) & ~touches(spans, marked.in_link)
        both = Spans.joined([marked.links, spans.take(is_implied)])
        concepts = np.append(marked.targets, labels.concepts[is_implied])
        weights = np.append(
            np.ones(len(marked.links)), (labels.is_mention * labels.mention_weights)[is_implied]
        )
        rows = standing(both, (weights > 0) * 1, np.arange(len(both)))
        stretches, held = windows.stretches(both.starts[rows], both.ends[rows])
        return Marks(
            stretches.windows, stretches.starts, stretches.ends, concepts[rows[held]], weights[rows[held]]
        )
