"""The measures."""

from collections.abc import Sequence
from typing import Self

import msgspec
import numpy as np

_CALIBRATION_BINS = 10


class Scores(msgspec.Struct, frozen=True):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, right: int, predicted: int, gold: int) -> Self:
        precision, recall = right / max(1, predicted), right / max(1, gold)
        return cls(round(precision, 4), round(recall, 4), round(2 * right / max(1, predicted + gold), 4))


def calibration_error(scores: Sequence[float], is_right: Sequence[bool]) -> float:
    """The expected calibration error (ECE), over bins of equal width."""
    values = np.array(scores, float)
    bins = np.minimum((values * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    return round(float(np.abs(np.bincount(bins, values - np.array(is_right))).sum() / max(1, len(values))), 4)
