"""Documents in, clusters out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from kb.errors import InputError, LimitError
from kb.progress import Progress
from kb.search.engines import ClusterAccess
from linker.coreference.comparing import Comparison, shipped_weights
from linker.coreference.entities import Cluster, CorefOptions, EntityDocument, Entry
from linker.coreference.finding import Entity, Finder
from linker.document import Document
from linker.pipeline import Linker

_BATCH_CHARACTERS = 300_000
_LEAST_SHARE_LINKED = 0.5


def resolve(
    entries: Iterable[Entry],
    linker: Linker,
    options: CorefOptions,
    progress: Progress,
    *,
    most_entities: int | None = None,
    access: ClusterAccess | None = None,
) -> list[Cluster]:
    """Those in most documents come first. With `access` to the index, a large load uses all cores."""
    store = linker.generation.store
    types = store.types.resolve(options.types)
    entities = entities_of(entries, linker, options.fast, progress, most_entities)
    if not entities:
        return []
    comparison, weights = Comparison(entities, linker, progress, access), shipped_weights()
    if options.method == "default":
        labels = comparison.clusters(weights, options.threshold, options.fast)
    else:
        labels = comparison.published_clusters(weights, options.threshold)
    members = defaultdict(list)
    for label, entity in zip(labels.tolist(), entities, strict=True):
        members[label].append(entity)
    clusters = []
    for group in members.values():
        number = _concept_of(group)
        own_types = store.types.with_ancestors(store.concept(number).types) if types and number >= 0 else ()
        if not types or not types.isdisjoint(own_types):
            mentions = [mention for entity in group for mention in entity.mentions]
            mentions.sort(key=lambda mention: (mention.document, mention.start or 0))
            [(name, _)] = Counter(entity.described.longest for entity in group).most_common(1)
            clusters.append(
                Cluster(linker.generation.concept(number) if number >= 0 else None, name, mentions)
            )
    clusters = [cluster for cluster in clusters if cluster.documents >= options.min_documents]
    return sorted(clusters, key=lambda cluster: (-cluster.documents, -len(cluster.mentions), cluster.name))


def entities_of(
    entries: Iterable[Entry], linker: Linker, fast: bool, progress: Progress, most: int | None = None
) -> list[Entity]:
    """In an order of their own, so that the clusters do not depend on that of the documents."""
    progress.stage("Finding entities")
    finder, entities = Finder(linker, fast), []
    for batch in _batches(_identified(entries)):
        entities += finder.in_documents([entry for entry in batch if isinstance(entry, Document)])
        entities += finder.in_given(entry for entry in batch if not isinstance(entry, Document))
        if most and len(entities) > most:
            raise LimitError(
                f"A request may have {most:,} entities at most. Send less, or run conceptary coref."
            )
    return sorted(
        entities,
        key=lambda one: (str(one.described.document), one.mentions[0].start or 0, one.described.longest),
    )


def _identified(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A document without an id is called by its place, from 1. One that comes twice counts once."""
    seen: dict[str, int] = {}
    for place, entry in enumerate(entries, 1):
        if not isinstance(entry, EntityDocument):
            id_ = str(place if entry.id is None else entry.id)
            if seen.get(id_) == hash(entry.text):
                continue
            if id_ in seen:
                raise InputError(
                    f"Two different documents have the id {id_[:100]!r}. Give each its own, or drop one."
                )
            seen[id_] = hash(entry.text)
            entry = msgspec.structs.replace(entry, id=id_)
        yield entry


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        size += len(entry.context + entry.longest if isinstance(entry, EntityDocument) else entry.text)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _concept_of(group: Sequence[Entity]) -> int:
    """The one that most are linked to, if at least half are linked at all."""
    votes = Counter(entity.concept for entity in group if entity.is_linked)
    return votes.most_common(1)[0][0] if votes.total() >= _LEAST_SHARE_LINKED * len(group) else -1
