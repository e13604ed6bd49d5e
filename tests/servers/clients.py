"""Other people's clients. They need NumPy 1, so they get a virtual environment of their own."""

import subprocess
import venv

import pytest
from filelock import FileLock

from tests.servers import INSTALLED

_PACKAGES = [
    "numpy<2",
    "pyspotlight==0.7.2",
    "reconciler==0.2.2",
    "schemathesis>=4.32,<5",
    "spacy-dbpedia-spotlight==0.2.6",
]


@pytest.fixture(scope="session")
def clients_bin():
    """The folder that holds that environment's `python` and `schemathesis`."""
    folder = INSTALLED / "web-clients"
    stamp = folder / "installed.txt"
    INSTALLED.mkdir(exist_ok=True)
    with FileLock(INSTALLED / "web-clients.lock"):
        if not stamp.exists() or stamp.read_text().split() != _PACKAGES:
            venv.create(folder, clear=True, symlinks=True, with_pip=True)
            pip = [
                folder / "bin" / "pip",
                "install",
                "--quiet",
                "--no-compile",
                "--disable-pip-version-check",
            ]
            subprocess.run([*pip, *_PACKAGES], check=True)
            stamp.write_text("\n".join(_PACKAGES))
    return folder / "bin"
