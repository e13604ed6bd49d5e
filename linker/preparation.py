"""Compiles what the linker needs into a generation that is being staged."""

import dataclasses
from collections.abc import Sequence
from itertools import chain

import numpy as np
from threadpoolctl import threadpool_limits

from kb.generation import Generation
from kb.names import without_qualifier
from kb.progress import Progress
from kb.store.reader import Store
from linker.arrays import Array
from linker.learning.counting import add_counts
from linker.learning.examples import Course
from linker.learning.heirs import find_heirs
from linker.learning.labelled import LabelledDocument, labelled_texts
from linker.learning.ranker_fitting import fit_ranker
from linker.learning.texts import UNKNOWN, LinkedText, as_links, first_of, wiki_texts
from linker.learning.word_vectors import learn_words
from linker.ranking.compiled import Compiled
from linker.ranking.evidence import TRAITS, Counts, Evidence, Traits
from linker.ranking.unlisted import index_lookup
from linker.spotting.entries import entries
from linker.spotting.lexicon import Lexicon

_CHARACTERS_FOR_WORDS = 12_000_000
_CHARACTERS_FOR_RANKER = 2_900_000
_LOOKUPS_A_BATCH, _LOOKUPS_A_LABELLED_BATCH = 80, 400
_NO_TEXT = LinkedText("", "", as_links([]))


def prepare(generation: Generation, documents: Sequence[LabelledDocument], progress: Progress) -> None:
    """Its store and its search index must be whole. The user's `documents` count beside the wiki's."""
    store, compiled = generation.store, Compiled(generation.path)
    progress.stage("Compiling names")
    labelled = labelled_texts(documents, store)
    anchors = (
        (text.text[start:end], concept)
        for text in labelled
        for start, end, concept in text.links.tolist()
        if concept != UNKNOWN
    )
    lexicon = Lexicon.of(entries(store, anchors))
    lexicon.save(compiled.folder / "lexicon")
    titles, of_concepts = _titles_and_traits(store)

    progress.stage("Counting links")
    unread = wiki_texts(store)
    sample = first_of(unread, _CHARACTERS_FOR_WORDS)
    labelled_sample = first_of(labelled, _CHARACTERS_FOR_WORDS)
    # One thread, so that the same sources give the same weights on any number of cores.
    with threadpool_limits(1):
        words = learn_words(sample + labelled_sample)
        words.save(compiled.folder / "words")
        counts = Counts.zeros(lexicon, words, len(titles))
        total, counted = len(store.article_titles()) + len(labelled), 0

        def advance(texts: int) -> None:
            nonlocal counted
            counted += texts
            progress.advance(counted / total)

        add_counts(counts, compiled.folder, chain(sample, unread, labelled), done=advance)
        counts.save(compiled.folder / "counts")
        title_names = np.append(lexicon.names_written([*map(without_qualifier, titles)]), -1)
        traits = Traits(
            of_concepts, title_names, find_heirs(store, titles, title_names, lexicon, counts, of_concepts)
        )
        traits.save(compiled.folder / "traits")

        progress.stage("Training the ranker")
        evidence = Evidence(lexicon, words, traits, counts)
        course = Course(
            evidence,
            compiled.folder,
            index_lookup(generation, frozenset()),
            _LOOKUPS_A_BATCH,
        )
        examples = [*course.unseen_examples([_NO_TEXT], evidence)]
        examples += course.examples(first_of(sample, _CHARACTERS_FOR_RANKER), total - len(labelled))
        thorough = dataclasses.replace(course, lookups_a_batch=_LOOKUPS_A_LABELLED_BATCH)
        examples += thorough.examples(first_of(labelled, _CHARACTERS_FOR_RANKER), len(labelled))
        compiled.finish(fit_ranker(examples), bool(labelled))


def _titles_and_traits(store: Store) -> tuple[list[str], Array]:
    titles, rows = [], []
    for record in store.concepts():
        titles.append(record.id)
        rows.append((record.has_page, bool(record.types), bool(record.identifiers)))
    return titles, np.array([*rows, [False] * len(TRAITS)])
