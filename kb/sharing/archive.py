"""The pack: a ZIP archive that lists its own files with their checksums. Reading trusts nothing in it."""

import hashlib
import re
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import IO

import msgspec

from kb.errors import InputError, LimitError
from kb.manifest import FORMAT_VERSION, VOCABULARY_FILE, GenerationEntry, Versioned, check_format
from kb.progress import Progress

ATTRIBUTION = "ATTRIBUTION.txt"
MODEL_SUFFIXES = (".json", ".safetensors", ".txt")

_CONTENTS = "pack.json"
_LARGEST_CONTENTS = 64_000_000
_BYTES_AT_ONCE = 1 << 20
# It takes a third of the time of the default, for 4% more bytes.
_DEFLATE_LEVEL = 4
_ALREADY_DENSE = (".safetensors", ".gz")
# No part is empty, "..", or a drive, and none ends as Windows would trim it.
_PART = r'[^\x00-\x1f/\\:*?"<>|]*[^\x00-\x20/\\:*?"<>|.]'
_MODEL_FILE = rf"(?:{'|'.join(map(re.escape, MODEL_SUFFIXES))})"


class PackedFile(msgspec.Struct, frozen=True):
    size: int
    sha256: str


class Contents(Versioned, frozen=True):
    generation: GenerationEntry
    tags: list[str]
    files: dict[str, PackedFile]
    """By their paths within a knowledge base's folder."""


def may_be_packed(name: str, generation: GenerationEntry) -> bool:
    """Whether a pack of this generation may hold a file at this path."""
    places = (
        re.escape(ATTRIBUTION),
        r"(?:corrections|labelled)\.json",
        rf"generations/{generation.name}(?!/(?i:index|cluster-index))(?:/{_PART})+",
        rf"models(?!/(?i:training|cache)/)(?:/{_PART})+{_MODEL_FILE}",
        rf"corpora(?:/{_PART})+",
        rf"vocabularies/{VOCABULARY_FILE}",
    )
    return bool(re.fullmatch("|".join(places), name))


def write_archive(
    path: Path, generation: GenerationEntry, tags: list[str], files: Mapping[str, Path], progress: Progress
) -> None:
    packed: dict[str, PackedFile] = {}
    done, total = 0, sum(source.stat().st_size for source in files.values())
    with zipfile.ZipFile(path, "w", compresslevel=_DEFLATE_LEVEL) as archive:
        for name, source in files.items():
            with source.open("rb") as reading, _new_member(archive, name) as writing:
                packed[name] = _copy(reading, writing)
            done += packed[name].size
            progress.advance(done / total)
        contents = Contents(FORMAT_VERSION, generation, tags, packed)
        with _new_member(archive, _CONTENTS) as writing:
            writing.write(msgspec.json.format(msgspec.json.encode(contents)))
        for member in archive.infolist():
            member.external_attr = 0o644 << 16  # or only their owner could read what `unzip` makes


def extract_archive(path: Path, target: Path, progress: Progress) -> Contents:
    """Writes plain files only, and only those that the pack lists, each checked against its checksum."""
    try:
        with zipfile.ZipFile(path) as archive:
            contents = _checked_contents(archive, path)
            done, total = 0, sum(file.size for file in contents.files.values())
            if total > (free := shutil.disk_usage(target).free):
                raise LimitError(f"{path} unpacks to {total:,} bytes, and only {free:,} are free. Make room.")
            for name, expected in contents.files.items():
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(name) as reading, (target / name).open("xb") as writing:
                    if _copy(reading, writing) != expected:
                        raise _unsound(path, f"{name} does not match its checksum")
                done += expected.size
                progress.advance(done / max(1, total))
    except (zipfile.BadZipFile, zlib.error, EOFError, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _unsound(path, str(error)) from None
    except (FileExistsError, NotADirectoryError):
        raise _unsound(path, "two of its files have one path") from None
    except NotImplementedError:
        raise _unsound(path, "it uses a kind of ZIP that no pack uses") from None
    return contents


def sha256_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _checked_contents(archive: zipfile.ZipFile, path: Path) -> Contents:
    members = {member.filename: member for member in archive.infolist()}
    for member in members.values():
        is_encrypted = member.flag_bits & 1
        # Only these two methods let zipfile stop at the declared size.
        if is_encrypted or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError
        if member.header_offset < 0:
            raise _unsound(path, "its list of files is damaged")
    if _CONTENTS not in members or members.pop(_CONTENTS).file_size > _LARGEST_CONTENTS:
        raise _unsound(path, f"it has no {_CONTENTS}")
    with archive.open(_CONTENTS) as stream:
        listing = stream.read(_LARGEST_CONTENTS)
    check_format(listing, path)
    contents = msgspec.json.decode(listing, type=Contents)
    for name in sorted(members.keys() | contents.files.keys()):
        if not may_be_packed(name, contents.generation):
            raise _unsound(path, f"{name!r} has no place in a pack")
        if name not in members or name not in contents.files:
            raise _unsound(path, f"{name} is {'not listed' if name in members else 'missing'}")
        if members[name].file_size != contents.files[name].size:
            raise _unsound(path, f"{name} does not have its listed size")
    return contents


def _new_member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    """Without a date or an owner, so that packing twice gives the same bytes."""
    archive.compression = zipfile.ZIP_STORED if name.endswith(_ALREADY_DENSE) else zipfile.ZIP_DEFLATED
    return archive.open(name, "w", force_zip64=True)


def _copy(reading: IO[bytes], writing: IO[bytes]) -> PackedFile:
    digest, size = hashlib.sha256(), 0
    while block := reading.read(_BYTES_AT_ONCE):
        digest.update(block)
        size += writing.write(block)
    return PackedFile(size, digest.hexdigest())


def _unsound(path: Path, cause: str) -> InputError:
    return InputError(f"{path} is damaged or is no pack ({cause}). Get it again from whoever packed it.")
