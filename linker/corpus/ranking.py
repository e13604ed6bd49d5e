"""Scores the documents that an engine retrieved, so that both engines rank alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from linker.arrays import Array, places
from linker.corpus.query import RetrievalMethod
from linker.corpus.shelf import Shelf
from linker.corpus.state import State
from linker.corpus.terms import Kind, kinds_of

FEEDBACK_DOCUMENTS = 75
_FEEDBACK_TERMS = {Kind.WORD: 60, Kind.CONCEPT: 20}
_SHARE_OF_A_SYNONYM = 0.5
_LEAST_SUPPORT = 0.3
_K1, _B = 1.2, 0.75
_SMOOTHED_DOCUMENTS, _NEIGHBOURS = 150, 5


@dataclass(frozen=True)
class Recipe:
    weights: Mapping[Kind, float]
    """Of the query's own terms."""
    feedback: Mapping[Kind, float]
    """What the added terms of each kind weigh together."""
    softness: float | None = None
    """A feedback document's say falls by e for each such step below the best score, so a clear winner speaks
    alone. With None, as published, its say is its score, and `feedback` is relative to the query's weight."""
    synonyms: bool = False
    """Whether a mention of a query's concept counts as the words in which the query names it."""
    smoothing: float = 0.0
    """How much of a score comes from the most similar hits, since relevant documents resemble each other."""


_DEFAULT = Recipe(
    {Kind.WORD: 0.5, Kind.ROOT: 0.5, Kind.OPENING: 0.2, Kind.CONCEPT: 0.3},
    {Kind.WORD: 16.0, Kind.CONCEPT: 3.0},
    softness=3.0,
    synonyms=True,
    smoothing=0.3,
)
RECIPES = {
    RetrievalMethod.WORDS: Recipe({Kind.WORD: 1.0}, {}),
    RetrievalMethod.FEEDBACK: Recipe({Kind.WORD: 1.0}, {Kind.WORD: 1.0}),
    RetrievalMethod.CONCEPTS: Recipe(
        {Kind.WORD: 1.0, Kind.CONCEPT: 1.0}, {Kind.WORD: 0.75, Kind.CONCEPT: 0.25}
    ),
    RetrievalMethod.NO_CONCEPTS: replace(
        _DEFAULT,
        weights={kind: weight for kind, weight in _DEFAULT.weights.items() if kind is not Kind.CONCEPT},
        feedback={Kind.WORD: _DEFAULT.feedback[Kind.WORD]},
        synonyms=False,
    ),
    RetrievalMethod.DEFAULT: _DEFAULT,
}


class Pool:
    """Some documents of a corpus, with their terms. Every array has a row for each of `numbers`."""

    def __init__(self, shelf: Shelf, state: State, numbers: Sequence[int]) -> None:
        self._shelf, self._state = shelf, state
        self.numbers, sizes, counts = shelf.counts(numbers)
        self._terms, self._uses = counts["term"], counts["uses"]
        self._low_bits = self._terms & 0xFFFF
        self._rows = np.repeat(np.arange(len(sizes)), sizes)
        self._kinds = kinds_of(self._low_bits)
        lengths = np.bincount(self._rows * len(Kind) + self._kinds, self._uses, len(sizes) * len(Kind))
        self._lengths = lengths.reshape(-1, len(Kind))

    def uses(self, terms: Array) -> Array:
        """How often each document has each of the sorted `terms`."""
        # A small table of hash bits rules out most of the documents' terms at once.
        possible = np.zeros(1 << 16, bool)
        possible[terms & 0xFFFF] = True
        near = np.flatnonzero(possible[self._low_bits])
        columns = places(terms, self._terms[near])
        found, table = near[columns >= 0], np.zeros((len(self.numbers), len(terms)))
        table[self._rows[found], columns[columns >= 0]] = self._uses[found]
        return table

    def bm25(self, weights: Mapping[int, float], stands_for: Mapping[int, Sequence[int]]) -> Array:
        """`stands_for` gives the terms of `weights` that a term of `weights` counts as, too."""
        terms = np.array(sorted(weights), np.int64)
        uses = self.uses(terms)
        for source, targets in stands_for.items():
            columns = terms.searchsorted(targets)
            uses[:, columns] = np.maximum(
                uses[:, columns], _SHARE_OF_A_SYNONYM * uses[:, [terms.searchsorted(source)]]
            )
        mean_lengths = np.maximum(self._state.lengths, 1) / max(1, self._state.documents)
        norms = _K1 * (1 - _B + _B * self._lengths / mean_lengths)
        gains = uses * (_K1 + 1) / (uses + norms[:, kinds_of(terms)])
        rarities = self._rarities(terms)
        for source, targets in stands_for.items():
            # A word that no document has would outweigh all the rest for those that mention its concept.
            columns = terms.searchsorted(targets)
            unused = columns[self._shelf.frequencies(terms[columns]) == 0]
            rarities[unused] = rarities[terms.searchsorted(source)]
        scores: Array = gains @ (rarities * [weights[term] for term in terms.tolist()])
        return scores

    def feedback(self, scores: Array, recipe: Recipe, query_weight: float) -> dict[int, float]:
        """The terms that best tell the top documents from the corpus, with their weights."""
        best = _best(scores, FEEDBACK_DOCUMENTS)
        says = np.zeros(len(scores))
        says[best] = (
            np.exp((scores[best] - scores.max(initial=0)) / recipe.softness)
            if recipe.softness
            else scores[best]
        )
        added: dict[int, float] = {}
        for kind, total in recipe.feedback.items():
            chosen = np.flatnonzero((self._kinds == kind) & (says > 0)[self._rows])
            rows = self._rows[chosen]
            terms, columns = np.unique(self._terms[chosen], return_inverse=True)
            shares = np.bincount(
                columns, says[rows] * self._uses[chosen] / self._lengths[rows, kind], len(terms)
            )
            merits = shares * self._rarities(terms)
            kept = _best(merits, _FEEDBACK_TERMS[kind])
            weights = merits[kept] / merits[kept].sum() * total * (1 if recipe.softness else query_weight)
            added.update(zip(terms[kept].tolist(), weights.tolist(), strict=True))
        return added

    def smoothed(self, scores: Array, share: float) -> Array:
        best = np.sort(_best(scores, _SMOOTHED_DOCUMENTS))
        row_of = np.full(len(scores), -1)
        row_of[best] = np.arange(len(best))
        chosen = np.flatnonzero((self._kinds == Kind.WORD) & (row_of >= 0)[self._rows])
        terms, columns = np.unique(self._terms[chosen], return_inverse=True)
        weights = (1 + np.log(self._uses[chosen])) * self._rarities(terms)[columns]
        vectors = sparse.csr_array((weights, (row_of[self._rows[chosen]], columns)), (len(best), len(terms)))
        similarity = (vectors @ vectors.T).toarray()
        norms = np.sqrt(similarity.diagonal()) + 1e-9
        similarity /= np.outer(norms, norms)
        np.fill_diagonal(similarity, 0)
        np.put_along_axis(similarity, np.argsort(-similarity, kind="stable")[:, _NEIGHBOURS:], 0, axis=1)
        # Among a few documents the nearest may be far, and then it must have little say.
        own = np.maximum(0, _LEAST_SUPPORT - similarity.sum(axis=1))
        around = (similarity @ scores[best] + own * scores[best]) / (similarity.sum(axis=1) + own)
        smoothed = scores.copy()
        smoothed[best] += share * (around - scores[best])
        return smoothed

    def _rarities(self, terms: Array) -> Array:
        frequencies = self._shelf.frequencies(terms)
        rarities: Array = np.log(1 + (self._state.documents - frequencies + 0.5) / (frequencies + 0.5))
        return rarities


def _best(scores: Array, limit: int) -> Array:
    """The places of the highest positive scores."""
    order = np.argsort(-scores, kind="stable")[:limit]
    return order[scores[order] > 0]
