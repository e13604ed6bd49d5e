"""Makes a knowledge base from a pack that anyone may have made."""

import uuid
from contextlib import closing
from os import PathLike
from pathlib import Path

import msgspec

from conceptary import settings
from conceptary.knowledge_base import KnowledgeBase, open_kb
from kb.corrections import stored_corrections
from kb.durable import replacing
from kb.errors import InputError, StorageError
from kb.folder import KBFolder
from kb.manifest import FORMAT_VERSION, GenerationEntry, Manifest
from kb.progress import Progress
from kb.store.reader import Store


def unpack(
    archive: str | PathLike[str],
    path: str | PathLike[str],
    *,
    sha256: str | None = None,
    progress: Progress | None = None,
) -> KnowledgeBase:
    """Makes a knowledge base at `path` from a pack. The folder appears whole or not at all."""
    _unpack(Path(archive), Path(path), sha256, progress or Progress())
    return open_kb(path)


def _unpack(archive: Path, target: Path, sha256: str | None, progress: Progress) -> None:
    from kb.sharing.archive import extract_archive, sha256_of

    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise StorageError(f"{target} exists already. Name a new or empty folder.")
    if not archive.is_file():
        raise InputError(f"There is no pack at {archive}. Check the path.")
    if sha256 is not None and (found := sha256_of(archive)) != sha256.strip().lower():
        raise InputError(f"{archive} has the checksum {found}, not {sha256}. Download it again.")
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as unfinished:
        unfinished.mkdir()
        draft = KBFolder(unfinished)
        progress.stage("Unpacking")
        contents = extract_archive(archive, draft.path, progress)
        packed = contents.generation
        # It is a new knowledge base, and no cluster that the pack may name is ever asked.
        entry = GenerationEntry(packed.name, packed.created, vocabularies=packed.vocabularies)
        manifest = Manifest(FORMAT_VERSION, uuid.uuid4().hex, entry)
        for tag in contents.tags:
            manifest = manifest.tagged(tag, entry)
        _check_and_index(archive, draft, manifest, progress)
        draft.commit(manifest)


def _check_and_index(archive: Path, folder: KBFolder, manifest: Manifest, progress: Progress) -> None:
    from conceptary.generating import index
    from kb.sharing.inspection import inspect_store
    from linker.corpus.transfer import import_corpora
    from linker.corpus.writing import Destination

    entry, access = manifest.current, settings.cluster_access()
    generation = folder.generation_path(entry)
    try:
        inspect_store(generation)
        stored_corrections(folder)
        with closing(Store(generation)) as store:
            index(generation, entry, store, access, progress)
        import_corpora(Destination.of(folder, manifest, access), progress)
    except (StorageError, msgspec.DecodeError, LookupError, TypeError) as error:
        raise InputError(
            f"{archive} holds no sound knowledge base ({error}). Have it packed again."
        ) from None
