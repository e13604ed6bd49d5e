"""Scores both methods, each published feature alone and same-string matching, over all pairs."""

from collections import Counter
from collections.abc import Sequence

import msgspec
import numpy as np
from scipy import sparse

from kb.errors import InputError
from kb.progress import Progress
from linker.arrays import Array, pair_ids
from linker.coreference.comparing import Comparison, Weights, in_parts
from linker.coreference.finding import Entity
from linker.coreference.gold import Gold
from linker.coreference.published import DISSIMILARITIES, SIMILARITIES
from linker.coreference.resolving import entities_of
from linker.coreference.rows import Pairs, numbers_of
from linker.evaluation.scores import Scores
from linker.pipeline import Linker


class SystemScores(msgspec.Struct, frozen=True):
    system: str
    pairs: Scores
    """Over all pairs from two documents. One that was never compared counts as kept apart."""
    b_cubed: Scores | None
    """None for a classifier that makes no clusters."""


class FeatureScores(msgspec.Struct, frozen=True):
    feature: str
    pairs: Scores
    """A similarity predicts coreference, over all pairs; a dissimilarity its lack, over those compared."""


class CorefReport(msgspec.Struct, frozen=True):
    documents: int
    entities: int
    items: int
    """What is scored: mentions, or entities where the gold gives each document's chains."""
    coreferent_pairs: int
    blocking_recall: float
    """The share of them that the published method compares."""
    systems: list[SystemScores]
    features: list[FeatureScores]


class Judge:
    def __init__(self, entities: Sequence[Entity], gold: Gold) -> None:
        items = [
            (number, mention, gold.clusters[mention.document, mention.start or 0])
            for number, entity in enumerate(entities)
            for mention in (entity.mentions[:1] if entity.is_given else entity.mentions)
            if (mention.document, mention.start) in gold.clusters
        ]
        self.owners = np.array([number for number, _, _ in items])
        self.clusters = numbers_of([cluster for _, _, cluster in items])
        self.documents = numbers_of([mention.document for _, mention, _ in items])
        self.strings = numbers_of(
            [(entities[n].described.longest if entities[n].is_given else m.text).lower() for n, m, _ in items]
        )
        shape = len(entities), self.clusters.max() + 1
        self._held = sparse.csr_array((np.ones(len(items)), (self.owners, self.clusters)), shape)
        self.sizes = np.bincount(self.owners, minlength=len(entities))
        self._entity_documents = numbers_of([entity.described.document for entity in entities])
        self.coreferent = self._pairs_within(self.clusters)

    def shares_right(self, pairs: Pairs) -> Array:
        """For each pair of entities, the share of their mentions' pairs that corefer."""
        right = in_parts(pairs, lambda part: part.dot(self._held))
        shares: Array = right / np.maximum(1, self._sizes_of(pairs))
        return shares

    def counts(self, pairs: Pairs) -> tuple[Array, Array]:
        """For each pair of entities: its coreferent pairs from two documents, and all of those."""
        totals = self._sizes_of(pairs) * pairs.differ(self._entity_documents)
        return np.rint(self.shares_right(pairs) * totals).astype(int), totals

    def of_pairs(self, system: str, pairs: Pairs) -> SystemScores:
        right, totals = self.counts(pairs)
        return SystemScores(system, Scores.of(int(right.sum()), int(totals.sum()), self.coreferent), None)

    def of_clusters(self, system: str, labels: Array) -> SystemScores:
        """`labels` are the items'."""
        both = numbers_of(pair_ids(labels, self.clusters).tolist())
        pairs = Scores.of(self._pairs_within(both), self._pairs_within(labels), self.coreferent)
        shared = np.bincount(both)[both]
        precision, recall = (
            float((shared / np.bincount(one)[one]).mean()) for one in (labels, self.clusters)
        )
        b_cubed = (precision, recall, 2 * precision * recall / (precision + recall))
        return SystemScores(system, pairs, Scores(*(round(value, 4) for value in b_cubed)))

    def _sizes_of(self, pairs: Pairs) -> Array:
        sizes: Array = self.sizes[pairs.firsts] * self.sizes[pairs.seconds]
        return sizes

    def _pairs_within(self, labels: Array) -> int:
        in_all, in_one_document = (
            sum(size * (size - 1) // 2 for size in Counter(keys.tolist()).values())
            for keys in (labels, pair_ids(labels, self.documents))
        )
        return in_all - in_one_document


def evaluate(gold: Gold, linker: Linker, weights: Weights, fast: bool, progress: Progress) -> CorefReport:
    if not gold.clusters:
        raise InputError("There is no mention with a known cluster. Give annotations that have ids.")
    entities = entities_of(gold.entries, linker, fast, progress)
    comparison, judge = Comparison(entities, linker, progress), Judge(entities, gold)
    linked = numbers_of([one.concept if one.is_linked else one.described.longest.lower() for one in entities])
    systems = [
        judge.of_clusters("same string", judge.strings),
        judge.of_clusters("same concept, or else same string", linked[judge.owners]),
        judge.of_pairs("published SVM", comparison.accepted_by_svm(weights)),
        judge.of_clusters(
            "published, connected components", comparison.published_clusters(weights)[judge.owners]
        ),
        judge.of_clusters("default", comparison.clusters(weights, fast=fast)[judge.owners]),
    ]
    pairs = comparison.published_pairs
    right, totals = judge.counts(pairs)
    values = in_parts(pairs, comparison.published_features).reshape(-1, len(weights.alone))
    features = []
    for name, fires in zip((*SIMILARITIES, *DISSIMILARITIES), (values >= weights.alone).T, strict=True):
        hits, wanted = (
            (right, judge.coreferent) if name in SIMILARITIES else (totals - right, (totals - right).sum())
        )
        features.append(FeatureScores(name, Scores.of(int(hits @ fires), int(totals @ fires), int(wanted))))
    recall = round(int(right.sum()) / max(1, judge.coreferent), 4)
    return CorefReport(
        len(gold.entries), len(entities), len(judge.owners), judge.coreferent, recall, systems, features
    )
