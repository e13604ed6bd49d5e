"""A knowledge base's trained taggers, and which of them is active."""

import re
import secrets
import shutil
from pathlib import Path

import msgspec

from kb.durable import clear_drafts, flush_tree, replacing
from kb.errors import ModelError, StorageError

_NAME = r"tagger-[0-9a-f]{8}"


class _Active(msgspec.Struct, frozen=True):
    name: str
    previous: str | None = None
    """Kept, because a server or a long run may still be reading it."""


class Models:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pointer = folder / "active.json"
        self.training = folder / "training"

    def active(self) -> str | None:
        try:
            return msgspec.json.decode(self._pointer.read_bytes(), type=_Active).name
        except FileNotFoundError:
            return None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise ModelError(f"{self._pointer} is damaged ({error}). Delete it, and train again.") from None

    def path(self, name: str) -> Path:
        if not re.fullmatch(_NAME, name) or not (self._folder / name).is_dir():
            raise ModelError(
                f"There is no model {name!r} in {self._folder}. Train again, or link with --fast."
            )
        return self._folder / name

    def activate(self, trained: Path) -> str:
        """Copies a trained model in. Renaming the pointer is the commit."""
        active = _Active(f"tagger-{secrets.token_hex(4)}", self.active())
        try:
            shutil.copytree(trained, self._folder / active.name)
        except shutil.Error as error:
            shutil.rmtree(self._folder / active.name, ignore_errors=True)
            _, _, cause = error.args[0][0]
            raise StorageError(f"Cannot copy the model in ({cause}). Check the free disk space.") from None
        flush_tree(self._folder / active.name)
        with replacing(self._pointer) as draft:
            draft.write_bytes(msgspec.json.encode(active))
        clear_drafts(self._folder, self._pointer.name)
        for path in self._folder.iterdir():
            if re.fullmatch(_NAME, path.name) and path.name not in (active.name, active.previous):
                shutil.rmtree(path, ignore_errors=True)
        return active.name
