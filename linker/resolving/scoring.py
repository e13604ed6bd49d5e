"""Scores the spans of a block with the ranker."""

from dataclasses import dataclass

import numpy as np

from linker.arrays import Array, group_max
from linker.ranking import priors
from linker.ranking.candidates import Candidates
from linker.ranking.evidence import Evidence
from linker.ranking.features import features
from linker.ranking.ranker import Logits, Ranker
from linker.spotting.spotter import Spans
from linker.spotting.tokens import Tokens


@dataclass(frozen=True)
class Scored:
    tokens: Tokens
    spans: Spans
    candidates: Candidates
    logits: Logits
    has_majority: Array
    """For each candidate."""
    is_tagged: Array
    """For each span, whether the tagger had a say in its logits."""

    @property
    def is_plain(self) -> Array:
        """For each span, whether the majority resolves it."""
        return group_max(self.candidates.spans, self.has_majority, len(self.spans))


def scored(
    evidence: Evidence,
    ranker: Ranker,
    tokens: Tokens,
    spans: Spans,
    candidates: Candidates,
    described: Array | None = None,
) -> Scored:
    """`described` has the candidates' features, where they are at hand."""
    owners = candidates.spans
    described = features(evidence, tokens, spans, candidates) if described is None else described
    majority = priors.has_majority(
        evidence, spans.names[owners], spans.forms(tokens)[owners], candidates.senses
    )
    logits = ranker.logits(described, owners, len(spans))
    return Scored(tokens, spans, candidates, logits, majority, np.zeros(len(spans), bool))
