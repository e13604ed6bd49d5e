"""Gives the tagger its say on a block's doubtful spans, and takes the unlisted names that it finds."""

import dataclasses
from collections.abc import Callable

import numpy as np

from kb.store.reader import Store
from linker.arrays import Array, numbered, pair_ids
from linker.ranking.evidence import Evidence
from linker.resolving.block import Refiner
from linker.resolving.scoring import Scored
from linker.spotting.spotter import Spans
from linker.tagger.engine import Engine
from linker.tagging.published import TokenRefiner
from linker.tagging.reading import Read, read
from linker.tagging.repeats import first_of_each, repeat_groups, revise
from linker.tagging.windows import ConceptTexts, is_doubtful, questions


def refiner_of(engine: Engine, evidence: Evidence, store: Store, reads_all: bool = False) -> Refiner:
    """With `reads_all`, every sentence is read, and no span is left to the majority."""
    return (TokenRefiner if engine.names_concepts else CandidateRefiner)(engine, evidence, store, reads_all)


class CandidateRefiner:
    def __init__(self, engine: Engine, evidence: Evidence, store: Store, reads_all: bool) -> None:
        self._engine, self._evidence, self._reads_all = engine, evidence, reads_all
        self._concept_texts = ConceptTexts(store)

    def refine(
        self, first: Scored, rescore: Callable[[Spans], Scored], is_certain: Array, is_free: Array
    ) -> Scored:
        tokens, spans = first.tokens, first.spans
        is_open = is_doubtful(first, is_certain) | self._reads_all
        is_open &= is_certain | is_free[tokens.text_numbers[spans.firsts]]
        groups = repeat_groups(first, is_certain)
        asked = first_of_each(groups, is_open)
        if not (found := read(self._engine, self._evidence, first, asked, is_free, self._reads_all)):
            return first

        tagged = found.tagged
        is_new = ~np.isin(tagged.extents, spans.extents) & is_free[tokens.text_numbers[tagged.firsts]]
        scored = rescore(tagged.take(is_new)) if is_new.any() else first
        added = np.arange(len(spans), len(scored.spans))
        self._revise(scored, found, np.append(is_open, np.ones(len(added), bool)), np.append(groups, added))
        scored.logits.mentions[added] = found.logits[is_new]
        return scored

    def _revise(self, scored: Scored, found: Read, is_open: Array, groups: Array) -> None:
        spans, candidates, span_rows, rows = questions(scored, is_open, found.windows)
        numbers, places = np.unique(candidates.concepts, return_inverse=True)
        texts = [self._concept_texts.of(number) if number >= 0 else "" for number in numbers.tolist()]
        mentions, senses = found.reading.score(spans, dataclasses.replace(candidates, concepts=places), texts)
        scored.is_tagged[:] = revise(scored.logits.mentions, groups, span_rows, mentions, is_open)
        owners = scored.candidates.spans
        of_candidates, _ = numbered(pair_ids(groups[owners], scored.candidates.concepts))
        revise(scored.logits.senses, of_candidates, rows, senses, is_open[owners])
