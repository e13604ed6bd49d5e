"""The index document of a concept, the same for both engines."""

from collections.abc import Iterator

from kb.concept import ConceptRecord, Name, NameSource
from kb.names import folded_words, name_key, trigrams
from kb.store.reader import Store

NUMBER = "number"
TEXT_WEIGHTS = {"title": 2.0, "names": 2.0, "description": 2.0, "body": 1.0}
TYPES, CATEGORIES = FACET_FIELDS = ("types", "categories")
FACTS = "facts"
"""`property=value` terms."""
EXACT = "exact"
"""`tier:name` terms: each whole name, under how surely it means this concept."""
NAME_WORDS = "name_words"
NAME_TRIGRAMS = "name_trigrams"
POPULARITY = "popularity"
"""The levels 1 to n, where n grows with the logarithm of the pages that link to the concept."""
KEYWORD_FIELDS = (*FACET_FIELDS, FACTS, EXACT, NAME_WORDS, NAME_TRIGRAMS, POPULARITY)

POPULARITY_LEVELS = 6
_LONGEST_TERM = 500  # characters; the engines refuse terms past about 32,000 bytes

IndexDocument = dict[str, int | list[str]]


def index_documents(store: Store) -> Iterator[IndexDocument]:
    for record in store.concepts():
        names = [name for name in record.names if is_established(name)]
        texts = [name.text for name in names]
        spellings = {" ".join(folded_words(text)): text for text in texts}
        levels = min(POPULARITY_LEVELS, (record.linking_pages.bit_length() + 1) // 2)
        yield {
            NUMBER: record.number,
            "title": [record.title],
            # The folded spelling lets "gamma" find the Greek letter.
            "names": [
                *spellings.values(),
                *(folded for folded, text in spellings.items() if not text.isascii()),
            ],
            "description": [record.description],
            "body": [store.text_of(record)],
            TYPES: store.types.with_ancestors(record.types),
            CATEGORIES: record.categories,
            FACTS: _fact_terms(record),
            EXACT: sorted({term for name in names for term in _exact_terms_of(name)}),
            NAME_WORDS: sorted({word[:_LONGEST_TERM] for folded in spellings for word in folded.split()}),
            NAME_TRIGRAMS: sorted(set().union(*map(trigrams, spellings.values()))),
            POPULARITY: [str(level) for level in range(1, levels + 1)],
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


def _exact_terms_of(name: Name) -> Iterator[str]:
    forms = name_forms(name.text)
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
