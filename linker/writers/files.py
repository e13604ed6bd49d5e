"""Output files: none is replaced by accident, and none appears before it is whole."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from kb.durable import clear_drafts, replacing
from kb.errors import InputError
from linker.writers.base import Writer


class OutputFile(NamedTuple):
    path: Path
    writer: Writer
    overwrite: bool = False

    def check(self, inputs: Collection[Path] = ()) -> None:
        path = self.path
        if not path.resolve().parent.is_dir():
            raise InputError(f"There is no folder {path.parent} for the output. Make it first.")
        if path.is_dir():
            if not self.writer.saves_folder(path):
                raise InputError(f"{path} is a folder. Name a file for the output.")
            if any(path.iterdir()):
                raise InputError(f"{path} is not empty. Name a new or empty folder.")
        elif path.exists():
            if any(one.exists() and path.samefile(one) for one in inputs):
                raise InputError(f"{path} is one of the inputs. Name another output.")
            if self.writer.saves_folder(path):
                raise InputError(f"{path} is a file. Name a new or empty folder, or a .zip file.")
            if not self.overwrite:
                raise InputError(f"{path} exists. Name another output, or replace it with --overwrite.")

    def remove_drafts(self) -> None:
        """Those of a run that was killed while it wrote. Only the holder of the journal may do this."""
        target = self.path.resolve()
        clear_drafts(target.parent, target.name)


def save_together(outputs: Sequence[tuple[OutputFile, Iterable[bytes]]]) -> None:
    with ExitStack() as stack:
        for output, chunks in outputs:
            output.writer.save(chunks, stack.enter_context(replacing(output.path.resolve())))
        # Hours may have passed since the first check.
        for output, _ in outputs:
            output.check()
