"""Fits the weights that coreference ships with, on training splits only.

    python -m benchmarks.coreference_weights --data DIR --kb MEDWIKI

Run it again after any change to the features. It overwrites linker/coreference/weights.json.
"""

import argparse
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from sklearn.metrics import precision_recall_curve
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

import conceptary
from conceptary.holding_out import built_without
from kb.progress import Progress
from linker import coreference
from linker.arrays import Array
from linker.coreference.clustering import blocked
from linker.coreference.comparing import WEIGHTS_FILE, Comparison, Layer, Weights, in_parts
from linker.coreference.entities import Chain, ChainedDocument, Kind
from linker.coreference.evaluation import Judge
from linker.coreference.gold import Gold, file_gold, held_out_titles, wiki_gold
from linker.coreference.names import name_words
from linker.coreference.published import SIMILARITIES
from linker.coreference.resolving import entities_of
from linker.coreference.rows import numbers_of
from linker.document import Document
from linker.pipeline import Linker

WIKI_PAGES = 400
_REACH = 3
_THRESHOLD = 0.45
_HIDDEN, _EPOCHS = (48, 24), 14
_PAIRS_FOR_THE_SVM = 60_000
_FEWEST_DOCUMENTS_OF_A_NAMESAKE = 3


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
    pairs = blocked(comparison.keys, _REACH, random.permutation(len(entities)))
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


def with_namesakes(gold: Gold) -> Gold:
    """Gives people the names of others, two by two, since real namesakes are too rare to learn from."""
    names = defaultdict[str, Counter[str]](Counter)
    for document, chain, cluster in _chains(gold):
        said = [document.text[one.start : one.end] for one in chain.mentions]
        if chain.type == "person":
            names[cluster].update({name for name in said if re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", name)})
    people = [
        c for c, own in names.items() if max(own.values(), default=0) >= _FEWEST_DOCUMENTS_OF_A_NAMESAKE
    ]
    full = [names[cluster].most_common(1)[0][0].split() for cluster in people]
    half = len(full) // 2
    renamed = {
        a: b
        for old, new in zip(full[:half], full[half:], strict=False)
        for a, b in zip(old, new, strict=True)
    }
    pattern = re.compile(rf"\b(?:{'|'.join(renamed)})\b")
    changed = Gold([], {})
    for document in gold.entries:
        growth = np.zeros(len(document.text) + 1, int)
        for word in pattern.finditer(document.text):
            growth[word.end()] = len(renamed[word[0]]) - len(word[0])
        moved = (np.arange(len(growth)) + growth.cumsum()).tolist()
        chains = []
        for chain in document.entities:
            if chain.type == "person":
                mentions = [type(one)(moved[one.start], moved[one.end], one.kind) for one in chain.mentions]
                chains.append(Chain(mentions, chain.type))
                changed.clusters[document.id, mentions[0].start] = gold.clusters[
                    document.id, chain.mentions[0].start
                ]
        text = pattern.sub(lambda word: renamed[word[0]], document.text)
        changed.entries.append(ChainedDocument(text, chains, document.id))
    return changed


def as_bare_spans(gold: Gold) -> Gold:
    """Only the capitalised names, with neither chains nor types, as a user's own tagger may give them."""
    bare, spans = Gold([], {}), defaultdict[str, list[tuple[int, int]]](list)
    for document, chain, cluster in _chains(gold):
        for one in chain.mentions:
            is_free = all(end <= one.start or one.end <= start for start, end in spans[document.id])
            if one.kind is Kind.NAME and chain.type != "time" and is_free:
                spans[document.id].append((one.start, one.end))
                bare.clusters[document.id, one.start] = cluster
    bare.entries.extend(Document(document.text, document.id, spans[document.id]) for document in gold.entries)
    return bare


def _chains(gold: Gold) -> Iterator[tuple[ChainedDocument, Chain, str]]:
    for document in gold.entries:
        for chain in document.entities:
            yield document, chain, gold.clusters[document.id, chain.mentions[0].start]


def file_golds(data: Path) -> dict[str, Gold]:
    news = file_gold([data / "coreference/ecb-plus-train-dev.tar.gz"], "train")
    namesakes = with_namesakes(news)
    return {
        "BC5CDR": file_gold([data / "linking/bc5cdr-train.pubtator.gz"], "train"),
        "NCBI Disease": file_gold([data / "linking/ncbi-disease-train.pubtator"], "train"),
        "ECB+": news,
        "ECB+, bare names": as_bare_spans(news),
        "ECB+, namesakes": namesakes,
        "ECB+, bare namesakes": as_bare_spans(namesakes),
    }


def fit(lessons: Sequence[Lesson]) -> Weights:
    features, is_same, published, published_is_same = map(np.concatenate, zip(*lessons, strict=True))
    svm = LinearSVC(random_state=0).fit(published, published_is_same)
    alone = [
        _best_threshold(values, published_is_same if column < len(SIMILARITIES) else ~published_is_same)
        for column, values in enumerate(published.T)
    ]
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
    return Weights(_layer(svm.coef_.T, svm.intercept_), alone, [_layer(*one) for one in layers], _THRESHOLD)


def _best_threshold(values: Array, wanted: Array) -> float:
    """By F1. It is above 0, so that a feature which is absent never decides."""
    precision, recall, thresholds = precision_recall_curve(wanted, values)
    f1 = (precision * recall / (precision + recall + 1e-9))[:-1] * (thresholds > 0)
    return max(0.001, float(np.floor(thresholds[f1.argmax()] * 1000)) / 1000)


def _layer(weights: Array, biases: Array) -> Layer:
    return Layer(*(array.astype(float).round(4).tolist() for array in (weights, biases)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--kb", type=Path, required=True)
    options = parser.parse_args()
    whole = conceptary.open(options.kb)._live.generation()
    titles = held_out_titles(whole.store, "train", WIKI_PAGES)
    with tempfile.TemporaryDirectory() as folder:
        linker = Linker(built_without(whole, set(titles), Path(folder), Progress()), None, None)
        links, to_articles = (wiki_gold(whole.store, titles, only) for only in (False, True))
        lessons = {"wiki links": lesson(links, linker, to_articles)}
        lessons |= {name: lesson(gold, linker) for name, gold in file_golds(options.data).items()}
    print("| training set | pairs | coreferent |\n|---|---|---|")
    for name, one in lessons.items():
        print(f"| {name} | {len(one.is_same):,} | {one.is_same.mean():.0%} |")
    weights = msgspec.json.encode(fit([*lessons.values()]))
    Path(coreference.__file__).with_name(WEIGHTS_FILE).write_bytes(weights + b"\n")


if __name__ == "__main__":
    main()
