"""The real OpenSearch, and the same server as the `elasticsearch` client needs to see it."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import pytest
import urllib3

from tests.servers import conda_package, free_port
from tests.servers.proxy import Proxy

CLIENTS = [pytest.param(name, marks=pytest.mark.servers) for name in ("opensearch", "elasticsearch")]

_NOBODY = 65534
_SECONDS_TO_START = 240
# The server lives for a minute or two, so compiling well and collecting in parallel would never pay.
_JVM_OPTIONS = "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1 -XX:-UseG1GC -XX:+UseSerialGC"


@contextmanager
def running_opensearch(jvm_options=_JVM_OPTIONS):
    """Yields the URL of a new, empty server."""
    prefix = conda_package("opensearch", "libexec/opensearch/bin/opensearch")
    with tempfile.TemporaryDirectory(prefix="opensearch-") as scratch:
        # OpenSearch refuses root, and another user may be unable to reach the checkout.
        user = {"user": _NOBODY, "group": _NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        home = _home(prefix / "libexec/opensearch", Path(scratch))
        if user:
            for path in [home, *home.glob("config/**/*"), home / "config", home / "logs"]:
                os.chown(path, _NOBODY, _NOBODY)
        port = free_port()
        options = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": free_port(),
            "path.data": home / "data",
            "path.logs": home / "logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        environment = {
            **os.environ,
            "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(home / "config"),
            "OPENSEARCH_TMPDIR": str(home / "logs"),
            "OPENSEARCH_JAVA_OPTS": jvm_options,
        }
        command = [prefix / "libexec/opensearch/bin/opensearch", *(f"-E{k}={v}" for k, v in options.items())]
        log = home / "output.log"
        with (
            log.open("wb") as output,
            subprocess.Popen(command, env=environment, stdout=output, stderr=output, **user) as server,
        ):
            try:
                yield _wait_until_up(f"http://127.0.0.1:{port}", server, log)
            finally:
                server.kill()


def _home(installed, scratch):
    """Keeps all that the server writes out of its installation."""
    (installed / "plugins").mkdir(exist_ok=True)
    (scratch / "logs").mkdir()
    shutil.copytree(installed / "config", scratch / "config")
    options = scratch / "config/jvm.options"
    options.write_text(re.sub(r"(?<=[=:])logs/", f"{scratch}/logs/", options.read_text()))
    return scratch


def _wait_until_up(url, server, log):
    deadline = time.monotonic() + _SECONDS_TO_START
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(urllib3.exceptions.HTTPError):
            if (
                urllib3.request("GET", f"{url}/_cluster/health?wait_for_status=green", timeout=5).status
                == 200
            ):
                return url
        time.sleep(0.25)
    raise RuntimeError(f"OpenSearch did not start:\n{log.read_text()[-3000:]}")


def as_elasticsearch(request, forward):
    """A proxy hook: swaps Elasticsearch's media types for plain ones, and adds its product header."""
    headers = {
        name: re.sub(r"vnd\.elasticsearch\+|; *compatible-with=\d+", "", value)
        for name, value in request.headers.items()
    }
    reply = forward(replace(request, headers=headers))
    return reply and replace(reply, headers={**reply.headers, "x-elastic-product": "Elasticsearch"})


@pytest.fixture(scope="session")
def opensearch_url():
    """CONCEPTARY_TEST_OPENSEARCH_URL names a server that runs already."""
    if url := os.environ.get("CONCEPTARY_TEST_OPENSEARCH_URL"):
        yield url
        return
    with running_opensearch() as url:
        yield url


@pytest.fixture(scope="session")
def elasticsearch_url(request):
    """The real Elasticsearch in CONCEPTARY_TEST_ELASTICSEARCH_URL, or else OpenSearch dressed as one."""
    if url := os.environ.get("CONCEPTARY_TEST_ELASTICSEARCH_URL"):
        yield url
        return
    proxy = Proxy(request.getfixturevalue("opensearch_url"), as_elasticsearch)
    yield proxy.url
    proxy.stop()


@pytest.fixture(scope="session", params=CLIENTS)
def cluster_url(request):
    """A cluster's URL for each of the two clients."""
    return request.getfixturevalue(f"{request.param}_url")
