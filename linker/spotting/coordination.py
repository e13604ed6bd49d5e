"""Finds the names that share their last words with a neighbour, as in "breast and ovarian cancer"."""

import numpy as np

from linker.arrays import Array
from linker.spotting import tokens as shape
from linker.spotting.lexicon import SYNONYM, WEIGHTS, Lexicon
from linker.spotting.spotter import Spans
from linker.spotting.tokens import Tokens

_MOST_SHARED = 2
_MOST_CONJUNCTS = 5


def conjuncts(tokens: Tokens, spans: Spans, lexicon: Lexicon) -> Spans:
    """The span of "breast" with the name "breast cancer", for each such word before one of `spans`."""
    closing = spans.take((spans.afters - spans.firsts > 1) & tokens.has(shape.CONJUNCTION, spans.firsts - 1))
    found = [closing.take(slice(0))]
    for shared in range(_MOST_SHARED, 0, -1):
        fitting = closing.take(closing.afters - closing.firsts > shared)
        heads, words = fitting.afters - shared, fitting.firsts - 2
        words -= tokens.has(shape.COMMA, words)
        for _ in range(_MOST_CONJUNCTS):
            if not len(words):
                break
            names = _composed(tokens, lexicon, words, heads, shared)
            known = (names >= 0) & (lexicon.name_bits[names] & SYNONYM != 0) & ~tokens.glued[words]
            found.append(Spans.of_tokens(tokens, words[known], words[known] + 1, names[known]))
            listed = known & tokens.has(shape.COMMA, words - 1)
            heads, words = heads[listed], words[listed] - 2
    joined = Spans.joined(found)
    return joined.take(np.unique(joined.firsts, return_index=True)[1])


def _composed(tokens: Tokens, lexicon: Lexicon, words: Array, heads: Array, shared: int) -> Array:
    hashes = tokens.stems[words] * WEIGHTS[0]
    for place in range(shared):
        hashes += tokens.stems[heads + place] * WEIGHTS[place + 1]
    return lexicon.names_hashed(hashes)
