"""The methods that name, compare, restore and index a knowledge base's generations."""

from contextlib import closing
from datetime import datetime

import msgspec

from conceptary import settings
from conceptary.api.base import OpenKB, Strings, as_list
from kb.difference import Difference, difference
from kb.durable import flush_tree
from kb.errors import InputError, StorageError
from kb.manifest import CURRENT, PREVIOUS, GenerationEntry, Manifest
from kb.progress import Progress
from kb.store.reader import Store


class KeptGeneration(msgspec.Struct, frozen=True):
    name: str
    created: datetime
    role: str | None
    """`current`, `previous`, or None when only a tag keeps it."""
    tags: list[str]
    engine: str
    vocabularies: list[str]


class Generations(OpenKB):
    """Wherever a generation is asked for, give a tag, its name, `current` or `previous`."""

    def generations(self) -> list[KeptGeneration]:
        """The current one first."""
        manifest = self._live.folder.manifest()
        return [_described(entry, manifest) for entry in manifest.kept]

    def tag(self, name: str) -> KeptGeneration:
        """Keeps the open generation under this name, through all later builds."""
        manifest = self._live.folder.revise(lambda old: old.tagged(name, old.at(self._live.at)))
        return _described(manifest.tags[name], manifest)

    def untag(self, name: str) -> None:
        """The next build deletes a generation that nothing else keeps."""
        self._live.folder.revise(lambda old: old.untagged(name))

    def diff(self, old: str = PREVIOUS, new: str | None = None) -> Difference:
        """What changed from `old` to `new`, which is by default the open generation."""
        manifest = self._live.folder.manifest()
        with self._store(manifest.at(old)) as before, self._store(manifest.at(new or self._live.at)) as after:
            return difference(before, after)

    def rollback(self, to: str = PREVIOUS, *, progress: Progress | None = None) -> KeptGeneration:
        """Makes a kept generation current. The one that was current becomes the previous one."""

        def switch(old: Manifest) -> Manifest:
            entry = old.at(to)
            if entry.name == old.current.name:
                raise InputError(f"Generation {entry.name} is current already.")
            with self._store(entry) as store:
                store.check()
            if progress and (lost := old.current.vocabularies.keys() - entry.vocabularies.keys()):
                progress.note(f"This also undoes the import of {', '.join(sorted(lost))}.")
            return old.switched_to(entry)

        manifest = self._live.folder.revise(switch)
        return _described(manifest.current, manifest)

    def reindex(
        self,
        *,
        elasticsearch: Strings = (),
        embedded: bool = False,
        progress: Progress | None = None,
    ) -> list[KeptGeneration]:
        """Indexes every kept generation and corpus again: where the current one is, or where you say."""
        from conceptary.generating import index, reachable_nodes
        from linker.corpus.writing import Destination, reindex_corpora

        folder, urls, shown = self._live.folder, as_list(elasticsearch), progress or Progress()
        if urls and embedded:
            raise InputError("Choose one engine: --elasticsearch URL or --embedded.")
        access = settings.cluster_access(urls) if urls else self._live.access

        def reindexed(old: Manifest) -> Manifest:
            recorded = old.current.cluster_index
            nodes = reachable_nodes(
                urls or (access(recorded.nodes).nodes if recorded and not embedded else ())
            )
            folder.clear_leftovers(access, shown)
            entries = {entry.name: entry for entry in old.kept}
            for entry in old.kept:
                try:
                    with self._store(entry) as store:
                        store.check()
                        moved = folder.with_new_index(old.uuid, entry, nodes)
                        index(folder.generation_path(entry), moved, store, access, shown)
                except StorageError:
                    if entry.name == old.current.name:
                        raise
                    shown.note(f"Generation {entry.name} is damaged, so it was left as it is.")
                else:
                    flush_tree(folder.generation_path(entry))
                    entries[entry.name] = moved
            return old.with_entries(entries)

        manifest = folder.revise(reindexed)
        self._live.access = access
        reindex_corpora(Destination.of(folder, manifest, access), shown)
        return self.generations()

    def _store(self, entry: GenerationEntry) -> closing[Store]:
        return closing(Store(self._live.folder.generation_path(entry)))


def _described(entry: GenerationEntry, manifest: Manifest) -> KeptGeneration:
    roles = {CURRENT: manifest.current, PREVIOUS: manifest.previous}
    return KeptGeneration(
        entry.name,
        entry.created,
        next((role for role, holder in roles.items() if holder and holder.name == entry.name), None),
        manifest.tags_of(entry),
        entry.engine,
        list(entry.vocabularies),
    )
