"""Installs the peers under .servers/, apart from the project and from each other."""

import shutil
import subprocess
import sys
import venv
from collections.abc import Sequence
from pathlib import Path

from benchmarks.processes import ROOT


def environment(name: str, requirements: Sequence[str]) -> Path:
    """The folder of its programs."""
    folder = ROOT / ".servers" / name
    installed, wanted = folder / "installed.txt", "\n".join(requirements)
    if not installed.exists() or installed.read_text(encoding="utf-8") != wanted:
        venv.create(folder, with_pip=not (folder / "bin/pip").exists(), symlinks=True)
        command = [folder / "bin/pip", "install", "--quiet", *requirements]
        subprocess.run(command, stdout=sys.stderr, check=True)
        installed.write_text(wanted, encoding="utf-8")
    return folder / "bin"


def spacy_model(name: str) -> Path:
    """The folder of one of spaCy's English pipelines, which conda-forge has and PyPI has not."""
    prefix, pattern = ROOT / ".servers" / name, f"**/{name}-*/config.cfg"
    if not any(prefix.glob(pattern)):
        if not shutil.which("micromamba"):
            raise SystemExit(f"This benchmark needs {name}. Put micromamba on the PATH, which installs it.")
        options = ["--yes", "--quiet", "--no-deps", "-p", prefix, "-c", "conda-forge"]
        command = ["micromamba", "create", *options, "python=3.11", f"spacy-model-{name}"]
        subprocess.run(command, stdout=sys.stderr, check=True)
    return next(prefix.glob(pattern)).parent
