"""Times the whole build of medwiki by stage, beside wikiextractor's extraction alone.

python -m benchmarks.building --data DIR
"""

import sys
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec

from benchmarks import inputs
from benchmarks.extraction import WIKIEXTRACTOR, wikiextractor
from benchmarks.options import parser_for
from benchmarks.processes import CORES, Measure, Sample, measure, median
from benchmarks.tables import header, note, row

_SECONDS_BETWEEN_SAMPLES = 0.2


class Stage(NamedTuple):
    name: str
    seconds: float
    megabytes: float


def timed_build(kb: Path, **sources: list[Path]) -> tuple[Measure, list[Stage]]:
    """In a new process. `sources` are those of `conceptary.build`."""
    log, samples = kb.with_suffix(".stages"), list[Sample]()
    files = [f"{kind}={path}" for kind, paths in sources.items() for path in paths]
    command = [sys.executable, "-m", "benchmarks.staged_build", kb, *files]
    whole = measure(command, output=log, sample_every=_SECONDS_BETWEEN_SAMPLES, samples=samples)
    marks = msgspec.json.Decoder(tuple[float, str]).decode_lines(log.read_bytes())
    return whole, [
        Stage(name, end - start, max((size for at, size in samples if start <= at < end), default=0))
        for (start, name), (end, _) in pairwise(marks)
    ]


def main() -> None:
    parser = parser_for(__doc__, kb=False, quick=True)
    parser.add_argument("--runs", type=int, default=1)
    options = parser.parse_args()
    wiki = inputs.STARTER if options.quick else inputs.medwiki(options.data)
    builds, extractions = [], []
    for _ in range(options.runs):
        with inputs.scratch() as folder:
            builds.append(timed_build(folder / "kb", dumps=wiki.dumps, facts=[wiki.facts]))
            size = inputs.megabytes_in(folder / "kb")
        extractions.append(measure(wikiextractor(wiki.dumps[0]), sample_every=_SECONDS_BETWEEN_SAMPLES))
    ours, stages = sorted(builds)[len(builds) // 2]
    theirs = median(extractions)

    note(
        f"Building {wiki.name} on {CORES} cores, into {size:,.0f} MB, median of {options.runs}. "
        "Memory is the peak of all processes together."
    )
    header("work", "wall s", "CPU s", "memory, MB", "wall time against wikiextractor")
    for name, one in {"the whole `build`": ours, f"{WIKIEXTRACTOR}, extraction alone": theirs}.items():
        ratio = one.seconds / theirs.seconds
        row(name, f"{one.seconds:.1f}", f"{one.cpu_seconds:.1f}", f"{one.megabytes:,.0f}", f"{ratio:.2f}×")
    header("stage", "wall s", "memory, MB")
    for stage in stages:
        row(stage.name, f"{stage.seconds:.1f}", f"{stage.megabytes:,.0f}" if stage.megabytes else "")
    row("Starting and exiting", f"{ours.seconds - sum(stage.seconds for stage in stages):.1f}", "")


if __name__ == "__main__":
    main()
