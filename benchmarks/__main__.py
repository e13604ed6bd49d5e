"""Runs the benchmarks, and writes each one's tables into docs/benchmarks.md.

    python -m benchmarks --data DIR [--work DIR] [NAME...] [-- OPTIONS OF THOSE BENCHMARKS]

The tables go between the comments <!-- NAME --> and <!-- /NAME -->. They are also printed and kept in --work.
"""

import argparse
import os
import platform
import re
import shlex
import subprocess
import sys
import time
from datetime import date
from pathlib import Path
from typing import NamedTuple

import psutil

import conceptary
from benchmarks import inputs
from benchmarks.options import existing, parser_for
from benchmarks.processes import CORES, ROOT
from conceptary.cli.progress import shown_progress
from kb.durable import replacing
from kb.folder import KBFolder

_DOCS = ROOT / "docs/benchmarks.md"


class Benchmark(NamedTuple):
    needs_kb: bool = True
    quick: str = "--quick"
    """The options that make it as short as it gets."""


_BENCHMARKS = {
    "accuracy": Benchmark(),
    "linking": Benchmark(),
    "tagger": Benchmark(),
    "depth": Benchmark(),
    "training": Benchmark(),
    "extraction": Benchmark(needs_kb=False),
    "building": Benchmark(needs_kb=False),
    "searching": Benchmark(),
    "serving": Benchmark(quick="--calls 30 --seconds 4"),
    "corpora": Benchmark(quick="--abstracts 100 --default-abstracts 0 --runs 1"),
    "commands": Benchmark(),
    "topics": Benchmark(quick=""),
    "retrieval": Benchmark(quick=""),
    "coreference": Benchmark(quick="--only load --entities 200"),
    "harvest": Benchmark(needs_kb=False, quick=""),
    "scale": Benchmark(needs_kb=False),
    "wikification": Benchmark(),
}


def _hardware() -> str:
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
    memory = psutil.virtual_memory().total / 2**30
    processor = found[1] if found else platform.machine()
    return f"{CORES} cores of {processor}, {memory:.0f} GiB, Python {platform.python_version()}"


def _medwiki_kb(data: Path, work: Path, tagger_minutes: float) -> Path:
    path, wiki = work / "medwiki", inputs.medwiki(data)
    with shown_progress() as progress:
        if not KBFolder(path).exists():
            conceptary.build(path, dumps=wiki.dumps, facts=[wiki.facts], progress=progress)
        if tagger_minutes:
            conceptary.open(path).train(inputs.MINILM, minutes=tagger_minutes, progress=progress)
    return path


def _run(name: str, arguments: list[str]) -> str | None:
    """What it printed, unless it failed."""
    command, lines = [sys.executable, "-m", f"benchmarks.{name}", *arguments], []
    environment = {**os.environ, "PYTHONUTF8": "1"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, cwd=ROOT, env=environment, encoding="utf-8"
    ) as run:
        for line in run.stdout or ():
            print(line, end="", flush=True)
            lines.append(line)
    return None if run.returncode else "".join(lines).strip()


def _write_into_docs(name: str, tables: str) -> bool:
    text = _DOCS.read_text(encoding="utf-8") if _DOCS.exists() else ""
    before, opening, rest = text.partition(f"<!-- {name} -->")
    _, closing, after = rest.partition(f"<!-- /{name} -->")
    if closing:
        with replacing(_DOCS) as draft:
            draft.write_text(f"{before}{opening}\n{tables}\n{closing}{after}", encoding="utf-8")
    return bool(closing)


def _run_all(options: argparse.Namespace, passed_on: list[str], work: Path) -> list[str]:
    """Gives the names of those that failed. Their old tables stay."""
    names, failed, kb = options.names or [*_BENCHMARKS], [], options.kb
    if not kb and any(_BENCHMARKS[name].needs_kb for name in names):
        kb = _medwiki_kb(options.data, work, options.tagger_minutes)
    for name in names:
        benchmark, started = _BENCHMARKS[name], time.monotonic()
        own = [f"--minutes={options.minutes:g}"] if name == "wikification" else []
        own += [*(benchmark.quick.split() if options.quick else ()), *passed_on]
        print(f"\n## {name}", flush=True)
        tables = _run(name, [f"--data={options.data}", *[f"--kb={kb}"] * benchmark.needs_kb, *own])
        if tables is None:
            failed.append(name)
            outcome = "it failed"
        elif options.quick:
            outcome = "a quick run's tables are not kept"
        else:
            command = shlex.join([f"benchmarks.{name}", *own])
            tables += f"\n\n`{command}`, {date.today()}: {_hardware()}."
            (work / f"{name}.md").write_text(f"{tables}\n", encoding="utf-8")
            is_written = _write_into_docs(name, tables)
            outcome = f"written to {_DOCS.name}" if is_written else f"{_DOCS.name} has no markers for it"
        print(f"\n{name} took {time.monotonic() - started:.0f} s; {outcome}.", file=sys.stderr)
    return failed


def main() -> None:
    parser = parser_for(__doc__, kb=False, quick=True)
    parser.prog = "python -m benchmarks"
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default all: {', '.join(_BENCHMARKS)}")
    parser.add_argument("--work", type=Path, help="keeps the knowledge base for later runs")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--kb", type=existing, help="one that is built from medwiki already")
    source.add_argument("--tagger-minutes", type=float, default=0, help="first trains MiniLM as the tagger")
    parser.add_argument("--minutes", type=float, default=10, help="for each of wikification's six trainings")
    arguments = sys.argv[1:]
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_intermixed_args(arguments[:cut])
    if unknown := [name for name in options.names if name not in _BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]!r}. Choose from {', '.join(_BENCHMARKS)}")
    with inputs.scratch() as scratch:
        (work := (options.work or scratch).resolve()).mkdir(parents=True, exist_ok=True)
        if failed := _run_all(options, arguments[cut + 1 :], work):
            raise SystemExit(f"These failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
