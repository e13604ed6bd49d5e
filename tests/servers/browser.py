"""Chromium from the PATH, driven by Playwright, with axe-core from npm."""

import shutil
import subprocess

import pytest
from filelock import FileLock

from tests.servers import INSTALLED

_AXE = "axe-core@4.14.1"
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


# Only one Playwright may run in a thread at a time, so it does not outlast its module.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium")):
        raise RuntimeError("This test needs Chromium on the PATH. On Debian: apt install chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_OFFLINE)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def axe_source():
    folder = INSTALLED / "axe"
    script = folder / "node_modules" / "axe-core" / "axe.min.js"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(INSTALLED / "axe.lock"):
        if not script.exists():
            options = ["--silent", "--no-audit", "--no-fund", "--ignore-scripts", "--no-update-notifier"]
            subprocess.run(["npm", "install", *options, "--prefix", folder, _AXE], check=True)
    return script.read_text(encoding="utf-8")
