"""Finds the concepts that a spreadsheet's cell may name, and says when one is sure."""

from contextlib import suppress
from itertools import product
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from kb.concept import ConceptRecord, Name, NameSource
from kb.errors import InputError, NotFoundError
from kb.names import name_key
from kb.search.document import fact_term, is_established
from kb.search.query import MAX_QUERY_CHARACTERS
from web import searching
from web.problems import RequestError, blaming
from web.replies import Json
from web.service import generation, linker, service

_SURE_SHARE = 0.9
_MOST_VALUES = 20


class _Entity(msgspec.Struct):
    id: str
    name: str = ""


_Value = str | int | float | bool | _Entity


class _Constraint(msgspec.Struct):
    pid: str
    v: _Value | list[_Value]

    def values(self) -> list[str]:
        given = self.v if isinstance(self.v, list) else [self.v]
        texts = [
            text for one in given for text in ([one.id, one.name] if isinstance(one, _Entity) else [one])
        ]
        return [str(text).strip() for text in texts if str(text).strip()][:_MOST_VALUES]


class ReconciliationQuery(msgspec.Struct):
    query: str | int | float | None = None
    type: str | list[str] | None = None
    limit: Annotated[int, Meta(ge=0, le=100)] | None = None
    properties: Annotated[list[_Constraint], Meta(max_length=20)] = []
    type_strict: Literal["any", "should", "all"] = "any"


def matches(asked: ReconciliationQuery, field: str) -> list[Json]:
    """Scores run from 0 to 100: mostly the likeness of the names, and then the share of links and facts."""
    if asked.query is None and not asked.properties:
        raise RequestError("A query needs a query or properties.", field)
    text, store = " ".join(str("" if asked.query is None else asked.query).split()), linker().generation.store
    # One odd cell must not fail its whole batch, and no name is this long.
    if len(text) > MAX_QUERY_CHARACTERS:
        return []
    names = [name for name in ([asked.type] if isinstance(asked.type, str) else asked.type or []) if name]
    with blaming(f"{field}.type"):
        groups = [store.types.resolve([name]) for name in names]
    iris = frozenset().union(*groups)
    with blaming(f"{field}.properties"):
        facts = {_property(one.pid): values for one in asked.properties if (values := one.values())}

    def fits(record: ConceptRecord) -> bool:
        has = [not group.isdisjoint(store.types.with_ancestors(record.types)) for group in groups]
        return not has or (all(has) if asked.type_strict == "all" else any(has))

    likeness, identified = _likeness(text, iris, facts), _identified(text)
    likeness |= dict.fromkeys(identified, 1.0)
    records = {number: record for number in likeness if fits(record := store.concept(number))}
    shares = _shares(text, records, is_typed=bool(groups))
    key, results = name_key(text.lower()), []
    for number, record in records.items():
        is_named = any(name_key(one.text.lower()) == key for one in record.names if is_synonym(one))
        features = {
            "name": 1.0 if is_named or number in identified else min(0.95, likeness[number]),
            "link_share": 1.0 if number in identified else shares.get(number, 0.0),
            "properties": _agreement(record, facts),
        }
        results.append((features, record))
    results.sort(key=lambda result: (-_score(result[0]), result[1].number))
    sure = _is_sure([features for features, _ in results], bool(facts), text)
    return [
        {
            "id": record.id,
            "name": record.title,
            "description": record.description,
            "type": types_of(record),
            "score": _score(features),
            "match": sure and place == 0,
            "features": [{"id": name, "value": round(value, 3)} for name, value in features.items()],
        }
        for place, (features, record) in enumerate(results[: 5 if asked.limit is None else asked.limit])
    ]


def is_synonym(name: Name) -> bool:
    return is_established(name) and name.source not in (NameSource.BROADER, NameSource.ANCHOR)


def types_of(record: ConceptRecord) -> list[Json]:
    types = generation().store.types
    return [{"id": iri, "name": types.label(iri)} for iri in types.with_ancestors(record.types)]


def _score(features: dict[str, float]) -> float:
    return round(65 * features["name"] + 15 * features["link_share"] + 20 * features["properties"], 1)


def _is_sure(ranked: list[dict[str, float]], has_facts: bool, text: str) -> bool:
    """The name is exact, no fact disagrees, and either the links or the facts rule out the other senses."""
    if not ranked or ranked[0]["properties"] < 1:
        return False
    best, others = ranked[0], [one for one in ranked[1:] if one["properties"] == 1]
    if not text:
        return not others
    is_only_one = has_facts and all(other["name"] < 1 for other in others)
    return best["name"] == 1 and (is_only_one or best["link_share"] >= _SURE_SHARE)


def _likeness(text: str, iris: frozenset[str], facts: dict[str, list[str]]) -> dict[int, float]:
    found: dict[int, float] = {}
    for name, values in facts.items():
        for value in values:
            # A cell may hold a type or a category that is unknown here.
            with suppress(InputError):
                hits = searching.search(searching.SearchParameters(where=[f"{name}={value}"], limit=20)).hits
                if not text or len(hits) == 1:
                    found |= {generation().find(hit.concept.id): 0.0 for hit in hits}
    if text:
        found |= {generation().find(concept.id): 0.9 for concept, _ in linker().senses(text) if concept}
        with service().using_engine():
            found |= dict(generation().searcher.named_like([text], iris)[0])
    return found


def _identified(text: str) -> list[int]:
    """The concept whose code, QID or `scheme:identifier` the text is. A title is none: it may have rivals."""
    store = generation().store
    if not any(letter.isdigit() for letter in text) or " " in text or store.numbers_titled(text):
        return []
    with suppress(NotFoundError):
        # A cell such as "B19" or "2020" is often some scheme's code by chance.
        return [generation().find(text, bare_identifiers=False)]
    return []


def _shares(text: str, records: dict[int, ConceptRecord], is_typed: bool) -> dict[int, float]:
    """Each concept's share of the name's links. A type rules out the senses that lack it."""
    senses = [
        (generation().find(concept.id) if concept else None, links)
        for concept, links in linker().senses(text)
    ]
    # A sense counts for something even without links, so that it can be the only one, or a rival.
    weights = {number: links + 0.5 for number, links in senses if number in records or not is_typed}
    return {
        number: weight / sum(weights.values()) for number, weight in weights.items() if number is not None
    }


def _property(pid: str) -> str:
    own = {"type": "type", "category": "category"}
    if name := (own | generation().store.properties).get(pid.strip().lower()):
        return name
    raise InputError(
        f"There is no property {pid!r} to match by. Use an identifier, a fact, type or category."
    )


def _agreement(record: ConceptRecord, facts: dict[str, list[str]]) -> float:
    """The share of the given properties of which the concept has a given value."""
    pairs = [(scheme, value) for scheme, values in record.identifiers.items() for value in values]
    pairs += [(fact.property, value) for fact in record.facts for value in (fact.value, fact.value_id)]
    pairs += product(["category"], record.categories)
    pairs += product(["type"], [value for type_ in types_of(record) for value in type_.values()])
    has = {fact_term(*pair) for pair in pairs}
    agreeing = sum(any(fact_term(name, value) in has for value in values) for name, values in facts.items())
    return agreeing / len(facts) if facts else 1.0
