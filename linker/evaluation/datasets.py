"""The published experiment's datasets: the sentences that link to well-linked concepts, split by page."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import msgspec
import numpy as np

from kb.store.reader import Store
from linker.learning.texts import LinkedText, as_links, lot, wiki_texts
from linker.ranking.evidence import ANY_FORM, Evidence
from linker.ranking.priors import MAJORITY_SHARE
from linker.sentences import SENTENCES_A_CONCEPT, LabelledSentence, linking_sentences

SPLITS = {"train": 0.6, "dev": 0.8, "test": 1.0}
"""A page is in the first split whose bound is above its lot."""


class DatasetSize(msgspec.Struct, frozen=True):
    concepts: int
    names: int
    mentions: int
    sentences: dict[str, int]


@dataclass(frozen=True)
class Dataset:
    concepts: frozenset[int]
    """Only the links to these are scored."""
    splits: dict[str, list[LinkedText]]
    """Each text is a sentence, titled by its page."""

    def gold(self, sentence: LinkedText) -> list[tuple[int, int, int]]:
        return [
            (start, end, concept)
            for start, end, concept in sentence.links.tolist()
            if concept in self.concepts
        ]

    def size(self) -> DatasetSize:
        mentions = [
            (sentence.text[start:end].lower(), concept)
            for sentences in self.splits.values()
            for sentence in sentences
            for start, end, concept in self.gold(sentence)
        ]
        names, concepts = (len({mention[part] for mention in mentions}) for part in range(2))
        return DatasetSize(
            concepts, names, len(mentions), {name: len(texts) for name, texts in self.splits.items()}
        )


def split_of(title: str) -> str:
    return next(name for name, bound in SPLITS.items() if lot(title) < bound)


def datasets(store: Store, evidence: Evidence, fewest_links: int) -> dict[str, Dataset]:
    """The full one, and that of its sentences with an ambiguous link."""
    concepts = frozenset(np.flatnonzero(evidence.counts.concept_links[:-1, 0] >= fewest_links).tolist())
    # Drawn by the sentences' own lots, so that the cap favours no split.
    sentences = sorted(linking_sentences(wiki_texts(store)), key=lambda sentence: lot(sentence.text))
    seen: Counter[int] = Counter()
    full, ambiguous = [], []
    for sentence in sentences:
        scored = [link for link in sentence.links if link[2] in concepts]
        if wanted := [link for link in scored if seen[link[2]] < SENTENCES_A_CONCEPT]:
            seen.update({concept for _, _, concept in wanted})
            full.append(sentence)
            if any(
                _share(evidence, sentence.text[start:end], concept) < MAJORITY_SHARE
                for start, end, concept in scored
            ):
                ambiguous.append(sentence)
    return {"full": _split(full, concepts), "ambiguous": _split(ambiguous, concepts)}


def _share(evidence: Evidence, name: str, concept: int) -> float:
    """p(concept | name)."""
    lexicon = evidence.lexicon
    _, senses = lexicon.senses_of(lexicon.names_written([name]))
    links = evidence.counts.sense_links[senses, ANY_FORM]
    return float(links[lexicon.sense_concepts[senses] == concept].sum() / max(1, links.sum()))


def _split(sentences: list[LabelledSentence], concepts: frozenset[int]) -> Dataset:
    splits = defaultdict(list)
    for page, text, links in sentences:
        splits[split_of(page)].append(LinkedText(page, text, as_links(links)))
    return Dataset(concepts, {name: splits[name] for name in SPLITS})
