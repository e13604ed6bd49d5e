"""Chooses each span's concept, and among overlapping spans those that stand."""

from dataclasses import dataclass

import numpy as np

from linker.arrays import Array, group_max, group_sum, numbered, pair_ids
from linker.ranking.ranker import shares, sigmoid
from linker.resolving.scoring import Scored
from linker.spotting.spotter import Spans

SOLID = 0.4
"""A span that is this likely a mention keeps out the shorter ones within it, even if it links to nothing."""

_DOCUMENTS_SAY = 0.5
_TRUST_IN_AN_HEIR = 0.85
_EXCLUDED = -60.0


@dataclass(frozen=True)
class Decisions:
    probabilities: Array
    """For each candidate, that its span is a mention of it."""
    mentions: Array
    """For each span, that it is a mention of anything."""
    winners: Array
    """For each span its best candidate, or -1."""
    concepts: Array
    scores: Array
    """Those of the winners."""


def decide(scored: Scored, concepts: Array, is_certain: Array, is_allowed: Array) -> Decisions:
    """`concepts` has what each candidate stands for. One that is not allowed takes no part.

    A certain span is known to be a mention.
    """
    candidates, count = scored.candidates, len(scored.spans)
    owners, names = candidates.spans, scored.spans.names
    # One sense a document: a name's occurrences are drawn together, and only strong context resists.
    names, _ = numbered(pair_ids(scored.tokens.text_numbers[scored.spans.firsts], names))
    names = np.where(scored.spans.names < 0, count + np.arange(count), names)
    senses = _drawn_together(scored.logits.senses, pair_ids(names[owners], candidates.concepts))

    mentions = np.where(is_certain, 1.0, sigmoid(scored.logits.mentions))
    probabilities = shares(np.where(is_allowed, senses, _EXCLUDED), owners, count) * mentions[owners]
    probabilities[concepts != candidates.concepts] *= _TRUST_IN_AN_HEIR
    meanings, meaning_count = numbered(pair_ids(owners, concepts))
    probabilities = group_sum(meanings, probabilities, meaning_count)[meanings]
    eligible = is_allowed & (concepts >= 0)
    merits = np.where(eligible, probabilities + scored.has_majority, -1.0)
    best = np.flatnonzero(eligible & (merits == group_max(owners, merits, count)[owners]))[::-1]
    winners = np.full(count, -1)
    winners[owners[best]] = best
    concepts, scores = np.append(concepts, -1)[winners], np.append(probabilities, 0.0)[winners]
    return Decisions(probabilities, mentions, winners, concepts, scores)


def _drawn_together(logits: Array, keys: Array) -> Array:
    groups, count = numbered(keys)
    means = group_sum(groups, logits, count) / np.bincount(groups, minlength=count)
    blended: Array = logits + _DOCUMENTS_SAY * (means[groups] - logits)
    return blended


def standing(spans: Spans, ranks: Array, contenders: Array) -> Array:
    """The `contenders` that win their overlaps, in text order: by rank, then the longest, then the first."""
    contenders = contenders[np.argsort(spans.firsts[contenders], kind="stable")]
    firsts, afters = spans.firsts[contenders], spans.afters[contenders]
    clashes = np.zeros(len(contenders) + 1, bool)
    clashes[1:-1] = firsts[1:] < np.maximum.accumulate(afters)[:-1]
    stands = ~(clashes[1:] | clashes[:-1])
    disputed = np.flatnonzero(~stands)
    disputed = disputed[np.lexsort((firsts[disputed] - afters[disputed], -ranks[contenders[disputed]]))]
    taken = bytearray(afters.max(initial=0))
    for place, first, after in zip(
        disputed.tolist(), firsts[disputed].tolist(), afters[disputed].tolist(), strict=True
    ):
        if taken.find(1, first, after) < 0:
            taken[first:after] = b"\1" * (after - first)
            stands[place] = True
    winners: Array = contenders[stands]
    return winners
