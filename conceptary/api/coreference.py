"""The methods that cluster the mentions of many documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from conceptary.api.base import Paths, as_list, as_paths
from conceptary.api.linking import AnyDocument, Linking, are_many, each_of
from kb.errors import InputError
from kb.progress import Progress
from linker.coreference.entities import Cluster, CorefOptions, EntityDocument, Entry, Method
from linker.readers.records import BadRecord, ReadOptions

if TYPE_CHECKING:
    from linker.coreference.evaluation import CorefReport


class Coreference(Linking):
    def coref(
        self,
        documents: Iterable[AnyDocument | EntityDocument | Entry],
        *,
        method: Method = "default",
        threshold: float | None = None,
        types: str | Sequence[str] = (),
        min_documents: int = 1,
        fast: bool = False,
        device: str = "auto",
        progress: Progress | None = None,
    ) -> list[Cluster]:
        """Clusters the mentions that mean one thing, those in most documents first.

        Takes texts, dicts, `Document`s and `EntityDocument`s. One without an id is numbered, from 1.
        """
        from linker.coreference.resolving import resolve

        options = CorefOptions(
            method=method, threshold=threshold, types=as_list(types), min_documents=min_documents, fast=fast
        )
        linker = self._live_linker(device).current()
        return resolve(_entries(documents), linker, options, progress or Progress(), access=self._live.access)

    def eval_coref(
        self,
        gold: Paths = (),
        *,
        split: str = "test",
        pages: int = 300,
        articles_only: bool = False,
        fast: bool = False,
        device: str = "auto",
        progress: Progress | None = None,
    ) -> "CorefReport":
        """Scores coreference on annotated files or ECB+'s `split`.

        Without `gold`, it is scored on the links of so many `pages` of the wiki's `split`, with a temporary
        knowledge base that is built without them. `articles_only` scores only the links to pages that it had.
        """
        from linker.coreference.comparing import shipped_weights
        from linker.coreference.evaluation import evaluate
        from linker.coreference.gold import file_gold, held_out_titles, wiki_gold

        progress, linker = progress or Progress(), self._live_linker(device).current()
        if paths := as_paths(gold):
            return evaluate(file_gold(paths, split), linker, shipped_weights(), fast, progress)
        from conceptary.holding_out import linker_without

        whole = linker.generation
        if pages < 2 or len(titles := held_out_titles(whole.store, split, pages)) < 2:
            raise InputError("This needs two held-out pages or more. Raise --pages, or give annotated files.")
        links = wiki_gold(whole.store, titles, articles_only)
        with linker_without(whole, set(titles), progress) as rest:
            return evaluate(links, rest, shipped_weights(), fast, progress)


def read_entities(
    paths: Paths,
    options: ReadOptions | None = None,
    *,
    on_bad_record: Callable[[BadRecord], object] | None = None,
) -> Iterator[Entry]:
    """Like `read`, for `coref`: it also reads documents' `entities`, and ready entity documents."""
    from linker.coreference.reading import entries_in
    from linker.readers.inputs import Inputs

    for source in Inputs(as_paths(paths), options or ReadOptions()).sources():
        for entry in [source] if isinstance(source, BadRecord) else entries_in(source):
            if not isinstance(entry, BadRecord):
                yield entry
            elif on_bad_record:
                on_bad_record(entry)
            else:
                raise InputError(str(entry))


def _entries(given: Iterable[object]) -> Iterator[Entry]:
    from linker.coreference.reading import as_entry

    return each_of(given if are_many(given) else [given], as_entry)
