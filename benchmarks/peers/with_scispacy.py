"""scispaCy's linker on given spans, with its abbreviation detector. The most linked sense wins a tie.

Its approximate index is slow to build, so the same vectors are searched exactly, which can only help it.
"""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import scipy.sparse
import spacy
from scispacy.abbreviation import AbbreviationDetector
from scispacy.candidate_generation import CandidateGenerator
from scispacy.linking import EntityLinker
from scispacy.linking_utils import Entity, KnowledgeBase
from shapes import Json, Link, Mentions, most_linked_last
from sklearn.feature_extraction.text import TfidfVectorizer


class ExactIndex:
    """Answers as nmslib's index does."""

    def __init__(self, vectors: scipy.sparse.csr_matrix) -> None:
        self._by_trigram = vectors.T.tocsr()

    def knnQueryBatch(self, vectors: scipy.sparse.csr_matrix, k: int) -> list[tuple]:  # noqa: N802
        rows = [*vectors @ self._by_trigram]
        nearest = [np.argpartition(-row.data, min(k, row.nnz) - 1)[:k] for row in rows]
        return [(row.indices[best], 1 - row.data[best]) for row, best in zip(rows, nearest, strict=True)]


def build(folder: Path, lesson: Json) -> None:
    """Fitting takes seconds, so `load` does it."""


def load(folder: Path) -> Link:
    lesson = json.loads((folder / "lesson.json").read_bytes())
    kb = KnowledgeBase(
        Entity(str(concept), names[0][0], [name for name, _ in names[1:]])
        for concept, names in enumerate(lesson["concepts"])
    )
    ranks = {(name, str(concept)): rank for rank, (name, concept, _) in enumerate(most_linked_last(lesson))}
    aliases = sorted(kb.alias_to_cuis)
    kb.alias_to_cuis = {a: sorted(kb.alias_to_cuis[a], key=lambda cui: -ranks[a, cui]) for a in aliases}
    # The settings of its own `create_tfidf_ann_index`.
    vectoriser = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3), min_df=10, dtype=np.float32)
    generator = CandidateGenerator(ExactIndex(vectoriser.fit_transform(aliases)), vectoriser, aliases, kb)
    linker = EntityLinker(candidate_generator=generator, filter_for_definitions=False)
    nlp = spacy.blank("en")
    detector = AbbreviationDetector(nlp)

    def link(document: Json) -> Mentions:
        text, spans = document["text"], document["spans"]
        doc = detector(_cut_at(nlp, text, {edge for span in spans for edge in span}))
        given = {doc.char_span(*span, "given", alignment_mode="contract"): span for span in spans}
        doc.ents = [entity for entity in given if entity]
        linker(doc)
        return [(*span, int(one._.kb_ents[0][0])) for one, span in given.items() if one and one._.kb_ents]

    return link


def _cut_at(nlp: spacy.Language, text: str, edges: set[int]) -> spacy.tokens.Doc:
    """With a token boundary at each of `edges`, so that no given span is lost."""
    cuts = sorted(edges.union(*((token.idx, token.idx + len(token)) for token in nlp(text))))
    words = [word for start, end in pairwise(cuts) if (word := text[start:end].strip())]
    return spacy.tokens.Doc(nlp.vocab, *spacy.util.get_words_and_spaces(words, text))
