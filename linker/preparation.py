"""Compiles what the linker needs into a generation that is being staged."""

from pathlib import Path

from kb.progress import Progress
from kb.store.reader import Store


def prepare(generation: Path, store: Store, progress: Progress) -> None:
    progress.stage("Compiling names")
