"""A knowledge base on disk: immutable generations, and the manifest that names the current one."""

import re
import secrets
import shlex
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from kb.durable import clear_drafts, discard, flush_tree, replacing
from kb.errors import ConceptaryError, StorageError
from kb.manifest import (
    FORMAT_VERSION,
    GENERATION_NAME,
    VOCABULARY_FILE,
    GenerationEntry,
    Manifest,
    check_format,
)
from kb.progress import Progress
from kb.search.engines import ClusterAccess, ClusterIndex, drop_cluster_index

MANIFEST = "conceptary.json"
_GENERATIONS = "generations"
_LOCK = "build.lock"
_CLUSTER_NOTES = "cluster-index*.json"
_EMBEDDED_INDEXES = "index*"


class KBFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.models = path / "models"
        self.corpora = path / "corpora"
        self.vocabularies = path / "vocabularies"
        self.corrections = path / "corrections.json"
        self.journal = path / "harvest-in-progress.sqlite"
        """What a harvest has fetched so far, until its generation is committed."""
        self._manifest = path / MANIFEST

    def exists(self) -> bool:
        return self._manifest.exists()

    def generation_path(self, entry: GenerationEntry) -> Path:
        return self.path / _GENERATIONS / entry.name

    def generation_files(self, entry: GenerationEntry) -> list[Path]:
        """All the files of a generation but those of its search index."""
        root = self.generation_path(entry)
        of_index = {*root.glob(_CLUSTER_NOTES), *root.glob(_EMBEDDED_INDEXES)}
        tops = sorted(set(root.iterdir()) - of_index)
        return [path for top in tops for path in [top, *sorted(top.rglob("*"))] if path.is_file()]

    def manifest(self) -> Manifest:
        try:
            content = self._manifest.read_bytes()
            check_format(content, self.path)
            return msgspec.json.decode(content, type=Manifest)
        except (FileNotFoundError, NotADirectoryError):
            as_typed = shlex.quote(str(self.path))
            advice = (
                "That is a file: name the knowledge base's folder first."
                if self.path.is_file()
                else f"Check the path, or make one: conceptary build {as_typed} --dump FILE"
            )
            raise StorageError(f"There is no knowledge base at {self.path}. {advice}") from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise StorageError(
                f"{self._manifest} is damaged ({error}). Restore it from a copy, or build into a new folder."
            ) from None

    def commit(self, manifest: Manifest) -> None:
        with replacing(self._manifest) as draft:
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))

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
        with self._writing():
            try:
                old = self.manifest() if self._manifest.exists() else None
                # What killed builds have left may take the room that this one needs.
                self.clear_leftovers(access, Progress())
                kb_uuid = old.uuid if old else uuid.uuid4().hex
                entry = self._stage(kb_uuid, old, nodes)
                yield entry, old
                flush_tree(self.generation_path(entry))
                self.commit(old.switched_to(entry) if old else Manifest(FORMAT_VERSION, kb_uuid, entry))
            finally:
                # Where the manifest cannot be read, nothing is known to be left over.
                with suppress(StorageError):
                    self.clear_leftovers(access, progress)
                if is_new and not (self.exists() or self.journal.exists() or self._generation_paths()):
                    discard([self.path])

    def revise(self, change: Callable[[Manifest], Manifest]) -> Manifest:
        """Commits a change to the manifest. What it lets go of stays for its readers until the next build."""
        self.manifest()  # No lock file may be left in a folder that is no knowledge base.
        with self._writing():
            changed = change(self.manifest())
            self.commit(changed)
        return changed

    def with_new_index(self, kb_uuid: str, entry: GenerationEntry, nodes: list[str]) -> GenerationEntry:
        """The generation with an empty place for its index, beside the one that readers still use."""
        suffix = secrets.token_hex(4)
        if nodes:
            index = ClusterIndex(nodes, f"conceptary-{kb_uuid}-{entry.number}-{suffix}")
            self._note_index(entry, index)
            return msgspec.structs.replace(entry, cluster_index=index, index_folder="")
        (self.generation_path(entry) / f"index-{suffix}").mkdir()
        return msgspec.structs.replace(entry, cluster_index=None, index_folder=f"index-{suffix}")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with exclusive(self.path / _LOCK, f"Another build is writing to {self.path}. Wait for it to end."):
            yield

    def _refuse_foreign_folder(self) -> None:
        if not self.path.exists() or self._manifest.exists():
            return
        # A first build that was killed leaves its lock file and no manifest.
        if not self.path.is_dir() or (any(self.path.iterdir()) and not (self.path / _LOCK).exists()):
            raise StorageError(f"{self.path} exists and is no knowledge base. Name a new or empty folder.")
        if any(not path.name.startswith("1-") for path in self._generation_paths()):
            raise StorageError(
                f"{self._manifest} is lost. Restore it from a copy, or build into a new folder."
            )

    def _stage(self, kb_uuid: str, old: Manifest | None, nodes: list[str]) -> GenerationEntry:
        number = max(entry.number for entry in old.kept) + 1 if old else 1
        # The random part keeps apart the builds of two copies of one folder.
        name = f"{number}-{secrets.token_hex(4)}"
        index = ClusterIndex(nodes, f"conceptary-{kb_uuid}-{name}") if nodes else None
        vocabularies = dict(old.current.vocabularies) if old else {}
        entry = GenerationEntry(name, datetime.now(UTC).replace(microsecond=0), index, vocabularies)
        self.generation_path(entry).mkdir(parents=True)
        if index:
            self._note_index(entry, index)
        return entry

    def _note_index(self, entry: GenerationEntry, index: ClusterIndex) -> None:
        """Written before the index exists, so that the next build finds it after a kill."""
        note = self.generation_path(entry) / _CLUSTER_NOTES.replace("*", index.name[-9:])
        with replacing(note) as draft:
            draft.write_bytes(msgspec.json.encode(index))

    def _generation_paths(self) -> list[Path]:
        paths = (self.path / _GENERATIONS).glob("*")
        return [path for path in paths if re.fullmatch(GENERATION_NAME, path.name)]

    def clear_leftovers(self, access: ClusterAccess, progress: Progress) -> None:
        """Removes what the manifest does not name. Only the one who is writing may call it."""
        clear_drafts(self.path, MANIFEST)
        clear_drafts(self.path, self.journal.name)
        kept = {entry.name: entry for entry in self.manifest().kept} if self._manifest.exists() else {}
        for path in self._generation_paths():
            entry = kept.get(path.name)
            notes = [n for n in path.glob(_CLUSTER_NOTES) if _keeps_index(n, entry, access, progress)]
            if not entry:
                unused = set(path.iterdir()) - set(notes) if notes else {path}
            elif entry.cluster_index:
                unused = set(path.glob(_EMBEDDED_INDEXES))
            else:
                unused = set(path.glob(_EMBEDDED_INDEXES)) - {path / (entry.index_folder or "index")}
            discard(unused)
        used = {file for entry in kept.values() for file in entry.vocabularies.values()}
        copies = (path for path in self.vocabularies.glob("*") if re.search(VOCABULARY_FILE, path.name))
        discard([path for path in copies if path.name not in used])


def _keeps_index(
    note: Path, entry: GenerationEntry | None, access: ClusterAccess, progress: Progress
) -> bool:
    """Drops the noted index unless the generation uses it. Says whether it is still there."""
    try:
        index = msgspec.json.decode(note.read_bytes(), type=ClusterIndex)
        if entry and entry.cluster_index == index:
            return True
        drop_cluster_index(index, access)
    except (ConceptaryError, msgspec.DecodeError):
        progress.note(f"The cluster may still hold the index that {note} names; the next build tries again.")
        return True
    note.unlink()
    return False


@contextmanager
def exclusive(lock_file: Path, busy_message: str, patience: float = 0) -> Iterator[None]:
    """Holds a lock that ends with the process, however that ends. Waits `patience` seconds for it."""
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(lock_file).acquire(timeout=patience)
    except Timeout:
        raise StorageError(busy_message) from None
    with lock:
        yield
