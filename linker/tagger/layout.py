"""Where the word pieces of several windows lie in one row of states."""

from collections.abc import Sequence

import numpy as np

from linker.arrays import Array, pair_ids
from linker.tagger.encoder import Pieces
from linker.tagger.questions import Stretches

_BEYOND = 1 << 30


class Layout:
    """Each window has its two special pieces, and no padding."""

    def __init__(self, windows: Sequence[Pieces]) -> None:
        self.lengths = np.array([len(window.ids) for window in windows])
        self.windows = np.repeat(np.arange(len(windows)), self.lengths)
        self.starts = np.concatenate(
            [part for window in windows for part in ([-1], window.starts, [_BEYOND])]
        ).astype(np.int64)
        self.ends = np.concatenate(
            [part for window in windows for part in ([-1], window.ends, [_BEYOND])]
        ).astype(np.int64)
        self.is_text: Array = (self.starts >= 0) & (self.starts < _BEYOND)

    def covering(self, stretches: Stretches) -> tuple[Array, Array]:
        """The range of pieces that each stretch touches. It is empty where the tokenizer dropped the text."""
        firsts = pair_ids(self.windows, self.ends).searchsorted(
            pair_ids(stretches.windows, stretches.starts), "right"
        )
        afters = pair_ids(self.windows, self.starts).searchsorted(pair_ids(stretches.windows, stretches.ends))
        return firsts, np.maximum(firsts, afters)
