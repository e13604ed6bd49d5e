"""Gathers what goes into a pack."""

import secrets
import shutil
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from conceptary import settings
from conceptary.api.sharing import Pack
from conceptary.generating import index
from indexer.vocabulary.importing import copy_wiki
from kb.concept import TERM_KEY
from kb.corrections import save_corrections, stored_corrections
from kb.durable import replacing
from kb.errors import InputError
from kb.folder import KBFolder
from kb.generation import Generation
from kb.manifest import GenerationEntry
from kb.progress import Progress
from kb.sharing.archive import ATTRIBUTION, may_be_packed, sha256_of, write_archive
from kb.sharing.attribution import attribution
from kb.store.reader import Store
from kb.store.records import STORE_FILE
from linker.corpus.transfer import export_corpora
from linker.learning.labelled import LabelledDocument, labelled_file, stored_documents
from linker.preparation import Preparation
from linker.ranking.compiled import Compiled

_MODELS_SCRATCH = ("models/training/", "models/cache/")


def pack(
    folder: KBFolder,
    at: str | None,
    archive: Path,
    *,
    vocabularies: bool,
    corpora: bool,
    corrections: bool,
    progress: Progress,
) -> Pack:
    manifest = folder.manifest()
    original = manifest.at(at)
    entry = GenerationEntry(original.name, original.created, vocabularies=original.vocabularies)
    tags = manifest.tags_of(entry)
    labelled = _by_name(folder, [labelled_file(folder)] if labelled_file(folder).exists() else [])
    left_out = []
    if entry.vocabularies and not vocabularies:
        left_out.append(f"Left out {', '.join(entry.vocabularies)}; --with-vocabularies puts them in.")
    # Their names and words are compiled into the generation.
    if (labelled or Compiled(folder.generation_path(entry)).labelled_mark.exists()) and not corpora:
        left_out.append("Left out your labelled documents; --with-corpora puts them in.")
    with TemporaryDirectory(prefix=".draft-", dir=archive.parent, ignore_cleanup_errors=True) as scratch:
        draft, home = KBFolder(Path(scratch)), folder
        if left_out:
            documents = stored_documents(folder) if corpora else []
            entry, tags, home = _remade(folder, entry, draft, vocabularies, documents, progress), [], draft
        with closing(Store(home.generation_path(entry))) as store:
            store.check()
            (draft.path / ATTRIBUTION).write_text(attribution(store, [*entry.vocabularies]), encoding="utf-8")
        kept = [
            correction
            for correction in (stored_corrections(folder) if corrections else ())
            if vocabularies or not (correction.key or "").startswith(TERM_KEY)
        ]
        save_corrections(draft, kept)
        model_files = _packable(folder, folder.models, entry, progress)
        exported = export_corpora(folder.corpora, draft.corpora, vocabularies) if corpora else []
        corpus_files = _by_name(draft, exported) | (labelled if corpora else {})
        files = (
            _by_name(draft, [draft.path / ATTRIBUTION, draft.corrections])
            | _by_name(home, home.generation_files(entry))
            | _by_name(folder, [folder.vocabularies / file for file in entry.vocabularies.values()])
            | model_files
            | corpus_files
        )
        progress.stage("Packing")
        with replacing(archive) as unfinished:
            write_archive(unfinished, entry, tags, files, progress)
    for note in left_out:
        progress.note(note)
    size, checksum = archive.stat().st_size, sha256_of(archive)
    names = list(entry.vocabularies)
    return Pack(
        str(archive), size, checksum, entry.name, len(model_files), len(kept), names, len(corpus_files)
    )


def _remade(
    folder: KBFolder,
    entry: GenerationEntry,
    draft: KBFolder,
    vocabularies: bool,
    documents: Sequence[LabelledDocument],
    progress: Progress,
) -> GenerationEntry:
    """The generation without what must stay at home. It links differently, so it has a name of its own."""
    name = f"{entry.number}-{secrets.token_hex(4)}"
    remade = GenerationEntry(name, entry.created, vocabularies=entry.vocabularies if vocabularies else {})
    source, target = folder.generation_path(entry), draft.generation_path(remade)
    target.mkdir(parents=True)
    if vocabularies:
        shutil.copyfile(source / STORE_FILE, target / STORE_FILE)
    else:
        copy_wiki(source, target)
    access = settings.cluster_access()
    staged = Generation(target, remade, access)
    with closing(staged.store) as store:
        if not store.concept_count():
            raise InputError(
                f"{folder.path} holds only imported vocabularies, which a pack leaves out. "
                "If their terms let you share them, add --with-vocabularies."
            )
        preparation = Preparation(staged, documents)
        index(target, remade, store, access, progress)
        preparation.finish(progress)
    return remade


def _packable(folder: KBFolder, root: Path, entry: GenerationEntry, progress: Progress) -> dict[str, Path]:
    files = {}
    for name, path in _by_name(folder, sorted(root.rglob("*"))).items():
        if path.is_dir() or "/." in name or name.startswith(_MODELS_SCRATCH) or name.endswith(".lock"):
            continue
        if may_be_packed(name, entry) and not path.is_symlink():
            files[name] = path
        else:
            progress.note(f"Left out {name}: a pack holds no links and no file of that kind.")
    return files


def _by_name(folder: KBFolder, paths: list[Path]) -> dict[str, Path]:
    return {path.relative_to(folder.path).as_posix(): path for path in paths}
