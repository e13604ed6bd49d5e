"""Scores pairs of entities with the shipped weights, and clusters them by either method."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from importlib.resources import files

import msgspec
import numpy as np
from scipy import sparse

from kb.progress import Progress
from kb.search.engines import ClusterAccess
from linker.arrays import Array, pair_ids
from linker.coreference.clustering import average_linkage, blocked, components
from linker.coreference.finding import SURE_LINK, Entity
from linker.coreference.likeness.contexts import Contexts
from linker.coreference.likeness.links import Links
from linker.coreference.likeness.names import Names
from linker.coreference.names import Class
from linker.coreference.published import Matches
from linker.coreference.rows import Pairs, Rows, heaviest, one_hot
from linker.pipeline import Linker
from linker.ranking.ranker import sigmoid

WEIGHTS_FILE = "weights.json"

_PAIRS_AT_ONCE = 20_000
_PUBLISHED_REACH = 40
_WORDS_OF_A_NAME = 2


class Layer(msgspec.Struct, frozen=True):
    weights: list[list[float]]
    biases: list[float]


class Weights(msgspec.Struct, frozen=True):
    svm: Layer
    """Linear, over the twelve published features."""
    alone: list[float]
    """For each of those, the value from which it decides when used alone."""
    network: list[Layer]
    """The default's, over all features, with rectified units between the layers."""
    fast_network: list[Layer]
    """The same without the published features, so that it needs no search."""
    threshold: float


@cache
def shipped_weights() -> Weights:
    return msgspec.json.decode(files(__package__).joinpath(WEIGHTS_FILE).read_bytes(), type=Weights)


class Comparison:
    """One collection of entities. Each part is worked out when a method first needs it."""

    def __init__(
        self,
        entities: Sequence[Entity],
        linker: Linker,
        progress: Progress,
        access: ClusterAccess | None = None,
    ) -> None:
        self.entities, self._linker, self._progress, self._access = entities, linker, progress, access
        self._language = linker.generation.site.language
        progress.stage("Comparing entities")
        self._names = Names(entities, linker.evidence, self._language)
        self._is_given = np.array([entity.is_given for entity in entities])

    def published_features(self, pairs: Pairs) -> Array:
        return np.array(self._matches.features(pairs), np.float32).T

    def features(self, pairs: Pairs, fast: bool = False) -> Array:
        """The published ones come first, unless `fast` leaves them out."""
        own = (self._names, self._links, self._contexts)
        parts = own if fast else (self._matches, *own)
        return np.array([column for part in parts for column in part.features(pairs)], np.float32).T

    @cached_property
    def published_pairs(self) -> Pairs:
        """Those that share a name, the top article or the top category."""
        keys = sparse.hstack([self._names.wholes, self._matches.top_articles, self._matches.top_categories])
        return blocked(keys, _PUBLISHED_REACH, _ranks(self._names.keys))

    def accepted_by_svm(self, weights: Weights, threshold: float = 0.5) -> Pairs:
        pairs = self.published_pairs
        return pairs.take(_scores(pairs, self.published_features, [weights.svm]) > threshold)

    def published_clusters(self, weights: Weights, threshold: float | None = None) -> Array:
        return components(len(self.entities), self.accepted_by_svm(weights, threshold or 0.5))

    def clusters(self, weights: Weights, threshold: float | None = None, fast: bool = False) -> Array:
        network = weights.fast_network if fast else weights.network
        linked = np.array([one.concept if one.is_linked else -1 for one in self.entities])
        sureness = np.array([one.score for one in self.entities])
        # A link by name says little of which person is meant.
        is_person = np.array([one.class_ is Class.PERSON for one in self.entities])
        settled = np.where((sureness >= SURE_LINK) & ~is_person, linked, -1)

        def score(pairs: Pairs) -> Array:
            scores = _scores(pairs, partial(self.features, fast=fast), network)
            # The training sets seldom have one name in two senses, so the linker's word counts for more.
            scores *= 1 - (pairs.same(self._names.keys) & pairs.differ(linked)) * pairs.least(sureness) ** 2
            are_distinct = pairs.same(self._contexts.documents) & pairs.least(self._is_given)
            are_distinct |= self._names.clash(pairs) & ~pairs.same(linked)
            return np.where(are_distinct, 0.0, np.maximum(scores, SURE_LINK * pairs.same(settled)))

        ranks = _ranks(self._links.concepts, self._names.root_keys, self._names.keys)
        return average_linkage(self.keys(fast), ranks, score, threshold or weights.threshold)

    def keys(self, fast: bool = False) -> Rows:
        """The default's blocks. An entity that has only pronouns is in none."""
        names, links, topics = self._names, self._links, self._contexts.topics.tocoo()
        rarest_words = heaviest(
            names.words.multiply(1 / (1 + names.words.sum(axis=0))).tocsr(), _WORDS_OF_A_NAME
        )
        # Among many namesakes, these bring together those in documents on one subject.
        by_topic = one_hot(pair_ids(names.heads[topics.row], topics.col)).tocoo()
        parts = [
            names.wholes,
            names.abbreviations,
            one_hot(names.root_keys),
            one_hot(names.heads),
            rarest_words,
            links.meanings,
            links.identifiers,
            *([] if fast else [self._matches.top_articles]),
            sparse.coo_array(
                (by_topic.data, (topics.row, by_topic.col)), (topics.shape[0], by_topic.shape[1])
            ),
        ]
        keys = sparse.hstack(parts).multiply(names.is_named[:, None]).tocsr()
        keys.eliminate_zeros()
        return keys

    @cached_property
    def _matches(self) -> Matches:
        self._progress.stage(f"Searching for {len(self.entities):,} entities")
        matches = Matches(self.entities, self._linker.generation, self._progress, self._access)
        self._progress.stage("Clustering")
        return matches

    @cached_property
    def _links(self) -> Links:
        return Links(self.entities, self._linker.evidence, self._linker.generation.store)

    @cached_property
    def _contexts(self) -> Contexts:
        return Contexts(self.entities, self._linker.evidence, self._language)


def in_parts(pairs: Pairs, work: Callable[[Pairs], Array]) -> Array:
    """Keeps the memory that `work` needs small."""
    starts = range(0, len(pairs.firsts), _PAIRS_AT_ONCE)
    return np.concatenate([work(pairs.take(slice(s, s + _PAIRS_AT_ONCE))) for s in starts] or [np.zeros(0)])


def _scores(pairs: Pairs, features: Callable[[Pairs], Array], layers: Sequence[Layer]) -> Array:
    arrays = [(np.array(one.weights, np.float32), np.array(one.biases, np.float32)) for one in layers]

    def score(part: Pairs) -> Array:
        values = features(part)
        for depth, (weights, biases) in enumerate(arrays):
            values = (np.maximum(values, 0) if depth else values) @ weights + biases
        return sigmoid(values[:, 0])

    return in_parts(pairs, score)


def _ranks(*keys: Array) -> Array:
    """Each entity's place when they are sorted by these keys, the first of which leads."""
    return np.argsort(np.lexsort(keys[::-1]))
