"""Real servers for the tests, on loopback. Each module is a pytest plugin."""

import shutil
import socket
import subprocess
import time
from pathlib import Path

from filelock import FileLock

INSTALLED = Path(__file__).parents[2] / ".servers"


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def conda_package(name, program):
    """The folder of a conda-forge package, which is installed unless `program` is in it."""
    prefix = INSTALLED / name
    INSTALLED.mkdir(exist_ok=True)
    with FileLock(INSTALLED / f"{name}.lock"):
        if not (prefix / program).exists():
            if not shutil.which("micromamba"):
                raise RuntimeError(f"This test needs {name}. Put micromamba on the PATH, which installs it.")
            command = ["micromamba", "create", "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", name]
            subprocess.run(command, check=True)
    return prefix


def wait_for_port(port, server):
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"{server.args[0]} did not start.")
