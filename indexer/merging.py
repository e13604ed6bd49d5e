"""Stands in for the redirects that a partial export lacks.

Without its redirect, "Flu" looks like a concept beside "Influenza", whose lead names it in bold.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from indexer.facts.profiles import Profiles
from indexer.redirects import Destination
from indexer.survey import Survey
from kb.names import name_key, without_qualifier
from kb.page import PageKind

_SHORTEST_BOLD_NAME = 3


def merge_pageless(
    survey: Survey, redirects: Mapping[str, Destination | None], links_to: Counter[str], profiles: Profiles
) -> dict[str, str]:
    """For each link target without a page that is plainly another title, that title.

    `links_to` counts the links to each such target.
    """
    titled: defaultdict[str, set[str]] = defaultdict(set)
    bold: defaultdict[str, set[str]] = defaultdict(set)
    for page in survey.pages.values():
        end = redirects.get(page.title, Destination(page.title))
        if end and not end.broader:
            titled[name_key(page.title)].add(end.title)
        if page.kind is PageKind.ARTICLE:
            for name in page.bold_names:
                bold[name_key(name)].add(page.title)
    ambiguous = {name_key(without_qualifier(page.title)) for page in survey.of_kind(PageKind.DISAMBIGUATION)}
    # "Cell (biology)" has its qualifier because "Cell" is something else.
    ambiguous |= {name_key(short) for title in survey.pages if (short := without_qualifier(title)) != title}

    def homes(key: str) -> Iterator[str]:
        if len(titled.get(key, ())) == 1:
            yield from titled[key]
        elif len(bold.get(key, ())) == 1 and key not in ambiguous and len(key) >= _SHORTEST_BOLD_NAME:
            yield from bold[key]

    spellings = defaultdict(list)
    for title in sorted(links_to, key=lambda title: (not profiles.of(title), -links_to[title], title)):
        spellings[name_key(title)].append(title)
    merged = {}
    for key, titles in spellings.items():
        # Failing a page, the best-known spelling takes the others: "Antibiotic" takes "Antibiotics".
        home = next((home for home in homes(key) if _agree(titles[0], home, profiles)), titles[0])
        merged |= {title: home for title in titles if title != home and _agree(title, home, profiles)}
    # A home that a redirect named may have no page either, and be merged in its turn.
    return {title: home for title, home in merged.items() if home not in merged}


def _agree(title: str, home: str, profiles: Profiles) -> bool:
    return not profiles.of(title).contradicts(profiles.of(home))
