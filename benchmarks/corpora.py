"""Measures `conceptary link` on whole corpora: cores, memory, one long document, start-up and reading.

    python -m benchmarks.corpora --data DIR --kb KB

Each run is a new process, timed from start to exit. It needs Linux, to hold a run to its cores.
"""

import argparse
import gzip
import os
import re
import statistics
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import msgspec
import psutil

import conceptary

_SECONDS_BETWEEN_SAMPLES = 0.25
_PUBMED_RECORDS = 5_000


class Measure(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of all the run's processes together, with shared pages counted once."""


class Runner:
    def __init__(self, kb: Path, folder: Path, runs: int) -> None:
        self._kb, self._folder, self._runs = kb, folder, runs

    def measure(self, *arguments: str | Path, cores: int, memory: bool = False) -> Measure:
        measures = [self._run(arguments, cores, memory) for _ in range(self._runs)]
        return Measure(*map(statistics.median, zip(*measures, strict=True)))

    def _run(self, arguments: tuple[str | Path, ...], cores: int, memory: bool) -> Measure:
        output = self._folder / "linked.jsonl"
        output.unlink(missing_ok=True)
        command = [sys.executable, "-m", "conceptary", "link", self._kb, *arguments, "-o", output]
        allowed = sorted(os.sched_getaffinity(0))[:cores]
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(command, preexec_fn=lambda: os.sched_setaffinity(0, allowed))
        while memory and process.poll() is None:
            peak = max(peak, _bytes_in_use(process))
            time.sleep(_SECONDS_BETWEEN_SAMPLES)
        if process.wait():
            raise SystemExit(f"This failed: {' '.join(map(str, command))}")
        return Measure(time.perf_counter() - started, peak / 1e6)


def _bytes_in_use(process: psutil.Process) -> int:
    try:
        return sum(one.memory_full_info().pss for one in [process, *process.children(recursive=True)])
    except psutil.Error:
        return 0


def _abstracts(data: Path) -> list[str]:
    files = [data / "documents/cord19/metadata.csv", *sorted(data.glob("linking/*.pubtator*"))]
    return [document.text for document in conceptary.read(files) if len(document.sections) > 1]


def _corpus(folder: Path, abstracts: list[str], size: int) -> Path:
    path = folder / f"{size}.jsonl"
    documents = ({"id": str(id), "text": text} for id, text in enumerate(islice(cycle(abstracts), size)))
    path.write_bytes(msgspec.json.Encoder().encode_lines(documents))
    return path


def _long_document(folder: Path, abstracts: list[str], megabytes: int) -> Path:
    whole = "\n\n".join(abstracts)
    path = folder / f"{megabytes}.txt"
    path.write_text((whole * (megabytes * 10**6 // len(whole) + 1))[: megabytes * 10**6], encoding="utf-8")
    return path


def _pubmed_rate(data: Path, folder: Path) -> float:
    """Records a second that one process reads from gzipped PubMed XML."""
    sample = (data / "documents/pubmed/pubmed-29768149.xml").read_bytes()
    (record,) = re.findall(rb"<PubmedArticle>.*</PubmedArticle>", sample, re.DOTALL)
    path = folder / "pubmed.xml.gz"
    path.write_bytes(gzip.compress(b"<PubmedArticleSet>%b</PubmedArticleSet>" % (record * _PUBMED_RECORDS)))
    started = time.perf_counter()
    return sum(1 for _ in conceptary.read(path)) / (time.perf_counter() - started)


def _report(data: Path, kb: Path, size: int, tagger_size: int, runs: int, folder: Path) -> None:
    abstracts, runner = _abstracts(data), Runner(kb, folder, runs)
    words = statistics.mean(len(text.split()) for text in abstracts)
    print(
        f"{len(abstracts):,} distinct abstracts of {words:.0f} words, repeated. The median of {runs} runs.\n"
    )
    print("| measure | figure | target |\n|---|---|---|")

    def row(measure: str, figure: str, target: str = "") -> None:
        print(f"| {measure} | {figure} | {target} |", flush=True)

    small, large = (_corpus(folder, abstracts, count) for count in (size // 10, size))
    one, two = (runner.measure(large, "--fast", cores=cores).seconds for cores in (1, 2))
    row(f"`--fast`, {size:,} abstracts, one core", f"{size / one:,.0f} abstracts/s")
    row("the same on two cores", f"{size / two:,.0f} abstracts/s, {one / two:.2f} times", "1.8 times")

    model = conceptary.open(kb).link("").model
    if tagger_size:
        corpus = _corpus(folder, abstracts, tagger_size)
        one, two = (runner.measure(corpus, cores=cores).seconds for cores in (1, 2))
        row(
            f"default ({model}), {tagger_size:,} abstracts, one core", f"{tagger_size / one:,.1f} abstracts/s"
        )
        row("the same on two cores", f"{tagger_size / two:,.1f} abstracts/s, {one / two:.2f} times")

    less, more = (
        runner.measure(corpus, "--fast", cores=2, memory=True).megabytes for corpus in (small, large)
    )
    row(f"memory, {size // 10:,} abstracts, two cores", f"{less:,.0f} MB")
    row(f"memory, {size:,} abstracts", f"{more:,.0f} MB, {more / less:.2f} times", "1.2 times at most")

    start = runner.measure("--text", "Flu causes fever.", "--fast", cores=2).seconds
    row("`--fast --text`, from start to exit", f"{start:.2f} s", "1 s at most")
    for megabytes in (1, 3, 10):
        seconds = runner.measure(_long_document(folder, abstracts, megabytes), "--fast", cores=1).seconds
        per_megabyte = (seconds - start) / megabytes
        row(
            f"one document of {megabytes} MB, less start-up",
            f"{per_megabyte:.2f} s/MB",
            "no more as it grows",
        )
    row("reading gzipped PubMed XML, one core", f"{_pubmed_rate(data, folder):,.0f} records/s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--kb", type=Path, required=True)
    parser.add_argument("--abstracts", type=int, default=100_000)
    parser.add_argument("--default-abstracts", type=int, default=1_000, help="for the runs without --fast")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        _report(
            options.data, options.kb, options.abstracts, options.default_abstracts, options.runs, Path(folder)
        )


if __name__ == "__main__":
    main()
