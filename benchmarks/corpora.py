"""Measures `conceptary link` on whole corpora: cores, memory, one long document, start-up and reading.

    python -m benchmarks.corpora --data DIR --kb KB

Each run is a new process, timed from start to exit. It needs Linux, to hold a run to its cores.
"""

import gzip
import re
import statistics
import time
from itertools import cycle, islice
from pathlib import Path

import conceptary
from benchmarks import inputs
from benchmarks.options import parser_for
from benchmarks.processes import CONCEPTARY, Measure, measure, median
from benchmarks.tables import header, note, row

_SECONDS_BETWEEN_SAMPLES = 0.25
_PUBMED_RECORDS = 5_000


class Runner:
    def __init__(self, kb: Path, folder: Path, runs: int) -> None:
        self._kb, self._folder, self._runs = kb, folder, runs

    def measure(self, *arguments: str | Path, cores: int, memory: bool = False) -> Measure:
        return median(self._run(arguments, cores, memory) for _ in range(self._runs))

    def _run(self, arguments: tuple[str | Path, ...], cores: int, memory: bool) -> Measure:
        output = self._folder / "linked.jsonl"
        output.unlink(missing_ok=True)
        command = [*CONCEPTARY, "link", self._kb, *arguments, "-o", output]
        return measure(command, cores=cores, sample_every=_SECONDS_BETWEEN_SAMPLES if memory else None)


def _corpus(folder: Path, abstracts: list[str], size: int) -> Path:
    return inputs.write_texts(folder / f"{size}.jsonl", islice(cycle(abstracts), size))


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
    abstracts, runner = inputs.abstracts(data), Runner(kb, folder, runs)
    words = statistics.mean(len(text.split()) for text in abstracts)
    note(f"{len(abstracts):,} distinct abstracts of {words:.0f} words, repeated. The median of {runs} runs.")
    header("measure", "figure", "target", labels=3)

    small, large = (_corpus(folder, abstracts, count) for count in (size // 10, size))
    one, two = (runner.measure(large, "--fast", cores=cores).seconds for cores in (1, 2))
    row(f"`--fast`, {size:,} abstracts, one core", f"{size / one:,.0f} abstracts/s", "")
    row("the same on two cores", f"{size / two:,.0f} abstracts/s, {one / two:.2f} times", "1.8 times")

    model = conceptary.open(kb).link("").model
    if tagger_size:
        corpus = _corpus(folder, abstracts, tagger_size)
        one, two = (runner.measure(corpus, cores=cores).seconds for cores in (1, 2))
        row(
            f"default ({model}), {tagger_size:,} abstracts, one core",
            f"{tagger_size / one:,.1f} abstracts/s",
            "",
        )
        row("the same on two cores", f"{tagger_size / two:,.1f} abstracts/s, {one / two:.2f} times", "")

    less, more = (
        runner.measure(corpus, "--fast", cores=2, memory=True).megabytes for corpus in (small, large)
    )
    row(f"memory, {size // 10:,} abstracts, two cores", f"{less:,.0f} MB", "")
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
    row("reading gzipped PubMed XML, one core", f"{_pubmed_rate(data, folder):,.0f} records/s", "")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--abstracts", type=int, default=100_000)
    parser.add_argument("--default-abstracts", type=int, default=1_000, help="for the runs without --fast")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with inputs.scratch() as folder:
        _report(options.data, options.kb, options.abstracts, options.default_abstracts, options.runs, folder)


if __name__ == "__main__":
    main()
