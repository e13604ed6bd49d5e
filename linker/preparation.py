"""Compiles what the linker needs into a generation that is being staged."""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from kb.concept import ConceptRecord
from kb.generation import Generation
from kb.names import without_qualifier
from kb.progress import Progress
from kb.store.reader import Store
from kb.workers import begin, without_collecting
from linker.arrays import Array
from linker.learning.counting import add_counts
from linker.learning.examples import Course, Examples
from linker.learning.heirs import find_heirs
from linker.learning.labelled import LabelledDocument, labelled_texts
from linker.learning.ranker_fitting import fit_ranker
from linker.learning.texts import UNKNOWN, LinkedText, as_links, first_of, wiki_texts
from linker.learning.word_vectors import WordLearning
from linker.ranking.compiled import Compiled
from linker.ranking.evidence import TRAITS, Counts, Evidence, Traits
from linker.ranking.unlisted import index_lookup
from linker.spotting.entries import entries
from linker.spotting.lexicon import Lexicon

_CHARACTERS_FOR_RANKER = 2_900_000
_CONCEPTS_WORTH_A_PROCESS = 5_000
_LOOKUPS_A_BATCH, _LOOKUPS_A_LABELLED_BATCH = 80, 400
_NO_TEXT = LinkedText("", "", as_links([]))


class Preparation:
    """Making one begins the work on other cores, so that the search index can be loaded meanwhile."""

    def __init__(
        self, generation: Generation, documents: Sequence[LabelledDocument], words: WordLearning | None = None
    ) -> None:
        """Its store must be whole. The user's `documents` count beside the wiki's. `words` may have begun."""
        self._generation, self._compiled = generation, Compiled(generation.path)
        store = generation.store
        self._labelled = labelled_texts(documents, store)
        self._articles = store.article_titles()
        anchors = [
            (text.text[start:end], concept)
            for text in self._labelled
            for start, end, concept in text.links.tolist()
            if concept != UNKNOWN
        ]
        is_large = store.concept_count() > _CONCEPTS_WORTH_A_PROCESS
        self._names = begin(partial(_compile_names, generation.path.absolute(), anchors), is_large)
        self._words = (words or WordLearning(document.text for document in documents)).begin(store)

    def finish(self, progress: Progress) -> None:
        """The search index must be whole."""
        progress.stage("Compiling names")
        folder, (lexicon, titles, of_concepts), words = self._compiled.folder, self._names(), self._words()
        lexicon.save(folder / "lexicon")
        words.save(folder / "words")
        # One thread, so that the same sources give the same weights on any number of cores.
        with threadpool_limits(1):
            progress.stage("Counting links")
            counts = Counts.zeros(lexicon, words, len(titles))
            self._count(counts, progress)
            counts.save(folder / "counts")
            title_names = np.append(lexicon.names_written([*map(without_qualifier, titles)]), -1)
            heirs = find_heirs(self._generation.store, titles, title_names, lexicon, counts, of_concepts)
            traits = Traits(of_concepts, title_names, heirs)
            traits.save(folder / "traits")

            progress.stage("Training the ranker")
            examples = self._examples(Evidence(lexicon, words, traits, counts))
            self._compiled.finish(fit_ranker(examples), bool(self._labelled))

    def _count(self, counts: Counts, progress: Progress) -> None:
        total, counted = len(self._articles) + len(self._labelled), 0

        def advance(texts: int) -> None:
            nonlocal counted
            counted += texts
            progress.advance(counted / total)

        # In the store's order, neighbours on disk are read together and share more of their words.
        texts = chain(wiki_texts(self._generation.store, self._articles), self._labelled)
        add_counts(counts, self._compiled.folder, texts, done=advance)

    def _examples(self, evidence: Evidence) -> Iterator[Examples]:
        named_like = index_lookup(self._generation, frozenset())
        course = Course(evidence, self._compiled.folder, named_like, _LOOKUPS_A_BATCH)
        yield from course.unseen_examples([_NO_TEXT], evidence)
        pages = first_of(wiki_texts(self._generation.store), _CHARACTERS_FOR_RANKER)
        yield from course.examples(pages, len(self._articles))
        thorough = dataclasses.replace(course, lookups_a_batch=_LOOKUPS_A_LABELLED_BATCH)
        yield from thorough.examples(first_of(self._labelled, _CHARACTERS_FOR_RANKER), len(self._labelled))


@without_collecting()
def _compile_names(generation: Path, anchors: list[tuple[str, int]]) -> tuple[Lexicon, list[str], Array]:
    """Also each concept's title and traits, as the records pass by."""
    titles, rows = [], []

    def noted(record: ConceptRecord) -> ConceptRecord:
        titles.append(record.id)
        rows.append((record.has_page, bool(record.types), bool(record.identifiers)))
        return record

    with closing(Store(generation)) as store:
        records, language = map(noted, store.concepts()), store.summary.site.language
        lexicon = Lexicon.of(entries(records, store.rival_names(), anchors, language))
    return lexicon, titles, np.array([*rows, [False] * len(TRAITS)])
