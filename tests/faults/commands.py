"""Runs a command in a process of its own, which can be starved or killed."""

import multiprocessing
import os
import resource
import signal
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

IN_FULL = bool(os.environ.get("CONCEPTARY_TEST_FAULTS_IN_FULL"))
"""Asks for all the kills and the largest inputs, which take minutes."""

# Forking from one warm process spares each command the seconds that these take to import.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [
        "conceptary.cli",
        "linker.preparation",
        "linker.tagger.training",
        "transformers.models.bert.modeling_bert",
        "transformers.models.auto.tokenization_auto",
    ]
)


class Outcome(NamedTuple):
    code: int
    output: str
    errors: str
    seconds: float

    def complaint(self):
        """The one line of a command that failed in good order."""
        assert self.code == 1, self.errors
        assert "Traceback" not in self.errors, self.errors
        assert "panicked" not in self.errors, self.errors
        line = self.errors.splitlines()[-1]
        assert line.startswith("Error: "), self.errors
        return line


def run(*arguments, killed_after=None, file_bytes=None, memory_bytes=None, cpu_seconds=None):
    with tempfile.TemporaryDirectory() as name:
        output, errors = Path(name, "output"), Path(name, "errors")
        output.touch()
        errors.touch()
        limits = (file_bytes, memory_bytes, cpu_seconds)
        process = _PROCESSES.Process(target=_command, args=([*map(str, arguments)], output, errors, *limits))
        process.start()
        began = time.monotonic()
        try:
            process.join(killed_after)
        finally:
            process.kill()
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.join()
        return Outcome(process.exitcode, output.read_text(), errors.read_text(), time.monotonic() - began)


def succeed(*arguments, **limits):
    outcome = run(*arguments, **limits)
    assert outcome.code == 0, outcome.errors
    return outcome


def _command(arguments, output, errors, file_bytes, memory_bytes, cpu_seconds):
    import torch

    from conceptary.cli import main

    torch.set_num_threads(1)  # On a busy machine its threads spend their time waiting for each other.
    os.setsid()
    os.dup2(os.open(output, os.O_WRONLY), 1)
    os.dup2(os.open(errors, os.O_WRONLY), 2)
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: file_bytes,
        resource.RLIMIT_DATA: memory_bytes and memory_bytes + psutil.Process().memory_info().data,
        resource.RLIMIT_CPU: cpu_seconds,
    }
    for kind, limit in limits.items():
        if limit is not None:
            resource.setrlimit(kind, (limit, limit))
    sys.argv = ["conceptary", *arguments]
    main()
