"""Measures cross-document coreference: accuracy on three kinds of gold, and the paper's load.

    python -m benchmarks.coreference --data DIR --kb MEDWIKI

The load's entity documents are the wiki's links, one for each page and target. It needs Linux.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import msgspec
import psutil

import conceptary
from benchmarks.processes import bytes_in_use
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
    print("| gold | documents | items | coreferent pairs | compared by the published blocking |")
    print("|---|---|---|---|---|")
    for name, one in reports.items():
        counts = f"{one.documents:,} | {one.items:,} | {one.coreferent_pairs:,}"
        print(f"| {name} | {counts} | {one.blocking_recall:.1%} |")
    print("\n| gold | system | pair P | R | F | B-cubed P | R | F |\n|---|---|---|---|---|---|---|---|")
    for name, report in reports.items():
        for row in report.systems:
            print(f"| {name} | {row.system} | {_cells(row.pairs, ' | ')} | {_cells(row.b_cubed, ' | ')} |")
            name = ""
    print(f"\n| feature alone: P R F | {' | '.join(reports)} |\n|---|{'---|' * len(reports)}")
    for rows in zip(*(report.features for report in reports.values()), strict=True):
        print(f"| {rows[0].feature} | {' | '.join(_cells(row.pairs, ' ') for row in rows)} |", flush=True)


def _cells(scores: Scores | None, between: str) -> str:
    values = msgspec.structs.astuple(scores) if scores else ()
    return between.join([f"{value:.3f}".removeprefix("0") for value in values] or [""] * 3)


def _entity_documents(store: Store) -> Iterator[EntityDocument]:
    for page in map(store.page, store.article_titles()):
        text, chains = Text(page.title, page.text), defaultdict(list)
        for start, end, target, _ in page.links:
            chains[target].append(GivenMention(start, end))
        yield from (text.entity(mentions, "")[0] for mentions in chains.values())


def _load(kb: Path, count: int, folder: Path) -> None:
    entities = [*islice(_entity_documents(conceptary.open(kb)._live.generation().store), count)]
    (folder / "entities.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(entities))
    command = [sys.executable, "-m", "conceptary", "coref", kb, folder / "entities.jsonl"]
    started, before, peak = time.perf_counter(), os.times(), 0
    with (folder / "clusters.jsonl").open("w+b") as output:
        process = psutil.Popen(command, stdout=output, stdin=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, bytes_in_use(process))
            time.sleep(_SECONDS_BETWEEN_SAMPLES)
        if process.wait():
            raise SystemExit("conceptary coref failed.")
        seconds, after = time.perf_counter() - started, os.times()
        output.seek(0)
        clusters = sum(1 for _ in output)
    busy = after.children_user + after.children_system - before.children_user - before.children_system
    print("\n| entity documents | clusters | wall time | CPU time | peak memory | target |")
    print("|---|---|---|---|---|---|")
    cost = f"{seconds:.0f} s | {busy:.0f} s | {peak / 1e6:,.0f} MB"
    print(f"| {len(entities):,} | {clusters:,} | {cost} | 600 s |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--kb", type=Path, required=True)
    parser.add_argument("--entities", type=int, default=125_000)
    parser.add_argument("--only", choices=["accuracy", "load"])
    options = parser.parse_args()
    if options.only != "load":
        _accuracy(options.data, options.kb)
    if options.only != "accuracy":
        with tempfile.TemporaryDirectory() as folder:
            _load(options.kb, options.entities, Path(folder))


if __name__ == "__main__":
    main()
