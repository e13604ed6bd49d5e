"""Says what each span of a linked text should teach.

Editors link a concept once a page, and never a page to itself. So a link is spread over its page, and an
unlinked name is only weak evidence against a mention.
"""

from dataclasses import dataclass

import numpy as np

from linker.arrays import Array, Table, group_max, numbered, pair_ids, places
from linker.learning.marked import Marked, covered, touches
from linker.learning.texts import UNKNOWN
from linker.ranking.candidates import Candidates
from linker.spotting.lexicon import STATED, SYNONYM, VARIANT, Lexicon
from linker.spotting.spotter import Spans
from linker.spotting.tokens import INNER_CAPITAL

UNLINKED_WEIGHT = 0.125
_FRAGMENT_WEIGHT = 0.4
_ACRONYM_WEIGHT = 0.4
_SPREAD_SENSE_WEIGHT = 0.25
LABELLED_WEIGHT = 2.0


@dataclass(frozen=True)
class Labels(Table):
    """A row for each span. A weight of 0 leaves it out of that loss."""

    concepts: Array
    sense_weights: Array
    is_mention: Array
    mention_weights: Array


def raw_labels(marked: Marked, spans: Spans) -> Labels:
    """The links as they stand: every other span is no mention."""
    concepts, is_link = _looked_up(marked.links.extents, marked.targets, spans.extents)
    return Labels(concepts, (concepts != UNKNOWN) * 1.0, is_link, np.ones(len(spans)))


def spread_labels(marked: Marked, spans: Spans, candidates: Candidates, lexicon: Lexicon) -> Labels:
    raw = raw_labels(marked, spans)
    texts, link_texts = marked.text_numbers(spans), marked.text_numbers(marked.links)
    occurrences = pair_ids(texts, spans.names)
    concepts, is_spread = _looked_up(pair_ids(link_texts, marked.links.names), marked.targets, occurrences)

    def any_candidate(holds: Array) -> Array:
        return group_max(candidates.spans, holds, len(spans))

    bits, candidate_texts = lexicon.sense_bits[candidates.senses], texts[candidates.spans]
    is_own = any_candidate((bits & STATED != 0) & (candidates.concepts == marked.subjects[candidate_texts]))
    is_linked = np.isin(pair_ids(candidate_texts, candidates.concepts), pair_ids(link_texts, marked.targets))
    is_linked &= candidates.concepts >= 0
    concepts = np.where(is_spread, concepts, np.where(is_own, marked.subjects[texts], UNKNOWN))
    implied = (
        (is_spread & (spans.names >= 0))
        | is_own
        | any_candidate(is_linked & (bits & (SYNONYM | VARIANT) != 0))
    )
    # A page defines its own acronyms, which teaches nothing of those that a text leaves undefined.
    is_acronym = (spans.afters - spans.firsts == 1) & marked.tokens.has(INNER_CAPITAL, spans.firsts)
    implied &= ~is_acronym | is_spread
    is_fragment = ~raw.is_mention & (
        touches(spans, marked.in_link) | _within(spans, spans.take(implied), marked)
    )
    implied &= ~is_fragment & ~raw.is_mention
    is_doubtful = any_candidate(is_linked | (candidates.concepts == marked.subjects[candidate_texts]))

    # A page that repeats a name fifty times teaches little more than one that has it five times.
    repeats, _ = numbered(occurrences)
    damping = np.bincount(repeats)[repeats] ** -0.5
    unlinked_weights = np.select(
        [is_fragment, is_doubtful, is_acronym], [_FRAGMENT_WEIGHT, 0.0, _ACRONYM_WEIGHT], UNLINKED_WEIGHT
    )
    is_mention = raw.is_mention | implied
    spread = Labels(
        np.where(raw.is_mention, raw.concepts, np.where(implied, concepts, UNKNOWN)),
        raw.sense_weights + (implied & (concepts != UNKNOWN)) * _SPREAD_SENSE_WEIGHT * damping,
        is_mention,
        np.where(is_mention, 1.0, unlinked_weights) * damping,
    )

    # In a labelled document, every mention within its scope is marked.
    counts = raw.is_mention | any_candidate(marked.in_scope(candidate_texts, candidates.concepts))
    exact = Labels(
        raw.concepts, raw.sense_weights * LABELLED_WEIGHT, raw.is_mention, counts * LABELLED_WEIGHT
    )
    is_labelled = marked.is_labelled[texts]
    return Labels(
        *(
            np.where(is_labelled, *both)
            for both in zip(vars(exact).values(), vars(spread).values(), strict=True)
        )
    )


def _looked_up(keys: Array, targets: Array, wanted: Array) -> tuple[Array, Array]:
    """The target of the first link with each wanted key, and whether there is one."""
    distinct, firsts = np.unique(keys, return_index=True)
    found = places(distinct, wanted)
    return np.append(targets[firsts], UNKNOWN)[found], found >= 0


def _within(spans: Spans, others: Spans, marked: Marked) -> Array:
    """Whether each span shares a token with a longer one of `others`."""
    lengths, other_lengths = spans.afters - spans.firsts, others.afters - others.firsts
    inside = np.zeros(len(spans), bool)
    for length in np.unique(lengths).tolist():
        inside |= (lengths == length) & touches(
            spans, covered(others.take(other_lengths > length), len(marked.tokens))
        )
    return inside
