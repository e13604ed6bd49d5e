"""Cuts a block's text into the windows that the tagger reads, and chooses those that need it."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from kb.store.reader import Store
from linker.arrays import Array, group_max
from linker.learning.marked import covered
from linker.ranking.evidence import IN_LINK, SEEN, Evidence
from linker.ranking.ranker import shares, sigmoid
from linker.resolving.scoring import Scored
from linker.sentences import sentence_ranges
from linker.spotting import tokens as shape
from linker.spotting.tokens import Tokens
from linker.tagger.questions import AskedCandidates, AskedSpans, Stretches

_LONGEST_WINDOW = 480
_HOPELESS, _SURE = 0.1, 0.9
_LEAST_SHARE_ENCODED = 0.01
_SHORTEST_TECHNICAL_WORD = 8
_USES_OF_A_RARE_WORD = 3
_SHARE_IN_LINKS = 0.3


class Windows:
    def __init__(self, tokens: Tokens) -> None:
        self._text = tokens.text
        ranges = [
            window
            for start, after in zip(
                tokens.text_starts[:-1].tolist(), tokens.text_starts[1:].tolist(), strict=True
            )
            for left, right in sentence_ranges(self._text[start : after - 1])
            for window in self._cut(start + left, start + right)
        ]
        self.starts, self.ends = np.array(ranges, np.int64).reshape(-1, 2).T

    def keep(self, windows: Array) -> None:
        """Only these stay, and are numbered anew. -1 is ignored."""
        kept = np.unique(windows[windows >= 0])
        self.starts, self.ends = self.starts[kept], self.ends[kept]

    def holding(self, starts: Array, ends: Array) -> Array:
        """The window that holds each range of characters whole, or -1."""
        windows = self.starts.searchsorted(starts, "right") - 1
        return np.where(ends <= np.append(self.ends, -1)[windows], windows, -1)

    def stretches(self, starts: Array, ends: Array) -> tuple[Stretches, Array]:
        """The ranges that a window holds, in the windows' order; and which those are."""
        windows = self.holding(starts, ends)
        rows = np.flatnonzero(windows >= 0)
        rows = rows[np.argsort(windows[rows], kind="stable")]
        shifts = self.starts[windows[rows]]
        return Stretches(windows[rows], starts[rows] - shifts, ends[rows] - shifts), rows

    def texts(self) -> list[str]:
        return [
            self._text[start:end] for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        ]

    def _cut(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        while end - start > _LONGEST_WINDOW:
            limit = start + _LONGEST_WINDOW
            gaps = (self._text.rfind(gap, start + _LONGEST_WINDOW // 2, limit) for gap in ("; ", ", ", " "))
            cut = next((gap + 1 for gap in gaps if gap >= 0), limit)
            yield start, cut
            start = cut
        yield start, end


def is_doubtful(scored: Scored, is_certain: Array) -> Array:
    """For each span, whether the tagger could change what becomes of it."""
    candidates, count = scored.candidates, len(scored.spans)
    mentions = np.where(is_certain, 1.0, sigmoid(scored.logits.mentions))
    senses = shares(scored.logits.senses, candidates.spans, count) * (candidates.concepts >= 0)
    best = group_max(candidates.spans, senses, count)
    doubtful: Array = ~scored.is_plain & (best > 0) & (mentions > _HOPELESS) & (mentions * best < _SURE)
    return doubtful


def unlisted_words(scored: Scored, evidence: Evidence) -> Array:
    """The tokens that look technical but are in no likely name."""
    tokens, spans = scored.tokens, scored.spans
    counts = evidence.counts.words[tokens.places_among(evidence.words.hashes)].T
    is_rare = (counts[SEEN] <= _USES_OF_A_RARE_WORD) & (
        tokens.ends - tokens.starts >= _SHORTEST_TECHNICAL_WORD
    )
    is_technical = is_rare | (counts[IN_LINK] > _SHARE_IN_LINKS * counts[SEEN])
    named = covered(spans.take(scored.logits.mentions > 0), len(tokens))
    return np.flatnonzero(is_technical & tokens.has(shape.WORD) & ~tokens.has(shape.SINGLE) & ~named)


def questions(
    scored: Scored, wanted: Array, windows: Windows
) -> tuple[AskedSpans, AskedCandidates, Array, Array]:
    """About the `wanted` spans that a window holds; then the rows of those spans and of their candidates."""
    rows = np.flatnonzero(wanted)
    stretches, held = windows.stretches(scored.spans.starts[rows], scored.spans.ends[rows])
    rows, candidates = rows[held], scored.candidates
    owners, candidate_rows = candidates.of_spans(rows)
    logits = scored.logits.senses[candidate_rows]
    # Encoding a concept costs as much as reading a short sentence, so the hopeless ones are spared.
    concepts = np.where(
        shares(logits, owners, len(rows), None) >= _LEAST_SHARE_ENCODED,
        candidates.concepts[candidate_rows],
        -1,
    )
    spans = AskedSpans(stretches.windows, stretches.starts, stretches.ends, scored.logits.mentions[rows])
    return spans, AskedCandidates(owners, concepts, logits), rows, candidate_rows


class ConceptTexts:
    """What the tagger is told of each concept, by its number."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.of = lru_cache(maxsize=1 << 16)(self._text)

    def _text(self, number: int) -> str:
        record = self._store.concept(number)
        names = dict.fromkeys(name.text.lower() for name in record.names[:4])
        about = record.description or ", ".join(
            [*self._store.types.labels(record.types)[:2], *list(names)[1:]]
        )
        return about if about.startswith(record.title) else f"{record.title}: {about}"
