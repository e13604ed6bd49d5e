"""The concepts that stand near one in the graph of links."""

import math
import re
from collections import Counter

import msgspec

from kb.concept import PARENT, Concept, Fact
from kb.generation import Generation
from kb.identifiers import WIKIDATA

_PAGES_READ = 40
_CANDIDATES = 80
_LINK_BONUS = 0.08
# As if each concept had this many more linking pages, so that two chance meetings do not rank first.
_DOUBT = 5


class Neighbour(msgspec.Struct, frozen=True):
    concept: Concept
    description: str
    score: float
    linking_pages: int


class Neighbourhood(msgspec.Struct, frozen=True):
    """The first node is the concept itself. A link is the places of its source and its target."""

    nodes: list[Neighbour]
    links: list[tuple[int, int]]


def related(generation: Generation, number: int, limit: int) -> dict[int, float]:
    """Best first, from 0 to 1: the cosine of the pages that link to each, raised by a link between them."""
    store = generation.store
    record = store.concept(number)
    sources, targets = store.numbers_linking_to(number), store.numbers_linked_from(number)
    # An even sample of the linking pages keeps a much linked concept as quick as any other.
    sample = sources[:: math.ceil(len(sources) / _PAGES_READ) or 1]
    shared = dict(store.most_linked_by(sample, _CANDIDATES))
    direct = Counter([*sources, *targets])
    for fact in record.facts[:_CANDIDATES]:
        if (other := _number_of_value(generation, fact)) is not None:
            direct[other] += 2
    scores = {}
    for other in {*shared, *dict(direct.most_common(_CANDIDATES))} - {number}:
        pages = store.concept(other).linking_pages
        together = min(pages, max(0, shared.get(other, 0) - 0.5) * len(sources) / max(1, len(sample)))
        cosine = together / math.sqrt((len(sources) + _DOUBT) * (pages + _DOUBT))
        scores[other] = round(min(1.0, cosine + _LINK_BONUS * direct[other]), 3)
    return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0]))[:limit])


def neighbourhood_of(generation: Generation, number: int, limit: int) -> Neighbourhood:
    scores = {number: 1.0} | related(generation, number, limit)
    places = {one: place for place, one in enumerate(scores)}
    records = map(generation.store.concept, scores)
    return Neighbourhood(
        [
            Neighbour(generation.concept(r.number), r.description, scores[r.number], r.linking_pages)
            for r in records
        ],
        [(places[source], places[target]) for source, target in generation.store.links_among(list(scores))],
    )


def concept_of_fact(generation: Generation, fact: Fact) -> Concept | None:
    """The concept that is a fact's value, if one is."""
    number = _number_of_value(generation, fact)
    return None if number is None else generation.concept(number)


def _number_of_value(generation: Generation, fact: Fact) -> int | None:
    store = generation.store
    if fact.property == PARENT:
        return store.number_of_id(fact.value_id)
    if re.fullmatch(r"Q\d+", fact.value_id):
        return min(store.numbers_identified(fact.value_id, WIKIDATA), default=None)
    return store.number_of_id(fact.value)
