"""Times reading a dump to text with links, beside wikiextractor.

    python -m benchmarks.extraction --data DIR

wikiextractor is AGPL, so it gets a virtual environment of its own and is only run for comparison.
"""

import sys
from pathlib import Path

import msgspec

from benchmarks import inputs
from benchmarks.options import parser_for
from benchmarks.peers.environments import environment
from benchmarks.processes import CORES, Command, Measure, measure, median
from benchmarks.tables import header, note, row
from indexer.sources.dump import Dump

WIKIEXTRACTOR = "wikiextractor 3.1.0"
_SMALL_DUMP = "dumps/special-export-2024.xml.bz2"


def wikiextractor(dump: Path) -> Command:
    program = environment("wikiextractor", [WIKIEXTRACTOR.replace(" ", "==")]) / "wikiextractor"
    return [program, *f"--json --links --no-templates --quiet --processes {CORES} --output -".split(), dump]


def _extract(dump: Path) -> None:
    """The peer's job: each page as a line of JSON."""
    for page in Dump(dump).pages():
        sys.stdout.buffer.write(msgspec.json.encode(page) + b"\n")


def _compare(dump: Path, runs: int) -> None:
    commands = {
        "Conceptary": [sys.executable, "-m", "benchmarks.extraction", *sys.argv[1:], "--extract"],
        WIKIEXTRACTOR: wikiextractor(dump),
    }
    measures: dict[str, list[Measure]] = {name: [] for name in commands}
    pages = {}
    with inputs.scratch() as folder:
        output = folder / "pages.jsonl"
        for _ in range(runs):
            for name, command in commands.items():
                measures[name].append(measure(command, output=output))
                pages[name] = output.read_bytes().count(b"\n")

    note(f"{dump.name} to JSON Lines on {CORES} cores, median of {runs}.")
    header("system", "pages written", "wall s", "CPU s", "wall time against Conceptary")
    for name, each in measures.items():
        wall, cpu, _ = median(each)
        ratio = wall / median(measures["Conceptary"]).seconds
        row(name, f"{pages[name]:,}", f"{wall:.1f}", f"{cpu:.1f}", f"{ratio:.1f}×")


def main() -> None:
    parser = parser_for(__doc__, kb=False, quick=True)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--extract", action="store_true", help="only write the pages, as one timed run does")
    options = parser.parse_args()
    dump = options.data / _SMALL_DUMP if options.quick else inputs.medwiki(options.data).dumps[0]
    if options.extract:
        _extract(dump)
    else:
        _compare(dump, 1 if options.quick else options.runs)


if __name__ == "__main__":
    main()
