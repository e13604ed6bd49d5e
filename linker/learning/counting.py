"""Counts how names, words and concepts are used in linked text."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse

from kb.workers import map_on_all_cores
from linker.arrays import Array, group_max, pair_ids, places
from linker.learning.marked import Marked, touches
from linker.learning.texts import LinkedText, batched
from linker.ranking import evidence as column
from linker.ranking.context import Context, Words, unit
from linker.ranking.evidence import ANY_FORM, Counts, Evidence
from linker.spotting.lexicon import SYNONYM, Lexicon
from linker.spotting.spotter import FORMS, Spans, spot

_BATCH_CHARACTERS = 400_000
_CONTEXT_SCALE = 64
_LINKS_A_PAGE_IS_WORTH = 6

Increment = tuple[Array, Array]
"""Distinct rows of one of the counts, and what to add to them."""


def add_counts(
    counts: Counts,
    folder: Path,
    texts: Iterable[LinkedText],
    sign: int = 1,
    done: Callable[[int], None] | None = None,
) -> None:
    """Counts `texts` with the lexicon and words in `folder`. `done` hears of each batch's number of texts."""
    count = partial(_count, folder.absolute())
    for size, increments in map_on_all_cores(count, batched(texts, _BATCH_CHARACTERS)):
        for total, (rows, values) in zip(vars(counts).values(), increments, strict=True):
            total[rows] += sign * values
        if done:
            done(size)


def without(evidence: Evidence, folder: Path, texts: Iterable[LinkedText]) -> Evidence:
    """The evidence as if `texts` had never been seen. On it, they are as new as a user's text is."""
    counts = Counts(*(array.copy() for array in vars(evidence.counts).values()))
    add_counts(counts, folder, texts, -1)
    return dataclasses.replace(evidence, counts=counts)


def _count(folder: Path, texts: Sequence[LinkedText]) -> tuple[int, list[Increment]]:
    lexicon = Lexicon.load(folder / "lexicon")
    marked = Marked(texts, lexicon)
    context = Context(marked.tokens, Words.load(folder / "words"))
    increments = [
        *_links(marked, lexicon),
        *_pages(marked, lexicon),
        _words(marked, context),
        *_concepts(marked, context),
    ]
    return len(texts), increments


def _links(marked: Marked, lexicon: Lexicon) -> tuple[Increment, Increment]:
    links = marked.links
    owners, senses = lexicon.senses_of(links.names)
    used = lexicon.sense_concepts[senses] == marked.targets[owners]
    forms = _one_hot(links.forms(marked.tokens)[owners[used]])
    return _summed(senses[used], forms), _summed(links.names[owners[used]], forms)


def _pages(marked: Marked, lexicon: Lexicon) -> tuple[Increment, Increment]:
    links = marked.links.take(marked.links.names >= 0)
    spans = spot(marked.tokens, lexicon)
    # Inside another link, a name could not have been linked.
    spans = spans.take(~touches(spans, marked.in_link))
    owners, senses = lexicon.senses_of(spans.names)
    concepts, texts = lexicon.sense_concepts[senses], marked.text_numbers(spans)[owners]
    is_synonym = lexicon.sense_bits[senses] & SYNONYM != 0
    # No page links to itself, but its own names are surely mentions.
    own = spans.take(owners[is_synonym & (concepts == marked.subjects[texts])])
    spans = spans.take(group_max(owners, marked.in_scope(texts, concepts), len(spans)))

    linked = Spans.joined([links, own])
    spans = Spans.joined([spans, linked])
    pages = pair_ids(marked.text_numbers(spans), spans.names)
    _, examples, page_numbers = np.unique(pages, return_index=True, return_inverse=True)
    present = np.zeros((len(examples), FORMS + 1), np.int32)
    present[page_numbers, spans.forms(marked.tokens)] = present[:, ANY_FORM] = 1
    is_linking = places(np.sort(pair_ids(marked.text_numbers(linked), linked.names)), pages[examples]) >= 0
    names = spans.names[examples]
    return _summed(names, present), _summed(names[is_linking], present[is_linking])


def _words(marked: Marked, context: Context) -> Increment:
    links = marked.links
    uses = np.zeros((len(marked.tokens), len(column.WORD_COUNTS)), np.int32)
    # The first separator is the batch's own. No count may depend on how the texts were batched.
    uses[1:, column.SEEN] = 1
    uses[:, [column.OPENS_MORE, column.CLOSES_MORE, column.IN_LINK]] = marked.in_link[:, None]
    uses[links.afters - 1, column.OPENS_MORE] = uses[links.firsts, column.CLOSES_MORE] = 0
    uses[links.firsts - 1, column.BEFORE_LINK] = uses[links.afters, column.AFTER_LINK] = 1
    return _summed(context.word_numbers, uses)


def _concepts(marked: Marked, context: Context) -> tuple[Increment, Increment]:
    links, tokens = marked.links, marked.tokens
    passages = unit(context.of_passages())[tokens.passages[links.firsts]]
    around_links = unit(context.near(links.firsts, links.afters)) + passages
    pages = unit(context.within(*tokens.covering(tokens.text_starts[:-1], tokens.text_starts[1:] - 1)))
    vectors = np.concatenate([around_links, 2 * _LINKS_A_PAGE_IS_WORTH * pages])
    contexts = _summed(np.concatenate([marked.targets, marked.subjects]), np.rint(_CONTEXT_SCALE * vectors))
    return _summed(marked.targets, np.ones((len(links), 1))), contexts


def _one_hot(forms: Array) -> Array:
    columns = np.arange(FORMS + 1)
    marks: Array = (forms[:, None] == columns) | (columns == ANY_FORM)
    return marks


def _summed(rows: Array, values: Array) -> Increment:
    """Rows below 0 are left out."""
    known = np.flatnonzero(rows >= 0)
    distinct, numbers = np.unique(rows[known], return_inverse=True)
    picks = sparse.csr_array((np.ones(len(known), np.int32), (numbers, known)), (len(distinct), len(rows)))
    return distinct, picks @ values.astype(np.int32)
