"""The default's categories: a classifier fitted to the text's nearest articles, joined with other signs.

Ridge regression on some 150 articles takes milliseconds, so nothing is trained at build time.
"""

import math
from itertools import chain

import numpy as np

from kb.text_vectors import cosines_among
from kb.vectors import opening_of
from linker.arrays import Array, group_max, group_sum
from linker.ranking.ranker import sigmoid
from linker.topics.incidence import incidence
from linker.topics.published import ARTICLES
from linker.topics.reading import Reading
from linker.topics.surroundings import Surroundings, link_vector

NEAREST_ARTICLES, NEAREST_TO_OPENING = 100, 50
_MENTIONED_ARTICLES = 20
_SIGNAL_SHARES = np.array([0.5, 0.25, 0.125, 0.125])
"""Of the similarities by text, by opening, by the letters of the first words, and by links."""
_RIDGE = 0.3

WEIGHTS = {
    "bias": -8.21,
    "fit": -9.99,
    "root of fit": 7.51,
    "fit by text": 5.03,
    "fit by opening": 1.77,
    "fit by letters": 0.76,
    "fit by links": 0.75,
    "share of best fit": 0.75,
    "vote": 0.55,
    "nearest member": 1.15,
    "share of members nearby": 0.76,
    "one member": -1.16,
    "log length": -0.10,
    "title in text": 0.91,
    "title in opening": -0.17,
    "title in first sentence": 0.59,
    "rarest title word in opening": 1.72,
    "title mentioned early": 0.29,
    "member mentioned early": -0.53,
}
"""A logistic regression's, as `python -m benchmarks.topics --fit` prints them."""


def category_scores(reading: Reading, around: Surroundings) -> dict[str, float]:
    categories, features = category_features(reading, around)
    return dict(zip(categories, sigmoid(features @ [*WEIGHTS.values()]).tolist(), strict=True))


def category_features(reading: Reading, around: Surroundings) -> tuple[list[str], Array]:
    """The candidates, each with a row in the order of `WEIGHTS`."""
    numbers = _neighbours(reading, around)
    members, categories = incidence([around.node(n).categories for n in numbers])
    if not categories:
        return [], np.zeros((0, len(WEIGHTS)))
    kernels = _kernels(reading, numbers, around)
    kernel = np.tensordot(_SIGNAL_SHARES, kernels, 1)
    fit, *fits = (_ridge(one) @ members for one in (kernel, *kernels))
    sizes = np.maximum([*around.sizes(categories).values()], 1)
    votes = around.vectorizer.votes(reading.articles[:ARTICLES])
    early = {n: one.score for n, one in reading.mentioned.items() if one.is_early}
    columns = [
        np.ones(len(categories)),
        fit,
        *(np.sqrt(np.maximum(one, 0)) for one in (fit, *fits)),
        np.maximum(fit, 0) / max(fit.max(), 1e-9),
        [votes.get(category, 0.0) for category in categories],
        (kernel[0, 1:, None] * members).max(axis=0) / max(kernel[0, 1:].max(), 1e-9),
        members.sum(axis=0) / sizes,
        sizes == 1,
        # Held within the lengths on which the weights were fitted.
        np.full(len(categories), math.log(min(max(len(reading.text), 200), 50_000) / 3_000)),
        *_title_signs(reading.text, early, categories, around),
        (np.array([[early.get(n, 0.0) * around.node(n).rarity] for n in numbers]) * members).max(axis=0),
    ]
    return categories, np.column_stack(columns)


def _neighbours(reading: Reading, around: Surroundings) -> list[int]:
    mentioned = [n for n, one in reading.mentioned.items() if one.score > 0.4 and around.node(n).has_page]
    similar = [number for number, _ in reading.articles[:NEAREST_ARTICLES]]
    return [*dict.fromkeys(similar + reading.by_opening + mentioned[:_MENTIONED_ARTICLES])]


def _kernels(reading: Reading, numbers: list[int], around: Surroundings) -> Array:
    """For each signal, the cosines among the text, which comes first, and the articles."""
    texts = [
        around.vectorizer.text_vector(reading.text),
        *(around.vectorizer.profile(n).vector for n in numbers),
    ]
    openings = [around.opening_vectors(opening_of(reading.text)), *map(around.opening, numbers)]
    links = [
        link_vector({n: one.score * around.node(n).rarity for n, one in reading.mentioned.items()}),
        *map(around.link_vector, numbers),
    ]
    return np.array([*map(cosines_among, (texts, *zip(*openings, strict=True), links))])


def _ridge(kernel: Array) -> Array:
    """Each article's say in the text's categories."""
    says: Array = np.linalg.solve(kernel[1:, 1:] + _RIDGE * np.eye(len(kernel) - 1), kernel[0, 1:])
    return says


def _title_signs(
    text: str, early: dict[int, float], categories: list[str], around: Surroundings
) -> list[Array]:
    """The columns from "title in text" to "title mentioned early"."""
    titles, vectorizer, count = around.title_weights(categories), around.vectorizer, len(categories)
    owners = np.repeat(np.arange(count), [*map(len, titles)])
    stems, weights = [*chain(*titles)], np.array([*chain(*map(dict.values, titles))])
    opening = opening_of(text)
    said = [
        weights * np.array([*map(vectorizer.stems_of(part).__contains__, stems)])
        for part in (text, opening, opening.partition(". ")[0])
    ]
    totals = np.maximum(group_sum(owners, weights, count), 1e-9)
    mentioned = {vectorizer.name_stems(around.node(number).title): score for number, score in early.items()}
    return [
        *(group_sum(owners, in_part, count) / totals for in_part in said),
        group_max(owners, said[1], count) / math.log(around.articles + 2),
        np.array([mentioned.get(vectorizer.name_stems(category), 0.0) for category in categories]),
    ]
