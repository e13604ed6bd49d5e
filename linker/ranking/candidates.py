"""The concepts that each span may mean."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from linker.arrays import Array, Table, expand, group_max
from linker.ranking import priors
from linker.ranking.evidence import ANY_FORM, Evidence
from linker.ranking.unlisted import NamedLike, guesses
from linker.spotting.coordination import conjuncts
from linker.spotting.lexicon import STATED
from linker.spotting.spotter import Spans, spot
from linker.spotting.tokens import Tokens

_LEAST_SHARE = 0.01
_LONGEST_LOOKED_UP = 200


@dataclass(frozen=True)
class Candidates(Table):
    spans: Array
    """In ascending order."""
    concepts: Array
    senses: Array
    """-1 for one that the index found."""
    likenesses: Array
    """The three numbers of a `Guess`, which are 1 for a listed name."""

    @classmethod
    def of(
        cls, evidence: Evidence, tokens: Tokens, spans: Spans, named_like: NamedLike | None = None
    ) -> Self:
        """From the lexicon; for the spans that it lacks, from the index."""
        lexicon, counts = evidence.lexicon, evidence.counts
        owners, senses = lexicon.senses_of(spans.names)
        is_used = (
            counts.sense_links[senses, ANY_FORM]
            > _LEAST_SHARE * counts.name_links[spans.names[owners], ANY_FORM]
        )
        kept = is_used | (lexicon.sense_bits[senses] & STATED != 0)
        listed = cls(
            owners[kept], lexicon.sense_concepts[senses[kept]], senses[kept], np.ones((kept.sum(), 3))
        )
        if not named_like:
            return listed
        is_unlisted = np.bincount(listed.spans, minlength=len(spans)) == 0
        unlisted = np.flatnonzero(is_unlisted & (spans.ends - spans.starts <= _LONGEST_LOOKED_UP))
        texts = spans.take(unlisted).texts(tokens)
        guessed = guesses(evidence, texts, named_like)
        found = [
            (span, concept, -1, likenesses)
            for span, text in zip(unlisted.tolist(), texts, strict=True)
            for concept, *likenesses in guessed[text]
        ]
        if not found:
            return listed
        both = cls.joined([listed, cls(*map(np.array, zip(*found, strict=True)))])
        return both.take(np.argsort(both.spans, kind="stable"))

    @property
    def similarities(self) -> Array:
        return self.likenesses[:, 0]

    def of_spans(self, spans: Array) -> tuple[Array, Array]:
        """For each candidate of these spans: its span's index among them, and its row."""
        return expand(self.spans.searchsorted(spans), self.spans.searchsorted(spans, "right"))

    def can_block(self, forms: Array) -> Array:
        """For each span, whether it is a listed name that may keep out the names within it.

        "Cell Press" does, though it is no concept. "Acute interstitial nephritis" does only if it is one.
        """
        is_proper = forms[self.spans] & 1 == 1
        return group_max(self.spans, (self.senses >= 0) & ((self.concepts >= 0) | is_proper), len(forms))


def plausible_spans(evidence: Evidence, tokens: Tokens) -> Spans:
    spans = spot(tokens, evidence.lexicon)
    spans = spans.take(priors.is_plausible(evidence, spans.names, spans.forms(tokens)))
    return overriding(spans, conjuncts(tokens, spans, evidence.lexicon))


def overriding(spans: Spans, stronger: Spans) -> Spans:
    """`spans` but for those that have the tokens of one of `stronger`; then all of `stronger`."""
    return (
        Spans.joined([spans.take(~np.isin(spans.extents, stronger.extents)), stronger])
        if len(stronger)
        else spans
    )
