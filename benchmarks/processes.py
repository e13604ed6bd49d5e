"""Times a process from start to exit, with all its workers. It needs Linux."""

import os
import resource
import shlex
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parent.parent
CONCEPTARY = (sys.executable, "-m", "conceptary")
CORES = len(os.sched_getaffinity(0))

Command = Sequence[object]
Sample = tuple[float, float]
"""A moment on the monotonic clock, and the megabytes in use then."""


class Measure(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of all the run's processes together, with shared pages counted once. 0 unless sampled."""


class FailedError(SystemExit):
    """A measured process ended with an error."""


def measure(
    command: Command,
    *,
    cores: int = CORES,
    output: Path | None = None,
    sample_every: float | None = None,
    samples: list[Sample] | None = None,
) -> Measure:
    """Memory is read every `sample_every` seconds, into `samples`. That takes a little of the cores' time."""
    arguments, allowed = [*map(str, command)], sorted(os.sched_getaffinity(0))[:cores]
    samples, ended = [] if samples is None else samples, threading.Event()

    def keep_sampling() -> None:
        while sample_every and not ended.wait(sample_every):
            samples.append((time.monotonic(), bytes_in_use(process) / 1e6))

    with (output or Path(os.devnull)).open("wb") as stdout, TemporaryFile() as stderr:
        started, cpu = time.perf_counter(), _cpu_of_children()
        process = subprocess.Popen(
            arguments,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            cwd=ROOT,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        (sampler := threading.Thread(target=keep_sampling, daemon=True)).start()
        status = process.wait()
        seconds = time.perf_counter() - started
        stderr.seek(0)
        complaint = stderr.read()[-3000:].decode(errors="replace")
    ended.set()
    sampler.join()
    if status:
        raise FailedError(f"{complaint}This failed: {shlex.join(arguments)}")
    return Measure(seconds, _cpu_of_children() - cpu, max((size for _, size in samples), default=0))


def median(measures: Iterable[Measure]) -> Measure:
    return Measure(*map(statistics.median, zip(*measures, strict=True)))


def first_answer(command: Command, runs: int) -> Measure:
    """Of a short command. Its memory is read in a run of its own, which also fills the file cache."""
    megabytes = measure(command, sample_every=0.01).megabytes
    return median(measure(command) for _ in range(runs))._replace(megabytes=megabytes)


def bytes_in_use(process: subprocess.Popen[bytes]) -> int:
    try:
        parent = psutil.Process(process.pid)
        return sum(one.memory_full_info().pss for one in [parent, *parent.children(recursive=True)])
    except psutil.Error:
        return 0


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
