"""How rare words are in the wiki."""

from collections.abc import Iterable

import numpy as np

from linker.arrays import Array, places
from linker.ranking.evidence import SEEN, Evidence
from linker.spotting.tokens import word_hash

_SMALLEST_CORPUS = 1_000_000


class Rarities:
    def __init__(self, evidence: Evidence) -> None:
        self._hashes, self._seen = evidence.words.hashes, evidence.counts.words[:, SEEN]
        self._total = max(1, self._seen.sum())

    def numbers(self, stems: Iterable[str]) -> Array:
        """With a last -1, for the spare column that all `Rows` have."""
        return np.append(places(self._hashes, np.frombuffer(b"".join(map(word_hash, stems)), "<u8")), -1)

    def of(self, numbers: Array) -> Array:
        """From near 0 for the commonest word to 1 for an unseen one, on one scale for wikis of any size."""
        shares = np.where(numbers >= 0, self._seen[numbers], 0) / self._total
        rarities: Array = np.log(np.clip(shares, 1 / _SMALLEST_CORPUS, 0.5)) / -np.log(_SMALLEST_CORPUS)
        return rarities.astype(np.float32)
