"""Derives the concepts from the pages and triples in a store. It needs no source and no network."""

from collections import Counter
from collections.abc import Iterator, Mapping

from indexer.facts.profiles import Profile, Profiles
from indexer.naming import Naming
from indexer.survey import Survey, survey
from indexer.targets import Targets
from kb.concept import ConceptRecord, Name
from kb.errors import InputError
from kb.keys import assign_keys
from kb.page import PageKind
from kb.site import Site
from kb.store.reader import Store
from kb.store.records import Summary
from kb.store.writer import StoreWriter


def assemble(
    store: StoreWriter, site: Site, sources: list[str], partial: bool, previous: Store | None
) -> None:
    """Adds the concepts and all that refers to them, and finishes the store."""
    found = survey(store.pages())
    if not found.of_kind(PageKind.ARTICLE):
        raise InputError(f"There are no articles in {', '.join(sources)}. Use a pages-articles dump.")
    profiles = Profiles(store)
    targets = Targets(found, profiles)
    naming = Naming(found, targets)

    ids = targets.concept_ids()
    numbers = {title: number for number, title in enumerate(ids)}
    ends = {
        title: end for title in [*targets.redirects, *targets.merged] if (end := targets.destination(title))
    }
    numbers_by_title = numbers | {
        title: numbers[end.title] for title, end in ends.items() if end.title in numbers
    }
    synonyms = {
        title: numbers_by_title[title]
        for title in numbers_by_title
        if title in numbers or not ends[title].broader
    }
    keys = assign_keys(ids, synonyms, previous)

    known = [profiles.of(title) for title in ids]
    for title, number in synonyms.items():
        if title not in numbers and not (other := profiles.of(title)).contradicts(known[number]):
            known[number].absorb(other)
    records = [
        _record(number, title, keys[title], known[number], found, targets, naming)
        for number, title in enumerate(ids)
    ]
    store.add_concepts(records)
    store.add_titles(numbers_by_title)
    store.add_aliases(keys)
    store.add_links(_links(targets, numbers, found))
    store.add_rival_names(_rival_names(targets, numbers, naming, found))
    store.add_ambiguous_titles(
        {
            title: end.title
            for title in [*found.pages, *targets.sources, *targets.merged]
            if (end := targets.destination(title)) and targets.is_disambiguation(end.title)
        }
    )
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
    store.finish(Summary(site, sources, partial, counts), types, profiles.properties)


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
        linking_pages=targets.linking_pages(title),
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


def _links(targets: Targets, numbers: Mapping[str, int], found: Survey) -> list[tuple[int, int]]:
    return sorted(
        (numbers[source], number)
        for title, number in numbers.items()
        for source in targets.sources.get(title, ())
        if found.pages[source].kind is PageKind.ARTICLE
    )


def _rival_names(
    targets: Targets, numbers: Mapping[str, int], naming: Naming, found: Survey
) -> Iterator[Name]:
    lists = {page.title for page in found.of_kind(PageKind.LIST)}
    for title in sorted((targets.sources.keys() | lists) - numbers.keys()):
        if not targets.is_disambiguation(title):
            yield from naming.of(title)
