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


def timed_build(kb: Path, *, sampled: bool = True, **sources: list[Path]) -> tuple[Measure, list[Stage]]:
    """In a new process. `sources` are those of `conceptary.build`. Memory is known only when `sampled`."""
    log, samples = kb.with_suffix(".stages"), list[Sample]()
    files = [f"{kind}={path}" for kind, paths in sources.items() for path in paths]
    command = [sys.executable, "-m", "benchmarks.staged_build", kb, *files]
    every = _SECONDS_BETWEEN_SAMPLES if sampled else None
    whole = measure(command, output=log, sample_every=every, samples=samples)
    marks = msgspec.json.Decoder(tuple[float, str]).decode_lines(log.read_bytes())
    return whole, [
        Stage(name, end - start, max((size for at, size in samples if start <= at < end), default=0))
        for (start, name), (end, _) in pairwise(marks)
    ]


def main() -> None:
    parser = parser_for(__doc__, kb=False, quick=True)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    wiki = inputs.STARTER if options.quick else inputs.medwiki(options.data)
    builds, extractions = [], []
    # Reading the memory takes time from the cores, so the first run of each does only that.
    for run in range(2 if options.quick else 1 + options.runs):
        with inputs.scratch() as folder:
            builds.append(timed_build(folder / "kb", sampled=not run, dumps=wiki.dumps, facts=[wiki.facts]))
            size = inputs.megabytes_in(folder / "kb")
        every = None if run else _SECONDS_BETWEEN_SAMPLES
        extractions.append(measure(wikiextractor(wiki.dumps[0]), sample_every=every))
    (sampled, sampled_stages), *timed = builds
    ours, stages = sorted(timed)[len(timed) // 2]
    ours = ours._replace(megabytes=sampled.megabytes)
    theirs = median(extractions[1:])._replace(megabytes=extractions[0].megabytes)

    note(
        f"Building {wiki.name} on {CORES} cores, into {size:,.0f} MB, median of {len(timed)}. "
        "Memory is the peak of all processes together."
    )
    header("work", "wall s", "CPU s", "memory, MB", "wall time against wikiextractor")
    for name, one in {"the whole `build`": ours, f"{WIKIEXTRACTOR}, extraction alone": theirs}.items():
        ratio = one.seconds / theirs.seconds
        row(name, f"{one.seconds:.1f}", f"{one.cpu_seconds:.1f}", f"{one.megabytes:,.0f}", f"{ratio:.2f}×")
    header("stage", "wall s", "memory, MB")
    for stage, (_, _, megabytes) in zip(stages, sampled_stages, strict=True):
        row(stage.name, f"{stage.seconds:.1f}", f"{megabytes:,.0f}" if megabytes else "")
    row("Starting and exiting", f"{ours.seconds - sum(stage.seconds for stage in stages):.1f}", "")


if __name__ == "__main__":
    main()
