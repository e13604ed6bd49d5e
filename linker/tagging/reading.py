"""Has the tagger read the windows of a block that need it, and takes the names that it tags."""

from typing import NamedTuple

import numpy as np

from linker.arrays import Array
from linker.ranking.evidence import Evidence
from linker.resolving.scoring import Scored
from linker.spotting import tokens as shape
from linker.spotting.spotter import Spans
from linker.spotting.tokens import Tokens
from linker.tagger.engine import Engine, Reading
from linker.tagging.windows import Windows, unlisted_words

_LONGEST_UNLISTED = 12


class Read(NamedTuple):
    windows: Windows
    reading: Reading
    tagged: Spans
    logits: Array
    classes: Array
    """Of each tagged span."""


def read(
    engine: Engine, evidence: Evidence, first: Scored, asked: Array, is_free: Array, reads_all: bool
) -> Read | None:
    """The windows with an `asked` span, or with an unlisted word of a free text. None where there is none."""
    tokens, spans = first.tokens, first.spans.take(asked)
    words = np.arange(len(tokens)) if reads_all else unlisted_words(first, evidence)
    words = words[is_free[tokens.text_numbers[words]]]
    windows = Windows(tokens)
    windows.keep(
        windows.holding(
            np.append(spans.starts, tokens.starts[words]), np.append(spans.ends, tokens.ends[words])
        )
    )
    if not len(windows.starts):
        return None
    reading = engine.read(windows.texts())
    found = reading.found()
    shifts = windows.starts[found.windows]
    starts, ends, rows = _as_names(tokens, found.starts + shifts, found.ends + shifts)
    tagged = Spans.of_characters(tokens, starts, ends, evidence.lexicon)
    distinct = np.unique(tagged.extents, return_index=True)[1]
    found = found.take(rows[distinct])
    logits = np.log(found.probabilities / np.maximum(1 - found.probabilities, 1e-6))
    return Read(windows, reading, tagged.take(distinct), logits, found.classes)


def _as_names(tokens: Tokens, starts: Array, ends: Array) -> tuple[Array, Array, Array]:
    """The ranges that can be names, widened to whole words; and which those are."""
    firsts, afters = tokens.covering(starts, ends)
    word_starts = np.flatnonzero(~tokens.glued)
    firsts = word_starts[word_starts.searchsorted(firsts, "right") - 1]
    afters = word_starts[word_starts.searchsorted(afters)]
    starts, ends, lengths = tokens.starts[firsts], tokens.ends[afters - 1], afters - firsts
    is_name = (lengths > 0) & (lengths <= _LONGEST_UNLISTED) & (ends - starts > 1)
    for edge in (firsts, afters - 1):
        is_name &= tokens.has(shape.WORD | shape.NUMBER, edge)
    rows = np.flatnonzero(is_name)
    return starts[rows], ends[rows], rows
