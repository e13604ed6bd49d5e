"""Spares the tagger the repeats of a name: what it makes of those that it reads goes for the others too."""

import numpy as np

from linker.arrays import Array, group_max, group_sum, numbered, pair_ids
from linker.resolving.scoring import Scored


def repeat_groups(scored: Scored, is_certain: Array) -> Array:
    """Spans share a number when they are one name in one text, and the ranker leans the same way on them."""
    spans, candidates, logits = scored.spans, scored.candidates, scored.logits
    peaks = group_max(candidates.spans, logits.senses, len(spans), -np.inf)
    is_best = logits.senses == peaks[candidates.spans]
    leanings = group_max(candidates.spans[is_best], candidates.senses[is_best], len(spans), -1)
    texts = scored.tokens.text_numbers[spans.firsts]
    is_unique = is_certain | (leanings < 0)
    keys = np.where(
        is_unique, -1 - np.arange(len(spans)), pair_ids(2 * texts + (logits.mentions > 0), leanings)
    )
    return numbered(keys)[0]


def first_of_each(groups: Array, wanted: Array) -> Array:
    """The row of the first wanted span of each group."""
    rows = np.flatnonzero(wanted)
    firsts: Array = rows[np.unique(groups[rows], return_index=True)[1]]
    return firsts


def revise(logits: Array, groups: Array, rows: Array, revised: Array, is_open: Array) -> Array:
    """Sets the logits of `rows`, and moves each other open one by its group's mean change.

    Tells which have changed.
    """
    counts = np.bincount(groups[rows], minlength=groups.max(initial=-1) + 1)
    changes = group_sum(groups[rows], revised - logits[rows], len(counts)) / np.maximum(counts, 1)
    is_changed: Array = is_open & (counts[groups] > 0)
    logits[is_changed] += changes[groups[is_changed]]
    logits[rows] = revised
    return is_changed
