"""The index document of a concept, the same for both engines."""

from collections.abc import Iterator
from typing import NamedTuple

from kb.concept import ConceptRecord, Name, NameSource
from kb.names import folded_words, name_key, trigrams
from kb.store.reader import Store

NUMBER = "number"
TEXT_WEIGHTS = {"title": 2.0, "names": 2.0, "description": 2.0, "body": 2.0}
TYPES, CATEGORIES = FACET_FIELDS = ("types", "categories")
FACTS = "facts"
"""`property=value` terms."""
EXACT = "exact"
"""`tier:name` terms: each whole name, under how surely it means this concept."""
NAME_WORDS = "name_words"
NAME_TRIGRAMS = "name_trigrams"
POPULARITY = "popularity"
"""A level that grows with the logarithm of the pages that link to the concept."""
KEYWORD_FIELDS = (*FACET_FIELDS, FACTS, EXACT, NAME_WORDS, NAME_TRIGRAMS, POPULARITY)

POPULARITY_LEVELS = 12
_LONGEST_TERM = 500  # characters; the engines refuse terms past about 32,000 bytes

IndexDocument = dict[str, int | list[str]]


class Layout(NamedTuple):
    """The fields of an index, beside `NUMBER`."""

    text: tuple[str, ...]
    keywords: tuple[str, ...]
    facets: tuple[str, ...]
    """Some of the keyword fields."""
    changes: bool = False
    """Whether documents are added and removed after it is loaded."""


CONCEPT_LAYOUT = Layout(tuple(TEXT_WEIGHTS), KEYWORD_FIELDS, FACET_FIELDS)


def index_documents(store: Store) -> Iterator[IndexDocument]:
    for record in store.concepts():
        names = [name for name in record.names if is_established(name)]
        forms = [name_forms(name.text) for name in names]
        spellings = {form["folded"]: form["typed"] for form in forms}
        # The folded spelling lets "gamma" find the Greek letter.
        respelt = [folded for folded, text in spellings.items() if not text.isascii()]
        paraphrases = [
            name.text
            for name in record.names
            if name.source is NameSource.ANCHOR and not is_established(name)
        ]
        yield {
            NUMBER: record.number,
            "title": [record.title],
            "names": [*spellings.values(), *respelt],
            "description": [*filter(None, [record.description]), *paraphrases],
            "body": [*filter(None, [store.text_of(record)])],
            TYPES: store.types.with_ancestors(record.types),
            CATEGORIES: record.categories,
            FACTS: _fact_terms(record),
            EXACT: list({term for pair in zip(names, forms, strict=True) for term in _exact_terms_of(*pair)}),
            NAME_WORDS: list({word[:_LONGEST_TERM] for folded in spellings for word in folded.split()}),
            NAME_TRIGRAMS: list(set().union(*map(trigrams, spellings.values()))),
            POPULARITY: [str(min(POPULARITY_LEVELS, record.linking_pages.bit_length()))],
        }


def is_established(name: Name) -> bool:
    """Whether the name stands for the concept apart from one editor's sentence or a list of senses."""
    if name.source is NameSource.ANCHOR:
        return name.links > 1
    return name.source is not NameSource.DISAMBIGUATION or name.links > 0


def fact_term(property_: str, value: str) -> str:
    return f"{property_}={' '.join(value.replace('_', ' ').split())}".lower()[:_LONGEST_TERM]


def exact_term(tier: str, text: str) -> str:
    return f"{tier}:{text}"[:_LONGEST_TERM]


def name_forms(text: str) -> dict[str, str]:
    """A name at three levels of strictness."""
    return {"typed": text, "folded": " ".join(folded_words(text)), "key": name_key(text.lower())}


def _exact_terms_of(name: Name, forms: dict[str, str]) -> Iterator[str]:
    if name.source is NameSource.TITLE:
        yield exact_term("own-folded", forms["folded"])
    if name.source in (NameSource.TITLE, NameSource.REDIRECT):
        yield from (exact_term(f"title-{level}", form) for level, form in forms.items())
    elif name.source is not NameSource.ANCHOR:
        yield exact_term("name-key", forms["key"])
    yield exact_term("any-key", forms["key"])
    if name.source is not NameSource.ANCHOR:
        yield exact_term("name-folded", forms["folded"])


def _fact_terms(record: ConceptRecord) -> list[str]:
    pairs = [(scheme, value) for scheme, values in record.identifiers.items() for value in values]
    pairs += [
        (fact.property, value) for fact in record.facts for value in (fact.value, fact.value_id) if value
    ]
    pairs += [("disambiguation", title) for title in record.disambiguations]
    return sorted({fact_term(*pair) for pair in pairs})
