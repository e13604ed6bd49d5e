"""Learns word vectors from a sample of the text, by latent semantic analysis."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
from scipy import linalg, sparse
from threadpoolctl import threadpool_limits

from kb.store.reader import Store
from kb.workers import begin
from linker.arrays import Array
from linker.learning.texts import LinkedText, as_links, batched, first_of, lot
from linker.ranking.context import DIMENSIONS, Words, unit
from linker.spotting import tokens as shape
from linker.spotting.tokens import Tokens

_SAMPLE_CHARACTERS = 12_000_000
_CHARACTERS_WORTH_A_PROCESS = 2_000_000
_BATCH_CHARACTERS = 500_000
_TOKENS_A_CHUNK = 120
_FEWEST_USES = 2
_FEWEST_CHUNKS = 3
_LARGEST_SHARE_OF_CHUNKS = 0.15


class WordLearning:
    """It needs only the pages, so another core can do it while the concepts are gathered."""

    def __init__(self, own_texts: Iterable[str]) -> None:
        self._own = _sample(sorted(own_texts, key=lot))
        self._result: Callable[[], Words] | None = None

    def begin(self, store: Store) -> Callable[[], Words]:
        """Gives a call that waits for the words. It begins once, however often it is called."""
        if not self._result:
            pages = filter(None, map(store.page, sorted(store.article_titles(), key=lot)))
            sample = _sample(page.text for page in pages) + self._own
            is_long = sum(len(text.text) for text in sample) > _CHARACTERS_WORTH_A_PROCESS
            self._result = begin(partial(_learn_words, sample), is_long)
        return self._result


def _sample(texts: Iterable[str]) -> list[LinkedText]:
    no_links = as_links([])
    return first_of((LinkedText("", text, no_links) for text in texts), _SAMPLE_CHARACTERS)


def _learn_words(sample: Sequence[LinkedText]) -> Words:
    batches = ([text.text for text in batch] for batch in batched(sample, _BATCH_CHARACTERS))
    parts = [*map(_stems, batches), _stems([""])]
    stems, is_word = map(np.concatenate, zip(*parts, strict=True))
    hashes, numbers, uses = np.unique(stems, return_inverse=True, return_counts=True)
    chunks = np.arange(len(stems)) // _TOKENS_A_CHUNK
    shape_ = (len(hashes), chunks[-1] + 1)
    counts = sparse.csr_array(
        (np.ones(is_word.sum(), np.float32), (numbers[is_word], chunks[is_word])), shape_
    )
    spread = np.diff(counts.indptr)
    telling = (spread >= _FEWEST_CHUNKS) & (spread <= _LARGEST_SHARE_OF_CHUNKS * shape_[1])

    vectors = np.zeros((len(hashes), DIMENSIONS), np.int8)
    if telling.any():
        rarity = np.log(shape_[1] / spread[telling]).astype(np.float32)
        # One thread, so that the same sources give the same vectors on any number of cores.
        with threadpool_limits(1):
            directions = _directions(sparse.diags_array(rarity) @ counts[telling].log1p())
        # The rarest words have the least reliable vectors, so their weight stops growing.
        weights = np.minimum(rarity, 0.7 * rarity.max())
        vectors[telling, : directions.shape[1]] = np.rint(
            unit(directions) * (127 * weights / weights.max())[:, None]
        )
    kept = uses >= _FEWEST_USES
    vectors = np.concatenate([vectors[kept], np.zeros((1, DIMENSIONS), np.int8)])
    return Words(hashes[kept], vectors, np.count_nonzero(vectors, axis=1) > 0)


def _stems(texts: list[str]) -> tuple[Array, Array]:
    tokens = Tokens(texts, np.zeros(0, np.uint64))
    return tokens.stems, tokens.has(shape.WORD) & ~tokens.has(shape.SINGLE)


def _directions(weights: sparse.csr_array) -> Array:
    """A randomised SVD. Its first direction is what all text shares, and is left out."""
    basis = np.random.default_rng(0).standard_normal((weights.shape[1], DIMENSIONS + 16), np.float32)
    for _ in range(3):
        basis = linalg.qr(weights.T @ (weights @ basis), mode="economic")[0]
    projected = weights @ basis
    strengths, axes = np.linalg.eigh((projected.T @ projected).astype(np.float64))
    strongest = np.argsort(-strengths)[1 : DIMENSIONS + 1]
    directions: Array = projected @ (axes[:, strongest] / np.maximum(strengths[strongest], 1e-6) ** 0.25)
    return directions
