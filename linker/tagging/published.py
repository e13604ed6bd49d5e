"""The published hybrid: the majority keeps the plain names, and the per-token tagger replaces the rest."""

import dataclasses
from collections.abc import Callable

import numpy as np

from kb.store.reader import Store
from linker.arrays import Array
from linker.ranking.candidates import Candidates
from linker.ranking.evidence import Evidence
from linker.ranking.ranker import Logits
from linker.resolving.scoring import Scored
from linker.spotting.spotter import Spans
from linker.tagger.engine import Engine
from linker.tagging.reading import read

_SURELY, _SURELY_NOT = 20.0, -20.0


class TokenRefiner:
    def __init__(self, engine: Engine, evidence: Evidence, store: Store, reads_all: bool) -> None:
        self._engine, self._evidence, self._reads_all = engine, evidence, reads_all
        numbers = map(store.number_of_key, engine.classes)
        self._concepts = np.array([-1 if number is None else number for number in numbers], np.int32)

    def refine(
        self, first: Scored, rescore: Callable[[Spans], Scored], is_certain: Array, is_free: Array
    ) -> Scored:
        tokens, spans = first.tokens, first.spans
        is_open = ~first.is_plain | self._reads_all
        is_open &= is_certain | is_free[tokens.text_numbers[spans.firsts]]
        if not (found := read(self._engine, self._evidence, first, is_open, is_free, self._reads_all)):
            return first
        concepts = self._concepts[found.classes]
        is_new = (concepts >= 0) & ~np.isin(found.tagged.extents, spans.extents[~is_open])
        count = int(is_new.sum())
        unlisted = np.full(count, -1)
        named = Candidates(len(spans) + np.arange(count), concepts[is_new], unlisted, np.ones((count, 3)))
        kept = np.flatnonzero(~is_open[first.candidates.spans])
        return Scored(
            tokens,
            Spans.joined([spans, dataclasses.replace(found.tagged.take(is_new), names=unlisted)]),
            Candidates.joined([first.candidates.take(kept), named]),
            Logits(
                np.append(first.logits.senses[kept], np.full(count, _SURELY)),
                np.append(np.where(is_open, _SURELY_NOT, first.logits.mentions), found.logits[is_new]),
            ),
            np.append(first.has_majority[kept], np.zeros(count, bool)),
            np.append(is_open, np.ones(count, bool)),
        )
