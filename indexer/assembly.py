"""Derives the concepts from the pages and triples in a store. It needs no source and no network."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, repeat

import msgspec

from indexer.facts.profiles import Profile, Profiles
from indexer.filters.selection import Selection
from indexer.harvest.scope import Scope
from indexer.naming import Naming
from indexer.recipe import Recipe
from indexer.redirects import Destination
from indexer.survey import Survey, survey
from indexer.targets import Targets
from kb.concept import ConceptRecord, Name
from kb.errors import InputError
from kb.keys import assign_keys
from kb.page import PageKind
from kb.progress import Progress
from kb.site import Site
from kb.store.reader import Store
from kb.store.records import Summary
from kb.store.writer import StoreWriter
from kb.workers import without_collecting


class Gathered(msgspec.Struct):
    """How the pages and triples in a store came there."""

    recipe: Recipe
    site: Site
    partial: bool = False
    scope: Scope | None = None
    """None for whole dumps."""
    notes: list[str] = []

    @staticmethod
    def of(store: Store | None) -> "Gathered":
        if not (store and (gathered := store.origin(Gathered))):
            raise InputError("This knowledge base has no wiki. Give it one with `build --seed` or `--dump`.")
        return gathered


@without_collecting()
def assemble(store: StoreWriter, gathered: Gathered, previous: Store | None, progress: Progress) -> None:
    """Adds the concepts and all that refers to them, and finishes the store."""
    progress.stage("Gathering concepts")
    recipe = gathered.recipe
    found = survey(store.pages())
    if not recipe.seeds and not found.articles:
        raise InputError(f"There are no articles in {', '.join(recipe.dumps)}. Use a pages-articles dump.")
    profiles = Profiles(store)
    targets = Targets(found, profiles)
    naming = Naming(found, targets)

    selection = Selection(found, targets, profiles, recipe.rules, gathered.scope)
    if not (ids := list(selection.reasons)):
        raise InputError("No concept is left. Raise --depth, or try --profile everything --min-links 1.")
    numbers = {title: number for number, title in enumerate(ids)}
    ends = targets.ends
    numbers_by_title = numbers | {
        title: numbers[end.title] for title, end in ends.items() if end.title in numbers
    }
    synonyms = {
        title: numbers_by_title[title]
        for title in numbers_by_title
        if title in numbers or not ends[title].broader
    }
    keys = assign_keys(ids, _moved(recipe, found, numbers, previous) | synonyms, previous)

    known = [profiles.of(title) for title in ids]
    for title, number in synonyms.items():
        if title not in numbers and not (other := profiles.of(title)).contradicts(known[number]):
            known[number].absorb(other)
    records = [
        _record(number, title, keys[title], known[number], found, targets, naming)
        for number, title in enumerate(ids)
    ]
    for record in records:
        record.reason = selection.reasons[record.id]
    store.add_concepts(records)
    store.add_left_out(_left_out(selection.left_out, found, ends))
    store.add_titles(numbers_by_title)
    store.add_aliases(keys)
    store.add_links(_links(targets, numbers, found))
    store.add_rival_names(_rival_names(targets, numbers, naming, found))
    store.add_ambiguous_titles(_ambiguous_titles(found, targets))
    categories = _category_graph(found, records)
    store.add_categories(categories)

    types = profiles.hierarchy({iri for record in records for iri in record.types})
    kinds = Counter(page.kind for page in found.pages.values())
    counts = {
        "concepts": len(records),
        "concepts_with_facts": sum(map(bool, known)),
        "articles": kinds[PageKind.ARTICLE],
        "redirects": kinds[PageKind.REDIRECT],
        "merged_titles": len(targets.merged),
        "disambiguation_pages": kinds[PageKind.DISAMBIGUATION],
        "categories": len(categories),
        "types": len(types),
        "names": sum(len(record.names) for record in records),
        "links": found.links,
    }
    notes = [*gathered.notes, *selection.notes()]
    for note in notes:
        progress.note(note)
    removed = dict(selection.removed.most_common())
    summary = Summary(
        gathered.site,
        recipe.sources,
        gathered.partial,
        counts,
        recipe.seeds,
        recipe.rules.name,
        removed,
        notes,
    )
    store.set_origin(gathered)
    store.finish(summary, types, profiles.properties)


def _moved(
    recipe: Recipe, found: Survey, numbers: Mapping[str, int], previous: Store | None
) -> dict[str, int]:
    """The concepts that former titles now stand for. On a live wiki, a page's id outlasts any move."""
    before = previous.origin(Gathered) if previous and recipe.wiki else None
    if not (previous and before and before.recipe.wiki == recipe.wiki):
        return {}
    by_id = {page.page_id: numbers[title] for title, page in found.pages.items() if title in numbers}
    return {
        page.title: by_id[page.page_id] for page in previous.pages() if page.page_id and page.page_id in by_id
    }


def _left_out(reasons: Mapping[str, str], found: Survey, ends: Mapping[str, Destination]) -> dict[str, str]:
    reasons = {page.title: "it is a list" for page in found.of_kind(PageKind.LIST)} | dict(reasons)
    return reasons | {
        title: f"it stands for {end.title!r}, and {reasons[end.title]}"
        for title, end in ends.items()
        if end.title in reasons
    }


def _record(
    number: int, title: str, key: str, profile: Profile, found: Survey, targets: Targets, naming: Naming
) -> ConceptRecord:
    page = found.pages.get(title)
    return ConceptRecord(
        number=number,
        key=key,
        id=title,
        title=title,
        description=(page and page.description) or profile.description,
        has_page=page is not None and page.kind is PageKind.ARTICLE,
        linking_pages=targets.linking_pages[title],
        names=naming.of(title, sorted(profile.names)),
        types=sorted(profile.types),
        identifiers={scheme: sorted(values) for scheme, values in sorted(profile.identifiers.items())},
        facts=sorted(profile.facts),
        categories=_visible(page.categories, found) if page else [],
        disambiguations=sorted(naming.disambiguations.get(title, ())),
    )


def _visible(categories: tuple[str, ...], found: Survey) -> list[str]:
    return [
        title for title in categories if title not in found.categories or not found.categories[title].hidden
    ]


def _category_graph(found: Survey, records: list[ConceptRecord]) -> dict[str, list[str]]:
    parents = {
        title: _visible(page.categories, found) for title, page in found.categories.items() if not page.hidden
    }
    mentioned = {
        title for titles in [*parents.values(), *(r.categories for r in records)] for title in titles
    }
    return {title: parents.get(title, []) for title in sorted(mentioned | parents.keys())}


def _ambiguous_titles(found: Survey, targets: Targets) -> dict[str, str]:
    """Each with its disambiguation page."""
    pages = set(filter(targets.is_disambiguation, found.pages.keys() | targets.sources.keys()))
    return {title: title for title in pages - targets.ends.keys()} | {
        title: end.title for title, end in targets.ends.items() if end.title in pages
    }


def _links(targets: Targets, numbers: Mapping[str, int], found: Survey) -> Iterator[tuple[int, int]]:
    """In order."""
    linked: dict[str, list[int]] = {title: [] for title in numbers if title in found.articles}
    for title, number in numbers.items():
        for source in targets.sources.get(title, ()):
            if source in linked:
                linked[source].append(number)
    return chain.from_iterable(zip(repeat(numbers[source]), ends) for source, ends in linked.items())


def _rival_names(
    targets: Targets, numbers: Mapping[str, int], naming: Naming, found: Survey
) -> Iterator[Name]:
    pages = found.pages.keys() - targets.redirects.keys()
    for title in sorted((targets.sources.keys() | pages) - numbers.keys()):
        if not targets.is_disambiguation(title):
            yield from naming.of(title)
