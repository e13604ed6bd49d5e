"""Conceptary's own server, as a user starts it."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


class Served:
    def __init__(self, process, log_path):
        import httpx

        self.process = process
        self._log_path = log_path
        eventually(lambda: "Serving at" in self.log or process.poll() is not None)
        assert process.poll() is None, self.log
        self.url = re.search(r"Serving at (\S+)", self.log)[1]
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    @property
    def log(self):
        return self._log_path.read_text()


@contextmanager
def running(*arguments, program=("-m", "conceptary"), env=(), launcher=(), cwd=None):
    """Runs a command that serves, and waits until it is ready."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        command = [*launcher, sys.executable, *program, *map(str, arguments)]
        with subprocess.Popen(
            command, stdout=log, stderr=log, env=os.environ | dict(env), cwd=cwd
        ) as process:
            try:
                served = Served(process, Path(log.name))
                with served.http:
                    eventually(lambda: served.http.get("/readyz").status_code == 200)
                    yield served
            finally:
                process.terminate()


@pytest.fixture
def start_serving():
    """Takes the arguments of `running`, and stops each server after the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(running(*arguments, **options))


@pytest.fixture(scope="module")
def starter_url(starter_kb):
    with running("serve", starter_kb, "--port", 0, "--workers", 1) as served:
        yield served.url
