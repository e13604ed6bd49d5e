"""Describes each candidate of each span in numbers."""

from collections.abc import Iterator

import numpy as np

from linker.arrays import Array, expand, group_max, group_sum, numbered, pair_ids
from linker.ranking import evidence as counted
from linker.ranking import priors
from linker.ranking.candidates import Candidates
from linker.ranking.context import Context, dots, unit
from linker.ranking.evidence import ANY_FORM, Evidence
from linker.spotting import lexicon as bit
from linker.spotting import tokens as shape
from linker.spotting.spotter import Spans
from linker.spotting.tokens import Tokens

SENSE_PRIOR, MENTION_PRIOR = 0, 1
"""These two columns are logits that work with no training at all."""
STEP = 1 / 256
"""Every feature is a multiple of it."""

# Editors link about one in this many of the pages on which a name is truly used.
_MENTIONS_A_LINK = 8.0
_LINKS_OF_NO_SENSE = 0.1
_SOLID_LINK_PROBABILITY = 0.15
# That a sense has an anchor is known from links that may be the very ones to predict. Only counts may say it.
_SENSE_BITS = [*(source for source in bit.SOURCE_BITS.values() if source & bit.STATED), bit.VARIANT]


def features(evidence: Evidence, tokens: Tokens, spans: Spans, candidates: Candidates) -> Array:
    """A row for each candidate."""
    describer = _Describer(evidence, tokens, spans, candidates)
    of_spans = _stepped(
        [*describer.name(), *describer.writing(), *describer.neighbours(), *describer.overlaps()]
    )
    of_candidates = _stepped(
        [*describer.logits(), *describer.sense(), *describer.concept(), *describer.fit()]
    )
    return np.concatenate([of_candidates, of_spans.take(candidates.spans, axis=1)]).T


def _stepped(columns: list[Array]) -> Array:
    table = np.array(columns, np.float32)
    table /= STEP
    np.rint(table, out=table)
    table *= STEP
    return table


class _Describer:
    def __init__(self, evidence: Evidence, tokens: Tokens, spans: Spans, candidates: Candidates) -> None:
        self._evidence, self._counts = evidence, evidence.counts
        self._tokens, self._spans, self._candidates = tokens, spans, candidates
        self._context = Context(tokens, evidence.words)
        self._forms = spans.forms(tokens)
        self._link_probability = priors.link_probability(evidence, spans.names, self._forms)
        self._lengths = spans.afters - spans.firsts
        self._passages = tokens.passages[spans.firsts]
        self._bits = evidence.lexicon.sense_bits[candidates.senses]
        self._links = self._counts.sense_links[candidates.senses, ANY_FORM]
        self._weights = self._links + priors.pseudo_links(self._bits) + 0.01
        self._shares = self._weights / self._of_siblings(self._weights)
        self._lacks_capitals = (self._bits & bit.NEEDS_CAPITALS != 0) & ~tokens.has(
            shape.ALL_CAPITALS, spans.firsts[candidates.spans]
        )

    def logits(self) -> Iterator[Array]:
        candidates = self._candidates
        listed = np.log(self._weights / _LINKS_OF_NO_SENSE) - 5.0 * self._lacks_capitals
        # What goes on after a name is mostly another thing: "... syndrome protein".
        similarities, _, as_opening = candidates.likenesses.T
        yield np.where(candidates.senses >= 0, listed, 20.0 * (similarities - 0.8) - 4.0 * (as_opening > 0))
        probability = self._link_probability[candidates.spans]
        yield np.log(_MENTIONS_A_LINK * probability / (1 - probability))

    def name(self) -> Iterator[Array]:
        names, counts = self._spans.names, self._counts
        yield np.log(priors.link_probability(self._evidence, names))
        yield np.log1p(counts.pages_containing[names, ANY_FORM])
        yield np.log1p(counts.pages_containing[names, self._forms])
        yield np.log1p(counts.name_links[names, ANY_FORM])
        yield np.log1p(np.bincount(self._candidates.spans, minlength=len(names)))
        repeats, _ = numbered(pair_ids(self._passages, names))
        yield np.log(np.bincount(repeats)[repeats])

    def writing(self) -> Iterator[Array]:
        tokens, spans = self._tokens, self._spans
        yield np.minimum(self._lengths, 4)
        yield np.log(spans.ends - spans.starts)
        yield self._forms & 1
        yield self._forms >> 1
        yield tokens.has(shape.ALL_CAPITALS, spans.firsts)
        yield tokens.opens_sentence[spans.firsts]
        for place in (spans.firsts, spans.afters - 1):
            words = self._word_counts(place)
            yield np.log1p(words[counted.SEEN])
            yield _rate(words, counted.IN_LINK)

    def neighbours(self) -> Iterator[Array]:
        """Whether the words on either side suggest that the span is only part of a name."""
        tokens, spans = self._tokens, self._spans
        left, right = self._word_counts(spans.firsts - 1), self._word_counts(spans.afters)
        yield _rate(left, counted.OPENS_MORE)
        yield _rate(left, counted.BEFORE_LINK)
        yield _rate(right, counted.CLOSES_MORE)
        yield _rate(right, counted.AFTER_LINK)
        for place, joint in ((spans.firsts - 1, spans.firsts), (spans.afters, spans.afters)):
            yield tokens.hyphenated[joint]
            yield tokens.has(shape.CAPITAL, place) & ~tokens.opens_sentence[place]
            yield tokens.has(shape.WORD, place)
            yield tokens.has(shape.NUMBER, place)
            yield tokens.has(shape.BRACKET, place)
            yield tokens.has(shape.COMMA | shape.CONJUNCTION, place)

    def overlaps(self) -> Iterator[Array]:
        spans = self._spans
        is_likely = (self._lengths > 1) & (self._link_probability >= _SOLID_LINK_PROBABILITY)
        solid = np.flatnonzero(is_likely & self._candidates.can_block(self._forms))
        owners, covered = expand(spans.firsts[solid], spans.afters[solid])
        longest = group_max(covered, self._lengths[solid][owners], len(self._tokens))
        yield longest[spans.firsts] > self._lengths
        yield longest[spans.afters - 1] > self._lengths

    def sense(self) -> Iterator[Array]:
        candidates, bits = self._candidates, self._bits
        in_form = self._counts.sense_links[candidates.senses, self._forms[candidates.spans]] + self._shares
        yield np.log1p(self._links)
        yield self._shares
        yield in_form / self._of_siblings(in_form)
        yield from (bits & source != 0 for source in _SENSE_BITS)
        yield (bits & bit.BROADER != 0) & (self._links > 0)
        name_bits = self._evidence.lexicon.name_bits[self._spans.names][candidates.spans]
        yield (name_bits & bit.TITLED != 0) & (bits & bit.TITLED == 0)
        yield self._lacks_capitals
        yield candidates.senses < 0
        yield from candidates.likenesses.T
        yield candidates.similarities - self._best_of_siblings(candidates.similarities)

    def concept(self) -> Iterator[Array]:
        concepts = self._candidates.concepts
        yield concepts == bit.RIVAL
        yield np.log1p(self._counts.concept_links[concepts, 0])
        yield np.log(priors.link_probability(self._evidence, self._evidence.traits.titles[concepts]))
        yield from self._evidence.traits.of_concepts.take(concepts, axis=0).T

    def fit(self) -> Iterator[Array]:
        """How well the concept suits the words nearby, the passage, and the passage's other names."""
        spans, candidates = self._spans, self._candidates
        profiles = unit(self._counts.concept_contexts.take(candidates.concepts, axis=0))
        near = unit(self._context.near(spans.firsts, spans.afters)).take(candidates.spans, axis=0)
        passages = self._passages[candidates.spans]
        for context in (near, unit(self._context.of_passages()).take(passages, axis=0)):
            likeness = dots(profiles, context)
            yield likeness
            yield likeness - self._best_of_siblings(likeness)

        claims = self._shares * self._link_probability[candidates.spans] * (candidates.concepts >= 0)
        concepts, count = numbered(pair_ids(passages, candidates.concepts))
        names, name_count = numbered(pair_ids(concepts, spans.names[candidates.spans]))
        by_other_names = (
            group_sum(concepts, claims, count)[concepts] - group_sum(names, claims, name_count)[names]
        )
        yield np.sqrt(np.clip(by_other_names, 0, 2))

    def _word_counts(self, places: Array) -> Array:
        return self._counts.words.take(self._context.word_numbers[places], axis=0).T

    def _of_siblings(self, values: Array) -> Array:
        owners = self._candidates.spans
        sums: Array = group_sum(owners, values, len(self._spans))[owners]
        return sums

    def _best_of_siblings(self, values: Array) -> Array:
        owners = self._candidates.spans
        best: Array = group_max(owners, values, len(self._spans), -1.0)[owners]
        return best


def _rate(word_counts: Array, column: int) -> Array:
    rate: Array = np.log((word_counts[column] + 0.2) / (word_counts[counted.SEEN] + 4.0))
    return rate
