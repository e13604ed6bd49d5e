"""What the counts alone say of a name: whether it is a mention, and of which concept."""

import numpy as np

from linker.arrays import Array
from linker.ranking.evidence import ANY_FORM, Evidence
from linker.spotting.lexicon import BROADER, STATED, SYNONYM, TITLED

MAJORITY_SHARE = 0.9
_LINKS_FOR_A_MAJORITY = 3
_MAJORITY_LINK_PROBABILITY = 0.3
_JUNK_LINK_PROBABILITY = 0.008
_PRIOR_PAGES = 2.0


def link_probability(evidence: Evidence, names: Array, forms: Array | None = None) -> Array:
    """Pages that link a name over pages that contain it. With few pages, it leans on the name's source."""
    counts = evidence.counts
    if forms is None:
        expected = np.where(evidence.lexicon.name_bits[names] & STATED != 0, 0.4, 0.1)
    else:
        expected = link_probability(evidence, names)
    columns = ANY_FORM if forms is None else forms
    linking, containing = counts.pages_linking[names, columns], counts.pages_containing[names, columns]
    probability: Array = (linking + _PRIOR_PAGES * expected) / (containing + _PRIOR_PAGES)
    return probability


def is_plausible(evidence: Evidence, names: Array, forms: Array) -> Array:
    """False for everyday words that an editor once used as an anchor."""
    attested = (evidence.lexicon.name_bits[names] & STATED != 0) | (
        evidence.counts.name_links[names, ANY_FORM] > 0
    )
    plausible: Array = attested & (link_probability(evidence, names, forms) >= _JUNK_LINK_PROBABILITY)
    return plausible


def pseudo_links(bits: Array) -> Array:
    """How many links a sense's source is worth."""
    return np.where(bits & SYNONYM != 0, 2.0, np.where(bits & STATED != 0, 0.5, 0.0))


def has_majority(evidence: Evidence, names: Array, forms: Array, senses: Array) -> Array:
    """Whether each sense is so plainly its name's that no context is needed."""
    lexicon, counts = evidence.lexicon, evidence.counts
    bits, links = lexicon.sense_bits[senses], counts.sense_links[senses, ANY_FORM]
    all_links = counts.name_links[names, ANY_FORM]
    is_only_sense = lexicon.first_senses[names + 1] - lexicon.first_senses[names] == 1
    # Around COVID-19, "Italy" mostly links to the pandemic there; but it is another page's title.
    is_attested = np.where(
        lexicon.name_bits[names] & TITLED != 0,
        bits & TITLED != 0,
        (links >= _LINKS_FOR_A_MAJORITY) & (bits & BROADER == 0),
    )
    wins: Array = (
        is_attested
        & np.where(all_links > 0, links >= MAJORITY_SHARE * all_links, is_only_sense)
        & (link_probability(evidence, names, forms) >= _MAJORITY_LINK_PROBABILITY)
    )
    return wins
