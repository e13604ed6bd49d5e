"""A knowledge base on disk: immutable generations, and the manifest that names the current one."""

import re
import secrets
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from kb.durable import flush_tree, replacing
from kb.errors import ConceptaryError, StorageError
from kb.progress import Progress
from kb.search.engines import ClusterAccess, ClusterIndex, drop_cluster_index

FORMAT_VERSION = 1

_MANIFEST = "conceptary.json"
_GENERATIONS = "generations"
_LOCK = "build.lock"
_CLUSTER_NOTE = "cluster-index.json"
_GENERATION_NAME = r"[0-9]+-[0-9a-f]{8}"


class GenerationEntry(msgspec.Struct, frozen=True):
    name: str
    created: datetime
    cluster_index: ClusterIndex | None = None
    """None when the index is embedded."""

    def __post_init__(self) -> None:
        if not re.fullmatch(_GENERATION_NAME, self.name):
            raise ValueError(f"{self.name!r} is no generation's name")


class _Versioned(msgspec.Struct, frozen=True):
    format: int


class Manifest(_Versioned, frozen=True):
    uuid: str
    current: GenerationEntry
    previous: GenerationEntry | None = None

    @property
    def kept(self) -> list[GenerationEntry]:
        return [entry for entry in (self.current, self.previous) if entry]


class KBFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.models = path / "models"
        self._manifest = path / _MANIFEST

    def generation_path(self, entry: GenerationEntry) -> Path:
        return self.path / _GENERATIONS / entry.name

    def manifest(self) -> Manifest:
        try:
            content = self._manifest.read_bytes()
            version = msgspec.json.decode(content, type=_Versioned).format
            if version != FORMAT_VERSION:
                raise StorageError(
                    f"{self.path} has format {version}, and this release reads format {FORMAT_VERSION}. "
                    "Upgrade Conceptary."
                )
            return msgspec.json.decode(content, type=Manifest)
        except (FileNotFoundError, NotADirectoryError):
            raise StorageError(
                f"There is no knowledge base at {self.path}. "
                f"Check the path, or make one: conceptary build {self.path} --dump FILE"
            ) from None
        except msgspec.DecodeError as error:
            raise StorageError(
                f"{self._manifest} is damaged ({error}). Restore it from a copy, or build into a new folder."
            ) from None

    @contextmanager
    def next_generation(
        self, nodes: list[str], access: ClusterAccess, progress: Progress
    ) -> Iterator[tuple[GenerationEntry, Manifest | None]]:
        """Yields an empty generation to fill, and commits it if the block succeeds.

        Until the manifest is renamed into place readers see the old generation, so a failure or a kill
        at any point changes nothing for them. With `nodes`, its index is to be in that cluster.
        """
        is_new = not self.path.exists()
        self._refuse_foreign_folder()
        with exclusive(self.path / _LOCK, f"Another build is writing to {self.path}. Wait for it to end."):
            try:
                old = self.manifest() if self._manifest.exists() else None
                kb_uuid = old.uuid if old else uuid.uuid4().hex
                entry = self._stage(kb_uuid, old, nodes)
                yield entry, old
                flush_tree(self.generation_path(entry))
                manifest = Manifest(FORMAT_VERSION, kb_uuid, entry, old.current if old else None)
                with replacing(self._manifest) as draft:
                    draft.write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
            finally:
                # Where the manifest cannot be read, nothing is known to be left over.
                with suppress(StorageError):
                    self._clear_leftovers(access, progress)
                if is_new and not self._manifest.exists() and not self._generation_paths():
                    shutil.rmtree(self.path, ignore_errors=True)

    def _refuse_foreign_folder(self) -> None:
        if not self.path.exists() or self._manifest.exists():
            return
        # A first build that was killed leaves its lock file and no manifest.
        if not self.path.is_dir() or (any(self.path.iterdir()) and not (self.path / _LOCK).exists()):
            raise StorageError(f"{self.path} exists and is no knowledge base. Name a new or empty folder.")

    def _stage(self, kb_uuid: str, old: Manifest | None, nodes: list[str]) -> GenerationEntry:
        number = int(old.current.name.partition("-")[0]) + 1 if old else 1
        # The random part keeps apart the builds of two copies of one folder.
        name = f"{number}-{secrets.token_hex(4)}"
        index = ClusterIndex(nodes, f"conceptary-{kb_uuid}-{name}") if nodes else None
        entry = GenerationEntry(name, datetime.now(UTC).replace(microsecond=0), index)
        self.generation_path(entry).mkdir(parents=True)
        if index:
            # Written before the index exists, so that the next build finds it after a kill.
            with replacing(self.generation_path(entry) / _CLUSTER_NOTE) as draft:
                draft.write_bytes(msgspec.json.encode(index))
        return entry

    def _generation_paths(self) -> list[Path]:
        paths = (self.path / _GENERATIONS).glob("*")
        return [path for path in paths if re.fullmatch(_GENERATION_NAME, path.name)]

    def _clear_leftovers(self, access: ClusterAccess, progress: Progress) -> None:
        kept = {entry.name for entry in self.manifest().kept} if self._manifest.exists() else set()
        for path in self._generation_paths():
            if path.name in kept:
                continue
            note = path / _CLUSTER_NOTE
            try:
                if note.exists():
                    drop_cluster_index(msgspec.json.decode(note.read_bytes(), type=ClusterIndex), access)
            except (ConceptaryError, msgspec.DecodeError):
                progress.note(f"The cluster may still hold index *-{path.name}; the next build removes it.")
            else:
                shutil.rmtree(path, ignore_errors=True)


@contextmanager
def exclusive(lock_file: Path, busy_message: str) -> Iterator[None]:
    """Holds a lock that ends with the process, however that ends."""
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(lock_file).acquire(blocking=False)
    except Timeout:
        raise StorageError(busy_message) from None
    with lock:
        yield
