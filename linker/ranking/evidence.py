"""All that the linker knows of a generation's names and concepts."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from linker.arrays import Array, Arrays
from linker.ranking.context import DIMENSIONS, Words
from linker.spotting.lexicon import Lexicon
from linker.spotting.spotter import FORMS

ANY_FORM = FORMS
WORD_COUNTS = SEEN, OPENS_MORE, CLOSES_MORE, BEFORE_LINK, AFTER_LINK, IN_LINK = range(6)
"""How often a word is seen; in a link but not last; in one but not first; just outside one; in one."""
TRAITS = HAS_PAGE, HAS_TYPE, HAS_IDENTIFIER = range(3)


@dataclass(frozen=True)
class Counts(Arrays):
    """They add up over texts, so the counts without some texts are had by subtracting.

    Each ends in a row of zeros, which -1 finds.
    """

    sense_links: Array
    """By form, then in any."""
    name_links: Array
    pages_containing: Array
    pages_linking: Array
    """For each name, by form, then in any."""
    words: Array
    concept_links: Array
    concept_contexts: Array

    @classmethod
    def zeros(cls, lexicon: Lexicon, words: Words, concepts: int) -> Self:
        by_sense, by_name = (len(lexicon.sense_bits), FORMS + 1), (len(lexicon.name_bits), FORMS + 1)
        by_word, by_concept = (len(words.telling), len(WORD_COUNTS)), (concepts + 1, 1)
        shapes = [by_sense, by_name, by_name, by_name, by_word, by_concept, (concepts + 1, DIMENSIONS)]
        return cls(*(np.zeros(shape, np.int32) for shape in shapes))


@dataclass(frozen=True)
class Traits(Arrays):
    of_concepts: Array
    titles: Array
    """The number of the name that is each one's title."""
    heirs: Array
    """The concept that gets each one's mentions."""


@dataclass(frozen=True)
class Evidence:
    lexicon: Lexicon
    words: Words
    traits: Traits
    counts: Counts

    def without_heirs(self) -> Self:
        """For scoring against the editors' links, which name the very title."""
        heirs = np.append(np.arange(len(self.traits.heirs) - 1), -1)
        return replace(self, traits=replace(self.traits, heirs=heirs))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(
            Lexicon.load(folder / "lexicon"),
            Words.load(folder / "words"),
            Traits.load(folder / "traits"),
            Counts.load(folder / "counts"),
        )
