"""Fits the weights that coreference ships with, on training splits only.

    python -m benchmarks.coreference_weights --data DIR --kb MEDWIKI

Run it again after any change to the features. It overwrites linker/coreference/weights.json.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from sklearn.metrics import precision_recall_curve
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

import conceptary
from benchmarks import inputs
from benchmarks.coreference_variants import as_bare_spans, as_snippets, with_namesakes
from benchmarks.options import parser_for
from benchmarks.tables import header, row
from conceptary.building import build_starter
from conceptary.holding_out import linker_without
from kb.progress import Progress
from kb.store.reader import Store
from linker import coreference
from linker.arrays import Array
from linker.coreference.clustering import blocked
from linker.coreference.comparing import WEIGHTS_FILE, Comparison, Layer, Weights, in_parts
from linker.coreference.evaluation import Judge
from linker.coreference.gold import Gold, file_gold, held_out_titles, wiki_gold
from linker.coreference.names import name_words
from linker.coreference.published import SIMILARITIES
from linker.coreference.resolving import entities_of
from linker.coreference.rows import numbers_of
from linker.pipeline import Linker

WIKI_PAGES = 400
_REACH = 3
_THRESHOLD = 0.45
_HIDDEN, _EPOCHS = (48, 24), 14
_PAIRS_FOR_THE_SVM = 60_000
_RENAMINGS = 4
_PLAIN_SETS = ("wiki links", "BC5CDR", "NCBI Disease", "ECB+")
_ANY_WIDTH = (0, 2, 4, 8)


class Lesson(NamedTuple):
    features: Array
    is_same: Array
    published: Array
    published_is_same: Array


def lesson(gold: Gold, linker: Linker, sure: Gold | None = None) -> Lesson:
    """`sure` is the part of `gold` in which two clusters are known to be two things."""
    entities = entities_of(gold.entries, linker, False, Progress())
    comparison, judge = Comparison(entities, linker, Progress()), Judge(entities, gold)
    random = np.random.default_rng(0)
    pairs = blocked(comparison.keys(), _REACH, random.permutation(len(entities)))
    is_same = judge.shares_right(pairs) >= 0.5
    if sure:
        # "Autosomal" and "Autosome" are two targets only because the dump lacks a redirect.
        concepts = np.array([one.concept if one.is_linked else -1 for one in entities])
        names = numbers_of([name_words(one.described.longest, "en") for one in entities])
        is_known = pairs.least(Judge(entities, sure).sizes) > 0
        is_taught = is_same | is_known | ~(pairs.same(concepts) | pairs.same(names))
        pairs, is_same = pairs.take(is_taught), is_same[is_taught]
    published = comparison.published_pairs
    published = published.take(random.permutation(len(published.firsts))[:_PAIRS_FOR_THE_SVM])
    return Lesson(
        in_parts(pairs, comparison.features),
        is_same,
        in_parts(published, comparison.published_features),
        judge.shares_right(published) >= 0.5,
    )


def file_golds(data: Path) -> dict[str, Gold]:
    news = file_gold([data / "coreference/ecb-plus-train-dev.tar.gz"], "train")
    abstracts = file_gold([data / "linking/bc5cdr-train.pubtator.gz"], "train")
    golds = {
        "BC5CDR": abstracts,
        "BC5CDR, snippets": as_snippets(abstracts, _ANY_WIDTH),
        "NCBI Disease": file_gold([data / "linking/ncbi-disease-train.pubtator"], "train"),
        "ECB+": news,
        "ECB+, bare names": as_bare_spans(news),
        "ECB+, snippets": as_snippets(as_bare_spans(news), _ANY_WIDTH),
        "people, snippets": as_snippets(as_bare_spans(with_namesakes(news, 1)), (0, 1, 2), "person"),
    }
    for seed in range(_RENAMINGS):
        namesakes = with_namesakes(news, 2 + seed % 2, seed)
        golds |= {
            f"namesakes {seed}": namesakes,
            f"namesakes {seed}, bare names": as_bare_spans(namesakes),
            f"namesakes {seed}, snippets": as_snippets(as_bare_spans(namesakes), (7, 10, 15), "person"),
        }
    return golds


def all_lessons(data: Path, whole: Store, rest: Linker, small: Linker) -> dict[str, Lesson]:
    """`rest` lacks the training pages. `small` lacks nearly every entity, as a user's own wiki may."""
    titles = held_out_titles(whole, "train", WIKI_PAGES)
    links, to_articles = (wiki_gold(whole, titles, only) for only in (False, True))
    lessons = {"wiki links": lesson(links, rest, to_articles)}
    lessons["wiki links, snippets, starter"] = lesson(as_snippets(to_articles, _ANY_WIDTH), small)
    for name, gold in file_golds(data).items():
        lessons |= {name: lesson(gold, rest), f"{name}, starter": lesson(gold, small)}
    return lessons


def fit(lessons: Mapping[str, Lesson]) -> Weights:
    """The published features cannot tell what the made-up sets teach, so the SVM skips those."""
    features, is_same, _, _ = map(np.concatenate, zip(*lessons.values(), strict=True))
    plain = (lessons[name] for name in _PLAIN_SETS)
    _, _, published, published_is_same = map(np.concatenate, zip(*plain, strict=True))
    svm = LinearSVC(random_state=0).fit(published, published_is_same)
    alone = [
        _best_threshold(values, published_is_same if column < len(SIMILARITIES) else ~published_is_same)
        for column, values in enumerate(published.T)
    ]
    networks = (_network(own, is_same) for own in (features, features[:, published.shape[1] :]))
    return Weights(_layer(svm.coef_.T, svm.intercept_), alone, *networks, _THRESHOLD)


def _network(features: Array, is_same: Array) -> list[Layer]:
    mean, spread = features.mean(axis=0), features.std(axis=0) + 0.2
    network = MLPClassifier(
        _HIDDEN, alpha=0.02, batch_size=512, learning_rate_init=0.003, max_iter=1, random_state=0
    )
    scaled = (features - mean) / spread
    for epoch in range(_EPOCHS):
        network.partial_fit(scaled, is_same, classes=[False, True])
        network._optimizer.learning_rate_init = 0.003 * (1 - (epoch + 1) / _EPOCHS)
    layers = [*zip(network.coefs_, network.intercepts_, strict=True)]
    first = layers[0][0] / spread[:, None]
    layers[0] = first, layers[0][1] - mean @ first
    return [_layer(*one) for one in layers]


def _best_threshold(values: Array, wanted: Array) -> float:
    """By F1. It is above 0, so that a feature which is absent never decides."""
    precision, recall, thresholds = precision_recall_curve(wanted, values)
    f1 = (precision * recall / (precision + recall + 1e-9))[:-1] * (thresholds > 0)
    return max(0.001, float(np.floor(thresholds[f1.argmax()] * 1000)) / 1000)


def _layer(weights: Array, biases: Array) -> Layer:
    return Layer(*(array.astype(float).round(4).tolist() for array in (weights, biases)))


def main() -> None:
    options = parser_for(__doc__).parse_args()
    whole = conceptary.open(options.kb)._live.generation()
    titles = held_out_titles(whole.store, "train", WIKI_PAGES)
    with inputs.scratch() as folder, linker_without(whole, set(titles), Progress()) as rest:
        starter = build_starter(folder / "starter")._live.generation()
        lessons = all_lessons(options.data, whole.store, rest, Linker(starter, None, None))
    header("training set", "pairs", "coreferent")
    for name, one in lessons.items():
        row(name, f"{len(one.is_same):,}", f"{one.is_same.mean():.0%}")
    weights = msgspec.json.encode(fit(lessons))
    Path(coreference.__file__).with_name(WEIGHTS_FILE).write_bytes(weights + b"\n")


if __name__ == "__main__":
    main()
