"""Turns linked texts into training examples, on evidence that has not seen them."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from linker.arrays import Array
from linker.learning.counting import without
from linker.learning.labels import LABELLED_WEIGHT, Labels, raw_labels, spread_labels
from linker.learning.marked import Marked
from linker.learning.texts import LinkedText, batched
from linker.ranking.candidates import Candidates, overriding, plausible_spans
from linker.ranking.evidence import ANY_FORM, Evidence
from linker.ranking.features import features
from linker.ranking.unlisted import NamedLike
from linker.spotting.abbreviations import definitions
from linker.spotting.lexicon import STATED
from linker.spotting.spotter import Spans

_BATCH_CHARACTERS = 200_000
_FOLDS = 8
_UNLINKED_LONG_FORM_WEIGHT = 0.5
_LARGEST_FOLD = 3_000_000


@dataclass(frozen=True)
class Examples:
    marked: Marked
    evidence: Evidence
    spans: Spans
    candidates: Candidates
    features: Array
    labels: Labels


@dataclass(frozen=True)
class Course:
    """How examples are made."""

    evidence: Evidence
    folder: Path
    named_like: NamedLike | None = None
    lookups_a_batch: int = 0
    """How many links with unlisted anchors get candidates from the index."""
    raw: bool = False
    """Whether to take the links as they stand, as the published protocol does."""

    def examples(self, texts: Iterable[LinkedText], out_of: int) -> Iterator[Examples]:
        """Priors that were counted on a text would leak its answers, so each fold is left out in turn.

        The evidence has counted `out_of` texts of this kind.
        """
        for fold in batched(texts, _LARGEST_FOLD, -(-out_of // _FOLDS)):
            yield from self.unseen_examples(fold, without(self.evidence, self.folder, fold))

    def unseen_examples(self, texts: Sequence[LinkedText], evidence: Evidence) -> Iterator[Examples]:
        # NumPy and the index let go of the interpreter for about half of the work.
        with ThreadPoolExecutor(2) as threads:
            yield from threads.map(partial(self._of_batch, evidence), batched(texts, _BATCH_CHARACTERS))

    def _of_batch(self, evidence: Evidence, batch: Sequence[LinkedText]) -> Examples:
        marked = Marked(batch, evidence.lexicon)
        spans = plausible_spans(evidence, marked.tokens)
        unlisted = self._unlisted(marked, evidence)
        spans = overriding(spans, unlisted)
        candidates = Candidates.of(evidence, marked.tokens, spans, self.named_like)
        labels = (
            raw_labels(marked, spans)
            if self.raw
            else spread_labels(marked, spans, candidates, evidence.lexicon)
        )
        # Unlisted spans are chosen for being names, so they teach only which sense is meant, if any.
        is_unlisted = spans.names < 0
        labels.mention_weights[is_unlisted] = 0
        labels.sense_weights[is_unlisted & ~labels.is_mention] = np.where(
            marked.is_labelled[marked.text_numbers(spans)], LABELLED_WEIGHT, _UNLINKED_LONG_FORM_WEIGHT
        )[is_unlisted & ~labels.is_mention]
        return Examples(
            marked, evidence, spans, candidates, features(evidence, marked.tokens, spans, candidates), labels
        )

    def _unlisted(self, marked: Marked, evidence: Evidence) -> Spans:
        """A sample of the links and the long forms of abbreviations that the lexicon lacks."""
        if not self.lookups_a_batch:
            return marked.links.take(slice(0))
        ranges = [(found.long_start, found.long_end) for found in definitions(marked.tokens.text)]
        starts, ends = np.array(ranges, np.int64).reshape(-1, 2).T
        named = overriding(Spans.of_characters(marked.tokens, starts, ends, evidence.lexicon), marked.links)
        is_stated = evidence.lexicon.name_bits[named.names] & STATED != 0
        unlisted = np.flatnonzero(~is_stated & (evidence.counts.name_links[named.names, ANY_FORM] == 0))
        chosen = named.take(np.random.default_rng(0).permutation(unlisted)[: self.lookups_a_batch])
        chosen.names[:] = -1
        return chosen
