import os
from pathlib import Path

import pytest
from hypothesis import settings

import conceptary
from conceptary.building import build_starter

pytest_plugins = [f"tests.servers.{path.stem}" for path in Path(__file__).parent.glob("servers/[a-z]*.py")]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A developer's own cluster and credentials must never be used by a test.
for name in [name for name in os.environ if name.startswith("CONCEPTARY_")]:
    if not name.startswith("CONCEPTARY_TEST_"):
        del os.environ[name]


@pytest.fixture(scope="session")
def starter_kb(tmp_path_factory):
    """The folder of a knowledge base built from the starter wiki. Copy it before changing it."""
    path = tmp_path_factory.mktemp("starter") / "kb"
    build_starter(path)
    return path


@pytest.fixture(scope="session")
def starter(starter_kb):
    return conceptary.open(starter_kb)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A test that cannot run has checked nothing, so a skip fails."""
    report = yield
    if report.skipped:
        report.outcome = "failed"
    return report
