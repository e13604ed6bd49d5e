"""Examples for the pages, drawn from the knowledge base that is served."""

from functools import lru_cache
from typing import NamedTuple

from kb.browsing import Branch
from kb.concept import Concept, ConceptRecord
from kb.generation import Generation
from kb.names import without_qualifier
from web import searching
from web.pages.excerpts import lead_of
from web.service import catalogue, generation, linker, record_of

_CONCEPTS_TRIED = 400
_RELATED_PAGES, _OPENING_CHARACTERS = 4, 600


class Examples(NamedTuple):
    concepts: list[Concept]
    text: str
    """To link."""
    typed_search: tuple[str, Branch] | None
    fact: str | None
    ambiguous: tuple[str, list[Concept]] | None


@lru_cache(maxsize=1)
def examples(of: Generation) -> Examples:
    types = catalogue().largest_types()[:6]
    by_type = [_most_linked([type_.id]) for type_ in types] or [_most_linked([])]
    # A concept with a page of its own makes the better first impression.
    by_type = [sorted(records, key=lambda record: not record.description) for records in by_type]
    shown = {r.number: r for place in range(6) for records in by_type for r in records[place : place + 1]}
    records = list(shown.values())[:6]
    if not records:
        return Examples([], "", None, None, None)
    facts = [f"{fact.property}={fact.value}" for record in records for fact in record.facts]
    facts += [f"{scheme}={values[0]}" for record in records for scheme, values in record.identifiers.items()]
    words = without_qualifier(by_type[0][1 % len(by_type[0])].title).lower()
    return Examples(
        [of.concept(record.number) for record in records],
        _sample(of, records),
        (words, types[0]) if types else None,
        next(iter(facts), None),
        _ambiguous(of),
    )


def example_text() -> str:
    return examples(generation()).text


def related_texts() -> str:
    """The openings of pages around the most linked concept, which have entities in common."""
    store = generation().store
    numbers = store.numbers_linking_to(0)[:_RELATED_PAGES]
    records = map(store.concept, numbers or range(min(_RELATED_PAGES, store.concept_count())))
    openings = (store.text_of(one).partition("\n")[0] or one.description or one.title for one in records)
    return "\n\n".join(text[: text.find(". ", _OPENING_CHARACTERS) + 1 or None] for text in openings)


def _most_linked(types: list[str]) -> list[ConceptRecord]:
    hits = searching.search(searching.SearchParameters(type=types, limit=20)).hits
    return [record_of(hit.concept) for hit in hits]


def _sample(of: Generation, records: list[ConceptRecord]) -> str:
    """The opening of a page, by choice one without a pronunciation."""
    record = min(records, key=lambda one: (not one.description, not one.description.isascii()))
    opening = f"{record.description} {lead_of(of.store, record)}".strip()
    return opening or ", ".join(one.title for one in records)


def _ambiguous(of: Generation) -> tuple[str, list[Concept]] | None:
    """The name whose second sense is linked most, by choice one whose senses are told apart by qualifiers."""
    best, most = None, (False, 0)
    for number in range(min(_CONCEPTS_TRIED, of.store.concept_count())):
        name = without_qualifier(of.concept(number).title)
        senses = [(concept, links) for concept, links in linker().senses(name) if concept]
        is_qualified = all(without_qualifier(concept.title) != concept.title for concept, _ in senses[:2])
        if len(senses) > 1 and (is_qualified, senses[1][1]) > most:
            best, most = (name, [concept for concept, _ in senses[:3]]), (is_qualified, senses[1][1])
    return best
