"""Measures the topic methods on articles that are taken out of a knowledge base.

    python -m benchmarks.topics --data DIR --kb KB [--fit]

Of the 400 articles, every other one served for development. `--fit` prints the default's weights, fitted on
800 further articles. The knowledge base is only read.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression

import conceptary
from benchmarks.options import parser_for
from benchmarks.tables import header, note, row, shares
from conceptary.holding_out import linker_without
from linker.topics.categorising import WEIGHTS, category_features
from linker.topics.evaluation import Means, TopicRun, Trial
from linker.topics.finding import TopicFinder

_ARTICLES, _FURTHER_ARTICLES, _MIN_MEMBERS = 400, 800, 5


def measure(kb: conceptary.KnowledgeBase) -> None:
    report = kb.eval_topics(articles=_ARTICLES, min_members=_MIN_MEMBERS)
    development, held_out = report.articles[::2], report.articles[1::2]
    note(f"{report.categories} categories are scored.")
    header("Task", "Method", "Held-out articles", "P", "R", "F", "MAP", "MAP, development", labels=2)
    for run in report.runs:
        means = _means(run, held_out)
        values = shares(means.precision, means.recall, means.f, means.average_precision)
        values += shares(_means(run, development).average_precision)
        row(f"{run.task}, top {run.cutoff}", run.method, means.articles, *values)
    thresholds = [means.threshold for means in report.runs[0].by_threshold if means.articles >= 10]
    note("F, and in brackets the number of articles, by similarity; both halves.")
    header("Task", "Method", *(f"≥ {threshold}" for threshold in thresholds), labels=2)
    for run in report.runs:
        cells = {means.threshold: f"{means.f:.3f} ({means.articles})" for means in run.by_threshold}
        row(run.task, run.method, *(cells.get(threshold, "") for threshold in thresholds))


def _means(run: TopicRun, titles: list[str]) -> Means:
    return Means.of([run.by_article[title] for title in titles if title in run.by_article])


def fit(kb: conceptary.KnowledgeBase) -> None:
    whole = kb._live.generation()
    trial = Trial(whole.store, _ARTICLES + _FURTHER_ARTICLES, _MIN_MEMBERS)
    further = trial.titles[_ARTICLES:]
    rows, labels = [], []
    # Half at a time, so that the rest is as large as it is in the measurement.
    for trial.titles in (further[::2], further[1::2]):
        with linker_without(whole, set(trial.titles), conceptary.Progress()) as rest:
            finder = TopicFinder(rest)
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
    parser = parser_for(__doc__)
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    (fit if arguments.fit else measure)(conceptary.open(arguments.kb))


if __name__ == "__main__":
    main()
