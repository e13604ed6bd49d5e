"""A batch of linked texts as tokens, with the links as spans over them."""

from collections.abc import Sequence

import numpy as np

from linker.arrays import Array, expand, group_max
from linker.learning.texts import UNKNOWN, LinkedText
from linker.spotting.lexicon import RIVAL, Lexicon
from linker.spotting.spotter import Spans
from linker.spotting.tokens import Tokens


class Marked:
    def __init__(self, texts: Sequence[LinkedText], lexicon: Lexicon) -> None:
        self.texts = texts
        self.tokens = Tokens([text.text for text in texts], lexicon.words)
        self.subjects = np.array([text.subject for text in texts])
        self.is_labelled = np.array([text.scope is not None for text in texts])
        starts, ends, self.targets = np.concatenate([text.links for text in texts]).T
        shifts = np.repeat(self.tokens.text_starts[:-1], [len(text.links) for text in texts])
        self.links = Spans.of_characters(self.tokens, starts + shifts, ends + shifts, lexicon)
        owners, senses = lexicon.senses_of(self.links.names)
        is_listed = group_max(owners, lexicon.sense_concepts[senses] == self.targets[owners], len(self.links))
        self.targets[~is_listed & (self.targets == RIVAL) & (self.links.names >= 0)] = UNKNOWN
        self.in_link = covered(self.links, len(self.tokens))

    def text_numbers(self, spans: Spans) -> Array:
        numbers: Array = self.tokens.text_numbers[spans.firsts]
        return numbers

    def in_scope(self, text_numbers: Array, concepts: Array) -> Array:
        """Whether a mention of each concept would have been marked in each text."""
        inside = np.ones(len(concepts), bool)
        for number in np.flatnonzero(self.is_labelled).tolist():
            rows = text_numbers == number
            inside[rows] = np.asarray(self.texts[number].scope)[concepts[rows]]
        return inside


def covered(spans: Spans, token_count: int) -> Array:
    inside = np.zeros(token_count, bool)
    inside[expand(spans.firsts, spans.afters)[1]] = True
    return inside


def touches(spans: Spans, tokens_inside: Array) -> Array:
    before = np.concatenate([[0], tokens_inside.cumsum()])
    touching: Array = before[spans.afters] > before[spans.firsts]
    return touching
