"""Fits the ranker to examples. It starts from the priors, and with few examples stays near them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from linker.arrays import Array, expand, group_sum
from linker.learning.examples import Examples
from linker.learning.labels import Labels
from linker.ranking.features import MENTION_PRIOR, SENSE_PRIOR
from linker.ranking.ranker import WEIGHT_STEP, Ranker, shares, sigmoid

_HIDDEN = 32
_EPOCHS = 10
_SPANS_A_STEP = 512
_LEARNING_RATE = 0.01
_PULL_TO_PRIORS = 10.0
"""Set against the whole loss, so it matters less as the examples grow."""


class _Batch(NamedTuple):
    features: Array
    prior_logits: Array
    owners: Array
    is_right: Array
    labels: Labels


def fit_ranker(examples: Iterable[Examples]) -> Ranker:
    *columns, parts_of_labels = zip(*map(_essentials, examples), strict=True)
    features, sizes, is_right = map(np.concatenate, columns)
    labels = Labels.joined(parts_of_labels)
    random = np.random.default_rng(0)
    taught = random.permutation(
        np.flatnonzero((sizes > 0) & (labels.sense_weights + labels.mention_weights > 0))
    )
    width, prior_logits = features.shape[1], features[:, [SENSE_PRIOR, MENTION_PRIOR]]
    mean, spread = _standardise(features)

    batches, ends = [], sizes.cumsum()
    for start in range(0, len(taught), _SPANS_A_STEP):
        chosen = taught[start : start + _SPANS_A_STEP]
        owners, rows = expand(ends[chosen] - sizes[chosen], ends[chosen])
        batches.append(
            _Batch(features[rows], prior_logits[rows], owners, is_right[rows], labels.take(chosen))
        )
    shapes = [(_HIDDEN,), (_HIDDEN, 2), (width, 2), (2,)]
    hidden = random.normal(0, width**-0.5, (width, _HIDDEN)).astype(np.float32)
    ranker = Ranker(hidden, *(np.zeros(shape, np.float32) for shape in shapes))
    _descend(ranker, batches * _EPOCHS, _PULL_TO_PRIORS / max(1, len(taught)))
    return _for_plain_features(ranker, mean, spread)


def _essentials(part: Examples) -> tuple[Array, Array, Array, Labels]:
    """The candidates' features, row by row in memory; how many each span has; which are right; labels."""
    owners = part.candidates.spans
    is_right = part.candidates.concepts == part.labels.concepts[owners]
    sizes = np.bincount(owners, minlength=len(part.spans))
    return np.ascontiguousarray(part.features), sizes, is_right, part.labels


def _standardise(features: Array) -> tuple[Array, Array]:
    """In place, because the table is large. Gives the columns' means and spreads."""
    count = max(1, len(features))
    mean = (features.sum(0, np.float64) / count).astype(np.float32)
    features -= mean
    spread = np.sqrt(np.einsum("ij,ij->j", features, features) / count) + 0.3
    features /= spread
    return mean, spread


def _descend(ranker: Ranker, batches: list[_Batch], pull: float) -> None:
    """Adam, at a rate that falls to zero."""
    weights = list(vars(ranker).values())
    means, squares = ([np.zeros_like(weight) for weight in weights] for _ in range(2))
    for step, batch in enumerate(batches, 1):
        rate = _LEARNING_RATE * (1 - step / (len(batches) + 1)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for weight, gradient, mean, square in zip(
            weights, _gradients(ranker, batch), means, squares, strict=True
        ):
            pulled = gradient + pull * weight
            mean += 0.1 * (pulled - mean)
            square += 0.01 * (pulled**2 - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-6)


def _gradients(ranker: Ranker, batch: _Batch) -> list[Array]:
    features, prior_logits, owners, is_right, labels = batch
    count = len(labels)
    activations = ranker.activations(features)
    senses, mentions = (ranker.outputs(features, activations) + prior_logits).T
    among_candidates = shares(senses, owners, count, None)
    mention_errors = sigmoid(group_sum(owners, mentions * among_candidates, count)) - labels.is_mention
    by_sense = (shares(senses, owners, count) - is_right) * labels.sense_weights[owners]
    by_mention = (mention_errors * labels.mention_weights)[owners] * among_candidates
    errors = np.stack([by_sense, by_mention], axis=1).astype(np.float32) / _SPANS_A_STEP
    inner = (errors @ ranker.output.T) * (activations > 0)
    ones = np.ones(len(errors), np.float32)  # a product sums columns many times as fast as `sum`
    return [features.T @ inner, ones @ inner, activations.T @ errors, features.T @ errors, ones @ errors]


def _for_plain_features(ranker: Ranker, mean: Array, spread: Array) -> Ranker:
    """Takes the standardising and the priors into the weights."""
    hidden, direct = ranker.hidden / spread[:, None], ranker.direct / spread[:, None]
    bias = ranker.bias - mean @ direct
    direct[[SENSE_PRIOR, MENTION_PRIOR], [0, 1]] += 1
    weights = [hidden, ranker.hidden_bias - mean @ hidden, ranker.output, direct, bias]
    return Ranker(*(np.rint(weight.astype(np.float64) / WEIGHT_STEP) * WEIGHT_STEP for weight in weights))
