"""Finds the concepts that a bare link target stands for.

A partial export lacks most redirects, so "Arrhythmia" is a concept with neither a page nor facts. Editors
also write [[Cardiac arrhythmia|arrhythmia]], in text of the same kind. So that concept is its heir, and gets
its mentions.
"""

import numpy as np
from rapidfuzz.distance import Prefix

from kb.names import name_key, without_qualifier
from kb.store.reader import Store
from linker.arrays import Array
from linker.ranking.context import unit
from linker.ranking.evidence import ANY_FORM, HAS_IDENTIFIER, HAS_PAGE, HAS_TYPE, Counts
from linker.spotting.lexicon import BROADER, TITLED, VARIANT, Lexicon

_LEAST_SHARE_OF_LINKS = 0.6
_LIKENESS_OF_AKIN, _LIKENESS_OF_OTHERS, _LIKENESS_ON_ONE_LINK = 0.6, 0.8, 0.94
_LIKENESS_DESPITE_A_QUALIFIER, _LIKENESS_ON_A_THIN_PROFILE = 0.9, 0.2
_LINKS_FOR_A_PROFILE, _LINKS_THAT_OUTVOTE = 6, 3
_SHORTEST_ROOT, _LONGEST_ENDING = 5, 4


def find_heirs(
    store: Store, titles: list[str], title_names: Array, lexicon: Lexicon, counts: Counts, traits: Array
) -> Array:
    """For each concept its heir, which is mostly itself. The last is -1, for -1."""
    heirs = np.append(np.arange(len(titles)), -1).astype(np.int32)
    has_facts = traits[:, HAS_TYPE] | traits[:, HAS_IDENTIFIER]
    is_described = has_facts | traits[:, HAS_PAGE]
    bare = np.flatnonzero(~has_facts[:-1] & (counts.concept_contexts[:-1].any(axis=1)))
    owners, senses = lexicon.senses_of(title_names[bare])
    others, bits = lexicon.sense_concepts[senses], lexicon.sense_bits[senses]
    links = np.where(bits == BROADER, 0, counts.sense_links[senses, ANY_FORM])
    # Two pages are two concepts, unless their titles are one name and only one has facts.
    is_twin = has_facts[others] & (bits & TITLED != 0)
    offered = np.where(traits[bare[owners], HAS_PAGE], is_twin, is_described[others])
    weights = (links + 0.5 * (bits & (VARIANT | TITLED) != 0)) * offered * (1 + has_facts[others])
    is_leading = weights > _LEAST_SHARE_OF_LINKS * np.bincount(owners, weights)[owners]

    for row in np.flatnonzero(is_leading).tolist():
        concept, heir = int(bare[owners[row]]), int(others[row])
        first, second = unit(counts.concept_contexts[[concept, heir]])
        own_links = counts.concept_links[concept, 0]
        if without_qualifier(titles[concept]) != titles[concept]:
            needed = _LIKENESS_DESPITE_A_QUALIFIER if is_twin[row] else np.inf
        elif own_links < _LINKS_FOR_A_PROFILE and (
            bits[row] & VARIANT or links[row] >= max(own_links, _LINKS_THAT_OUTVOTE)
        ):
            needed = _LIKENESS_ON_A_THIN_PROFILE
        elif bits[row] & VARIANT or _are_akin(titles[concept], without_qualifier(titles[heir])):
            needed = _LIKENESS_OF_AKIN
        else:
            needed = _LIKENESS_OF_OTHERS if links[row] > 1 else _LIKENESS_ON_ONE_LINK
        # No page links to its own redirect.
        if first @ second >= needed and titles[concept] not in store.ids_linked_from(heir):
            heirs[concept] = heir
    inherited: Array = heirs[heirs]
    return inherited


def _are_akin(title: str, other: str) -> bool:
    """Whether `title` is the other without its first word, with another ending, or in initials."""
    key, other_key = name_key(title), name_key(other)
    words, other_words = key.split(" "), other_key.split(" ")
    if words in (other_words, other_words[1:]):
        return True
    if key.isupper():
        return key.lower() == "".join(word[0] for word in other_words if len(word) > 3)
    root = Prefix.similarity(key, other_key)
    return (
        len(words) == len(other_words)
        and max(_SHORTEST_ROOT, len(key) - _LONGEST_ENDING, len(other_key) - _LONGEST_ENDING) <= root
    )
