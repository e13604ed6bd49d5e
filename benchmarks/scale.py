"""Builds a wiki ten times medwiki's size and a vocabulary of 3 million names, and times their use.

    python -m benchmarks.scale --data DIR [--times N] [--names N] [--only wiki|vocabulary]

The wiki is copies of medwiki, each with words of its own, as plain XML. The vocabulary is made from the
titles of medwiki's concepts. Every knowledge base gets the same abstracts and queries.
"""

import shutil
import statistics
import time
from pathlib import Path

import conceptary
from benchmarks import inputs
from benchmarks.building import timed_build
from benchmarks.enlarging import MOST_COPIES, enlarged_wiki, write_vocabulary
from benchmarks.linking import first_link, rate_in_python
from benchmarks.options import parser_for
from benchmarks.tables import header, note, row

_SMALLER_VOCABULARY = 10


class Trial:
    """The first knowledge base that it is given is the one that the others are set against."""

    def __init__(self, folder: Path, texts: list[str], runs: int) -> None:
        self._kb, self._texts, self._runs = folder / "kb", texts, runs
        self.titles: list[str] = []
        self._queries: list[str] = []
        self._first: tuple[float, float] | None = None
        self.stages: dict[str, str] = {}

    def measure(self, name: str, **sources: list[Path]) -> None:
        build, stages = timed_build(self._kb, **sources)
        slowest = sorted(stages, key=lambda stage: -stage.seconds)[:4]
        self.stages[name] = ", ".join(f"{stage.name} {stage.seconds:.0f} s" for stage in slowest)
        kb = conceptary.open(self._kb)
        if not self._first:
            self.titles = [record.title for record in kb._live.generation().store.concepts()]
            self._queries = inputs.queries(kb, 400)
        counts, start = kb.info().counts, first_link(self._kb, self._runs)
        rate, wait = rate_in_python(self._kb, self._texts, runs=self._runs), self._search_wait(kb)
        first_rate, first_wait = self._first = self._first or (rate, wait)
        row(
            name,
            *(f"{counts.get(what, 0):,}" for what in ("articles", "concepts", "names")),
            f"{build.seconds:,.0f}",
            f"{build.megabytes:,.0f}",
            f"{inputs.megabytes_in(self._kb):,.0f}",
            f"{start.seconds:.2f} s, {start.megabytes:,.0f} MB",
            f"{rate:,.0f} ({first_rate / rate:.2f}×)",
            f"{wait:.2f} ({wait / first_wait:.2f}×)",
        )
        shutil.rmtree(self._kb)

    def _search_wait(self, kb: conceptary.KnowledgeBase) -> float:
        waits = []
        for text in self._queries:
            started = time.perf_counter()
            kb.search(text, types="disease")
            waits.append(1000 * (time.perf_counter() - started))
        return statistics.median(waits)


def main() -> None:
    parser = parser_for(__doc__, kb=False, quick=True)
    parser.add_argument("--times", type=int, default=10, choices=range(2, MOST_COPIES + 1), metavar="N")
    parser.add_argument("--names", type=int, default=3_000_000)
    parser.add_argument("--only", choices=["wiki", "vocabulary"])
    options = parser.parse_args()
    source, texts = inputs.medwiki(options.data), inputs.abstracts(options.data)[:1000]
    times, names = options.times, options.names
    if options.quick:
        diseases = [dump for dump in inputs.STARTER.dumps if dump.stem == "diseases"]
        source, texts, times, names = inputs.STARTER._replace(dumps=diseases), texts[:10], 3, 3000

    note(
        "Linking is `--fast` on one core; search is typed, on the embedded engine, at the median. "
        "In brackets, the time against the first row's."
    )
    building = ("build, s", "memory, MB", "disk, MB")
    header("source", "articles", "concepts", "names", *building, "first link", "words/s", "search, ms")
    with inputs.scratch() as folder:
        trial = Trial(folder, texts, 1 if options.quick else 3)
        for copies in [1] if options.only == "vocabulary" else [1, times]:
            wiki = enlarged_wiki(source, copies, folder)
            trial.measure(wiki.name, dumps=wiki.dumps, facts=[wiki.facts])
        for size in [] if options.only == "wiki" else [names // _SMALLER_VOCABULARY, names]:
            terms = write_vocabulary(folder / "terms.csv", size, trial.titles)
            trial.measure(f"a vocabulary of {size:,} names", vocabularies=[terms])
    header("source", "its build's slowest stages", labels=2)
    for name, stages in trial.stages.items():
        row(name, stages)


if __name__ == "__main__":
    main()
