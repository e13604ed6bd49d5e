"""Times reading a dump to text with links, beside wikiextractor.

    python -m benchmarks.extraction --data DIR

wikiextractor is AGPL, so it gets a virtual environment of its own and is only run for comparison.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from typing import NamedTuple

import loky
import msgspec

from indexer.sources.dump import Dump

_ROOT = Path(__file__).parent.parent
_PEER = "wikiextractor==3.1.0"
_PEER_VENV = _ROOT / ".servers" / "wikiextractor"


class Timing(NamedTuple):
    wall_seconds: float
    cpu_seconds: float


def _install_peer() -> Path:
    program = _PEER_VENV / "bin" / "wikiextractor"
    if not program.exists():
        venv.create(_PEER_VENV, with_pip=True)
        subprocess.run([_PEER_VENV / "bin" / "pip", "install", "--quiet", _PEER], check=True)
    return program


def _extract(dump: Path) -> None:
    """The peer's job: each page as a line of JSON."""
    for page in Dump(dump).pages():
        sys.stdout.buffer.write(msgspec.json.encode(page) + b"\n")


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _run(command: list[str], output: Path) -> Timing:
    """From process start to exit, with the CPU time of all its workers."""
    with output.open("wb") as file:
        wall, cpu = time.perf_counter(), _cpu_of_children()
        subprocess.run(command, stdout=file, cwd=_ROOT, check=True)
        return Timing(time.perf_counter() - wall, _cpu_of_children() - cpu)


def _compare(data: Path, dump: Path, runs: int) -> None:
    cores = loky.cpu_count()
    peer_options = f"--json --links --no-templates --quiet --processes {cores} --output -"
    commands = {
        "Conceptary": [sys.executable, "-m", "benchmarks.extraction", "--data", str(data), "--extract"],
        _PEER.replace("==", " "): [str(_install_peer()), *peer_options.split(), str(dump)],
    }
    timings: dict[str, list[Timing]] = {name: [] for name in commands}
    pages = {}
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "pages.jsonl"
        for _ in range(runs):
            for name, command in commands.items():
                timings[name].append(_run(command, output))
                pages[name] = output.read_bytes().count(b"\n")

    medians = {
        name: Timing(*map(statistics.median, zip(*each, strict=True))) for name, each in timings.items()
    }
    print(f"{dump.name} to JSON Lines on {cores} cores, median of {runs}.\n")
    print("| system | pages written | wall s | CPU s | wall time against Conceptary |")
    print("|---|---:|---:|---:|---:|")
    for name, (wall, cpu) in medians.items():
        ratio = wall / medians["Conceptary"].wall_seconds
        print(f"| {name} | {pages[name]:,} | {wall:.1f} | {cpu:.1f} | {ratio:.1f}× |")


def main() -> None:
    parser = argparse.ArgumentParser(description="Times reading a dump, beside wikiextractor.")
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds medwiki/")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--extract", action="store_true", help="only write the pages, as one timed run does")
    options = parser.parse_args()
    data = options.data.resolve()
    dump = data / "medwiki" / "medwiki.xml.bz2"
    if not dump.is_file():
        parser.error(f"{dump} is missing")
    if options.extract:
        _extract(dump)
    else:
        _compare(data, dump, options.runs)


if __name__ == "__main__":
    main()
