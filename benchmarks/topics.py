"""Measures the topic methods on articles that are taken out of a knowledge base.

    python -m benchmarks.topics --kb KB [--fit]

Of the 400 articles, every other one served for development. `--fit` prints the default's weights, fitted on
800 further articles. The knowledge base is only read.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

import conceptary
from conceptary.holding_out import built_without
from linker.pipeline import Linker
from linker.topics.categorising import WEIGHTS, category_features
from linker.topics.evaluation import Means, TopicRun, Trial
from linker.topics.finding import TopicFinder

_ARTICLES, _FURTHER_ARTICLES, _MIN_MEMBERS = 400, 800, 5


def measure(kb: conceptary.KnowledgeBase) -> None:
    report = kb.eval_topics(articles=_ARTICLES, min_members=_MIN_MEMBERS)
    development, held_out = report.articles[::2], report.articles[1::2]
    print(f"{report.categories} categories are scored.\n")
    print("| Task | Method | Held-out articles | P | R | F | MAP | MAP, development |")
    print("|---|---|" + "---:|" * 6)
    for run in report.runs:
        means = _means(run, held_out)
        values = (means.precision, means.recall, means.f, means.average_precision)
        cells = (f"{value:.3f} |" for value in (*values, _means(run, development).average_precision))
        print(f"| {run.task}, top {run.cutoff} | {run.method} | {means.articles} |", *cells)
    thresholds = [means.threshold for means in report.runs[0].by_threshold if means.articles >= 10]
    print("\nF, and in brackets the number of articles, by similarity; both halves.\n")
    print("| Task | Method |", *(f"≥ {threshold} |" for threshold in thresholds))
    print("|---|---|" + "---:|" * len(thresholds))
    for run in report.runs:
        cells = {means.threshold: f"{means.f:.3f} ({means.articles})" for means in run.by_threshold}
        print(
            f"| {run.task} | {run.method} |", *(f"{cells.get(threshold, '')} |" for threshold in thresholds)
        )


def _means(run: TopicRun, titles: list[str]) -> Means:
    return Means.of([run.by_article[title] for title in titles if title in run.by_article])


def fit(kb: conceptary.KnowledgeBase) -> None:
    whole = kb._live.generation()
    trial = Trial(whole.store, _ARTICLES + _FURTHER_ARTICLES, _MIN_MEMBERS)
    further = trial.titles[_ARTICLES:]
    rows, labels = [], []
    # Half at a time, so that the rest is as large as it is in the measurement.
    for trial.titles in (further[::2], further[1::2]):
        with tempfile.TemporaryDirectory() as folder:
            rest = built_without(whole, set(trial.titles), Path(folder), conceptary.Progress())
            finder = TopicFinder(Linker(rest, None, None))
            for title, reading in trial.readings(finder).items():
                categories, features = category_features(reading, finder.around)
                gold = whole.store.page(title).categories
                rows.append(features)
                labels += [category in gold for category in categories]
    model = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky").fit(
        np.vstack(rows), labels
    )
    for name, weight in zip(WEIGHTS, model.coef_[0], strict=True):
        print(f'    "{name}": {weight:.2f},')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="Not read: the knowledge base has all that is needed.")
    parser.add_argument("--kb", type=Path, required=True)
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    (fit if arguments.fit else measure)(conceptary.open(arguments.kb))


if __name__ == "__main__":
    main()
