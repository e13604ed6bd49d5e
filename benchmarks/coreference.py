"""Measures cross-document coreference: accuracy on three kinds of gold, and the paper's load.

    python -m benchmarks.coreference --data DIR --kb MEDWIKI

The load's entity documents are the wiki's links, one for each page and target. It needs Linux.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import msgspec

import conceptary
from benchmarks import inputs
from benchmarks.options import parser_for
from benchmarks.processes import CONCEPTARY, measure
from benchmarks.tables import header, row, shares
from kb.store.reader import Store
from linker.coreference.entities import EntityDocument, GivenMention
from linker.coreference.evaluation import CorefReport
from linker.coreference.texts import Text
from linker.evaluation.scores import Scores

_SECONDS_BETWEEN_SAMPLES = 0.5


def _accuracy(data: Path, kb: Path) -> None:
    opened = conceptary.open(kb)
    reports: dict[str, CorefReport] = {
        "wiki links to articles": opened.eval_coref(articles_only=True),
        "all wiki links": opened.eval_coref(),
        "BC5CDR dev": opened.eval_coref(data / "linking/bc5cdr-dev.pubtator.gz"),
        "ECB+ dev": opened.eval_coref(data / "coreference/ecb-plus-train-dev.tar.gz", split="dev"),
    }
    header("gold", "documents", "items", "coreferent pairs", "compared by the published blocking")
    for name, one in reports.items():
        counts = (f"{count:,}" for count in (one.documents, one.items, one.coreferent_pairs))
        row(name, *counts, f"{one.blocking_recall:.1%}")
    header("gold", "system", "pair P", "R", "F", "B-cubed P", "R", "F", labels=2)
    for name, report in reports.items():
        for place, one in enumerate(report.systems):
            row("" if place else name, one.system, *_cells(one.pairs), *_cells(one.b_cubed))
    header("feature alone: P R F", *reports)
    for features in zip(*(report.features for report in reports.values()), strict=True):
        row(features[0].feature, *(" ".join(_cells(one.pairs)) for one in features))


def _cells(scores: Scores | None) -> list[str]:
    return shares(scores.precision, scores.recall, scores.f1) if scores else [""] * 3


def _entity_documents(store: Store) -> Iterator[EntityDocument]:
    for page in map(store.page, store.article_titles()):
        text, chains = Text(page.title, page.text), defaultdict(list)
        for start, end, target, _ in page.links:
            chains[target].append(GivenMention(start, end))
        yield from (text.entity(mentions, "")[0] for mentions in chains.values())


def _load(kb: Path, count: int, folder: Path) -> None:
    entities = [*islice(_entity_documents(conceptary.open(kb)._live.generation().store), count)]
    (folder / "entities.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(entities))
    header("method", "entity documents", "clusters", "wall time", "CPU time", "peak memory", "target")
    for method, options in {"default": [], "`--fast`": ["--fast"]}.items():
        command, output = [*CONCEPTARY, "coref", kb, folder / "entities.jsonl", *options], folder / "clusters"
        cost = measure(command, output=output, sample_every=_SECONDS_BETWEEN_SAMPLES)
        counts = (f"{count:,}" for count in (len(entities), output.read_bytes().count(b"\n")))
        times = (f"{seconds:.0f} s" for seconds in (cost.seconds, cost.cpu_seconds))
        row(method, *counts, *times, f"{cost.megabytes:,.0f} MB", "600 s")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--entities", type=int, default=125_000)
    parser.add_argument("--only", choices=["accuracy", "load"])
    options = parser.parse_args()
    if options.only != "load":
        _accuracy(options.data, options.kb)
    if options.only != "accuracy":
        with inputs.scratch() as folder:
            _load(options.kb, options.entities, folder)


if __name__ == "__main__":
    main()
