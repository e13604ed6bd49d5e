"""A real SPARQL 1.1 endpoint: Oxigraph, from PyPI."""

import subprocess
import sysconfig
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.servers import free_port, wait_for_port

_OXIGRAPH = Path(sysconfig.get_path("scripts")) / "oxigraph"


@contextmanager
def running_sparql(turtle):
    """Yields the URL of an endpoint that holds these triples."""
    with tempfile.TemporaryDirectory(prefix="oxigraph-") as scratch:
        load = [_OXIGRAPH, "load", "--location", scratch, "--format", "ttl"]
        loaded = subprocess.run(load, input=turtle.encode(), capture_output=True, check=True)
        assert b"rror" not in loaded.stderr, loaded.stderr
        port = free_port()
        serve = [_OXIGRAPH, "serve-read-only", "--location", scratch, "--bind", f"127.0.0.1:{port}"]
        with subprocess.Popen(serve, stderr=subprocess.DEVNULL) as server:
            try:
                wait_for_port(port, server)
                yield f"http://127.0.0.1:{port}/query"
            finally:
                server.kill()


@pytest.fixture
def start_sparql():
    with ExitStack() as stack:
        yield lambda turtle: stack.enter_context(running_sparql(turtle))
