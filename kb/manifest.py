"""The manifest: which generations a knowledge base keeps, and what they are called."""

import re
from datetime import datetime
from pathlib import Path

import msgspec

from kb.errors import InputError, StorageError
from kb.search.engines import ClusterIndex

FORMAT_VERSION = 1
GENERATION_NAME = r"[0-9]+-[0-9a-f]{8}"
VOCABULARY_FILE = r"[0-9a-f]{16}\.jsonl\.gz"
CURRENT, PREVIOUS = "current", "previous"

_TAG = r"\w[\w.+-]{0,63}"


class GenerationEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    created: datetime
    cluster_index: ClusterIndex | None = None
    """None when the index is embedded."""
    vocabularies: dict[str, str] = {}
    """The file of each imported vocabulary, by name. A build changes it until it commits."""
    index_folder: str = ""
    """The subfolder that holds an embedded index which was made again."""

    def __post_init__(self) -> None:
        # These become paths, and the manifest may be someone else's.
        if not re.fullmatch(GENERATION_NAME, self.name):
            raise ValueError(f"{self.name!r} is no generation's name")
        if not re.fullmatch(r"(index-[0-9a-f]{8})?", self.index_folder):
            raise ValueError(f"{self.index_folder!r} is no index's folder")
        if not all(re.fullmatch(VOCABULARY_FILE, file) for file in self.vocabularies.values()):
            raise ValueError("a vocabulary's file is misnamed")

    @property
    def number(self) -> int:
        return int(self.name.partition("-")[0])

    @property
    def engine(self) -> str:
        return ", ".join(self.cluster_index.nodes) if self.cluster_index else "embedded"


class Versioned(msgspec.Struct, frozen=True):
    format: int


def check_format(content: bytes, holder: Path) -> None:
    """Reads only the version from JSON, since another format may differ in all the rest."""
    if (version := msgspec.json.decode(content, type=Versioned).format) != FORMAT_VERSION:
        raise StorageError(
            f"{holder} has format {version}, and this release reads format {FORMAT_VERSION}. "
            "Upgrade Conceptary."
        )


class Manifest(Versioned, frozen=True):
    uuid: str
    current: GenerationEntry
    previous: GenerationEntry | None = None
    tags: dict[str, GenerationEntry] = {}

    @property
    def kept(self) -> list[GenerationEntry]:
        """The current one first."""
        entries = (self.current, self.previous, *self.tags.values())
        return list({entry.name: entry for entry in entries if entry}.values())

    def at(self, label: str | None) -> GenerationEntry:
        """A kept generation by its tag or its name, or by `current` or `previous`."""
        if label is None:
            return self.current
        labels = {CURRENT: self.current, **({PREVIOUS: self.previous} if self.previous else {}), **self.tags}
        if found := labels.get(label) or next((entry for entry in self.kept if entry.name == label), None):
            return found
        raise InputError(f"No generation is kept as {label!r}. Name one of: {', '.join(labels)}.")

    def tags_of(self, entry: GenerationEntry) -> list[str]:
        return [tag for tag, tagged in self.tags.items() if tagged.name == entry.name]

    def switched_to(self, entry: GenerationEntry) -> "Manifest":
        return msgspec.structs.replace(self, current=entry, previous=self.current)

    def tagged(self, tag: str, entry: GenerationEntry) -> "Manifest":
        if not re.fullmatch(_TAG, tag) or re.fullmatch(f"{CURRENT}|{PREVIOUS}|{GENERATION_NAME}", tag):
            raise InputError(
                f"{tag!r} cannot be a tag. Use up to 64 letters, digits, dots and hyphens, as in paper-v1, "
                f"and not {CURRENT}, {PREVIOUS} or a generation's name."
            )
        if self.tags.get(tag, entry).name != entry.name:
            raise InputError(
                f"The tag {tag!r} already keeps generation {self.tags[tag].name}. "
                "Choose another, or free it first with tag --delete."
            )
        return msgspec.structs.replace(self, tags=self.tags | {tag: entry})

    def untagged(self, tag: str) -> "Manifest":
        if tag not in self.tags:
            raise InputError(f"There is no tag {tag!r}. The tags are: {', '.join(self.tags) or 'none'}.")
        return msgspec.structs.replace(self, tags={t: entry for t, entry in self.tags.items() if t != tag})

    def with_entries(self, entries: dict[str, GenerationEntry]) -> "Manifest":
        """The same generations, each replaced by the entry of its name."""
        return msgspec.structs.replace(
            self,
            current=entries[self.current.name],
            previous=self.previous and entries[self.previous.name],
            tags={tag: entries[entry.name] for tag, entry in self.tags.items()},
        )
