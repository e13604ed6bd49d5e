"""Gives the tagger its say on a block's doubtful spans, and takes the unlisted names that it finds."""

import dataclasses
from collections.abc import Callable
from functools import cached_property

import numpy as np

from kb.store.reader import Store
from linker.arrays import Array
from linker.ranking.candidates import Candidates
from linker.ranking.evidence import Evidence
from linker.ranking.ranker import Logits
from linker.resolving.scoring import Scored
from linker.spotting import tokens as shape
from linker.spotting.spotter import Spans
from linker.tagger.engine import Engine, Found
from linker.tagging.windows import ConceptTexts, Windows, is_doubtful, questions, unlisted_words

_LONGEST_UNLISTED = 12
_SURELY, _SURELY_NOT = 20.0, -20.0


class TaggerRefiner:
    def __init__(self, engine: Engine, evidence: Evidence, store: Store, reads_all: bool = False) -> None:
        """With `reads_all`, no span is left to the majority."""
        self._engine, self._evidence, self._store, self._reads_all = engine, evidence, store, reads_all
        self._concept_texts = ConceptTexts(store)

    def refine(
        self, first: Scored, rescore: Callable[[Spans], Scored], is_certain: Array, is_free: Array
    ) -> Scored:
        tokens, spans = first.tokens, first.spans
        is_open = ~first.is_plain if self._engine.names_concepts else is_doubtful(first, is_certain)
        is_open = (is_open | self._reads_all) & (is_certain | is_free[tokens.text_numbers[spans.firsts]])
        words = np.arange(len(tokens)) if self._reads_all else unlisted_words(first, self._evidence)
        words = words[is_free[tokens.text_numbers[words]]]
        windows = Windows(tokens)
        starts, ends = (
            np.append(*pair)
            for pair in (
                (spans.starts[is_open], tokens.starts[words]),
                (spans.ends[is_open], tokens.ends[words]),
            )
        )
        windows.keep(windows.holding(starts, ends))
        if not len(windows.starts):
            return first
        reading = self._engine.read(windows.texts())
        found = reading.found()
        tagged, rows = self._as_spans(found, windows, first)
        found = found.take(rows)
        logits = np.log(found.probabilities / np.maximum(1 - found.probabilities, 1e-6))
        if self._engine.names_concepts:
            return self._with_named_concepts(first, is_open, tagged, found, logits)

        is_new = ~np.isin(tagged.extents, spans.extents) & is_free[tokens.text_numbers[tagged.firsts]]
        scored = rescore(tagged.take(is_new)) if is_new.any() else first
        asked_spans, asked, span_rows, rows = questions(
            scored, np.append(is_open, np.ones(is_new.sum(), bool)), windows
        )
        numbers, places = np.unique(asked.concepts, return_inverse=True)
        texts = [self._concept_texts.of(number) if number >= 0 else "" for number in numbers.tolist()]
        mentions, senses = reading.score(asked_spans, dataclasses.replace(asked, concepts=places), texts)
        scored.logits.mentions[span_rows], scored.logits.senses[rows] = mentions, senses
        scored.logits.mentions[len(spans) :] = logits[is_new]
        scored.is_tagged[span_rows] = True
        return scored

    def _as_spans(self, found: Found, windows: Windows, first: Scored) -> tuple[Spans, Array]:
        """Widened to whole words. Also gives the rows of `found` that are kept."""
        tokens, shifts = first.tokens, windows.starts[found.windows]
        firsts, afters = tokens.covering(found.starts + shifts, found.ends + shifts)
        word_starts = np.flatnonzero(~tokens.glued)
        firsts = word_starts[word_starts.searchsorted(firsts, "right") - 1]
        afters = word_starts[word_starts.searchsorted(afters)]
        is_name = tokens.has(shape.WORD | shape.NUMBER, firsts) & tokens.has(
            shape.WORD | shape.NUMBER, afters - 1
        )
        is_name &= (
            (afters > firsts)
            & (afters - firsts <= _LONGEST_UNLISTED)
            & (tokens.ends[afters - 1] - tokens.starts[firsts] > 1)
        )
        rows = np.flatnonzero(is_name)
        spans = Spans.of_characters(
            tokens, tokens.starts[firsts[rows]], tokens.ends[afters[rows] - 1], self._evidence.lexicon
        )
        distinct = np.unique(spans.extents, return_index=True)[1]
        return spans.take(distinct), rows[distinct]

    def _with_named_concepts(
        self, first: Scored, is_open: Array, tagged: Spans, found: Found, logits: Array
    ) -> Scored:
        """The published hybrid: the majority keeps the plain names, and tagged spans replace the rest."""
        concepts = self._class_concepts[found.classes]
        is_new = (concepts >= 0) & ~np.isin(tagged.extents, first.spans.extents[~is_open])
        count = int(is_new.sum())
        named = Candidates(
            len(first.spans) + np.arange(count), concepts[is_new], np.full(count, -1), np.ones((count, 3))
        )
        kept = np.flatnonzero(~is_open[first.candidates.spans])
        mentions = np.where(is_open, _SURELY_NOT, first.logits.mentions)
        return Scored(
            first.tokens,
            Spans.joined([first.spans, dataclasses.replace(tagged.take(is_new), names=np.full(count, -1))]),
            Candidates.joined([first.candidates.take(kept), named]),
            Logits(
                np.append(first.logits.senses[kept], np.full(count, _SURELY)),
                np.append(mentions, logits[is_new]),
            ),
            np.append(first.has_majority[kept], np.zeros(count, bool)),
            np.append(is_open, np.ones(count, bool)),
        )

    @cached_property
    def _class_concepts(self) -> Array:
        numbers = map(self._store.number_of_key, self._engine.classes)
        return np.array([-1 if number is None else number for number in numbers], np.int32)
