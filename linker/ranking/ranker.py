"""A small network that gives each candidate two logits: that it is the sense, and that this is a mention."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linker.arrays import Array, Arrays, group_max, group_sum

WEIGHT_STEP = 1 / 4096
"""Weights are multiples of it. Sums of such products are exact, so no batch or BLAS can change a score."""
_ROWS_AT_ONCE = 64
"""So few that BLAS keeps to one thread. Its others would spin, and slow down the other workers."""


class Logits(NamedTuple):
    senses: Array
    """For each candidate. "None of them" has the logit 0."""
    mentions: Array
    """For each span."""


@dataclass(frozen=True)
class Ranker(Arrays):
    hidden: Array
    hidden_bias: Array
    output: Array
    direct: Array
    """From the features straight to the logits."""
    bias: Array

    def logits(self, features: Array, owners: Array, span_count: int) -> Logits:
        padded = np.zeros((-(-len(features) // _ROWS_AT_ONCE) * _ROWS_AT_ONCE, features.shape[1]))
        padded[: len(features)] = features
        stacked = padded.reshape(-1, _ROWS_AT_ONCE, features.shape[1])
        senses, mentions = self.outputs(stacked, self.activations(stacked)).reshape(-1, 2)[: len(features)].T
        return Logits(
            senses, group_sum(owners, mentions * shares(senses, owners, span_count, None), span_count)
        )

    def activations(self, features: Array) -> Array:
        activations: Array = features @ self.hidden
        activations += self.hidden_bias
        return np.maximum(activations, 0, out=activations)

    def outputs(self, features: Array, activations: Array) -> Array:
        outputs: Array = activations @ self.output + features @ self.direct + self.bias
        return outputs


def shares(logits: Array, owners: Array, span_count: int, none_logit: float | None = 0.0) -> Array:
    """The softmax over each span's candidates and, unless `none_logit` is None, "none of them"."""
    peaks = group_max(owners, logits, span_count, -1e9 if none_logit is None else none_logit)
    odds = np.exp(logits - peaks[owners])
    totals = group_sum(owners, odds, span_count) + (0 if none_logit is None else np.exp(none_logit - peaks))
    probabilities: Array = odds / totals[owners]
    return probabilities


def sigmoid(logits: Array) -> Array:
    probabilities: Array = 1 / (1 + np.exp(-np.clip(logits, -40, 40)))
    return probabilities
