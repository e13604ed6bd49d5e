"""A generation as SKOS."""

import re
from collections.abc import Iterable, Iterator
from typing import IO
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from kb.concept import PARENT, TERM_KEY, ConceptRecord, Fact, NameSource
from kb.errors import InputError
from kb.generation import Generation
from kb.identifiers import SCHEME_OF_WIKIDATA_PROPERTY, WIKIDATA, WIKIDATA_ENTITY
from kb.search.document import is_established
from kb.sharing import DEFAULT_BASE
from kb.sharing.attribution import licence_of

_PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dct": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "dbo": "http://dbpedia.org/ontology/",
    "wd": WIKIDATA_ENTITY,
    "wdt": "http://www.wikidata.org/prop/direct/",
}
_PROPERTY_OF_SCHEME = {scheme: f"wdt:{name}" for name, scheme in SCHEME_OF_WIKIDATA_PROPERTY.items()}
_SYNONYMS = (NameSource.REDIRECT, NameSource.BOLD, NameSource.ALIAS)
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(?=-|$)")

_Value = NamedNode | Literal
_Statements = Iterator[tuple[str | NamedNode, _Value]]


def write_rdf(generation: Generation, stream: IO[bytes], base: str, as_turtle: bool) -> None:
    """`base` begins the IRI of everything that has none of its own."""
    if not (_absolute(base) and _absolute(base + "concept/a") and base.endswith(("/", "#", ":"))):
        raise InputError(f"{base!r} is no base for IRIs. Write it like https://example.org/kb/")
    syntax = RdfFormat.TURTLE if as_turtle else RdfFormat.N_TRIPLES
    serialize(_triples(_Description(generation, base).of_all()), stream, syntax, prefixes=_prefixes(base))


def concept_turtle(generation: Generation, number: int) -> bytes:
    """What an export says of one concept."""
    subject = _Description(generation, DEFAULT_BASE).of_one(generation.store.concept(number))
    return serialize(_triples([subject]), format=RdfFormat.TURTLE, prefixes=_prefixes(DEFAULT_BASE)) or b""


def _prefixes(base: str) -> dict[str, str]:
    return _PREFIXES | {kind: f"{base}{kind}/" for kind in ("concept", "term", "category", "property")}


def _triples(subjects: Iterable[tuple[NamedNode, _Statements]]) -> Iterator[Triple]:
    for subject, statements in subjects:
        for predicate, value in dict.fromkeys(statements):
            yield Triple(subject, _NAMES[predicate] if isinstance(predicate, str) else predicate, value)


def _absolute(iri: str) -> NamedNode | None:
    try:
        return NamedNode(iri)
    except ValueError:
        return None


class _Names(dict[str, NamedNode]):
    def __missing__(self, name: str) -> NamedNode:
        prefix, _, local = name.partition(":")
        self[name] = NamedNode(_PREFIXES[prefix] + local)
        return self[name]


_NAMES = _Names()


class _Description:
    def __init__(self, generation: Generation, base: str) -> None:
        self._generation = generation
        self._store = generation.store
        self._base = base
        # A wiki's language code need not be a language tag: "simple" is none.
        tag = _LANGUAGE_TAG.match(generation.site.language)
        self._language = tag[0] if tag else None
        self._concepts: dict[str, NamedNode | None] = {}
        self._scheme = NamedNode(base + "concepts")
        self._properties: dict[str, NamedNode] = {}

    def of_one(self, record: ConceptRecord) -> tuple[NamedNode, _Statements]:
        return self._concept(record), self._of_concept(record)

    def of_all(self) -> Iterator[tuple[NamedNode, _Statements]]:
        store = self._store
        yield self._scheme, self._of_scheme()
        yield from map(self.of_one, store.concepts())
        for type_ in store.types:
            yield self._type(type_.iri), self._of_type(type_.label, type_.parents)
        if categories := store.categories():
            yield NamedNode(self._base + "categories"), iter([("rdf:type", _NAMES["skos:ConceptScheme"])])
        for title in categories:
            yield self._minted("category", title), self._of_category(title)
        for name, node in self._properties.items():
            yield node, iter([("rdfs:label", self._text(name))])

    def _of_scheme(self) -> _Statements:
        site = self._generation.site
        yield "rdf:type", _NAMES["skos:ConceptScheme"]
        yield "dct:identifier", Literal(self._generation.entry.name)
        for source in filter(None, [site.name, *self._generation.entry.vocabularies]):
            yield "dct:source", Literal(source)
        # The wiki's licence does not cover an imported vocabulary.
        if (licence := licence_of(site)) and not self._generation.entry.vocabularies:
            yield "dct:license", NamedNode(licence)
        elif licence:
            yield "dct:rights", Literal(f"What comes from {site.name} is under {licence}")

    def _of_concept(self, record: ConceptRecord) -> _Statements:
        yield "rdf:type", _NAMES["skos:Concept"]
        yield from (("rdf:type", self._type(iri)) for iri in record.types)
        yield "skos:inScheme", self._scheme
        yield "skos:notation", Literal(record.id)
        yield "skos:prefLabel", self._text(record.title)
        for name in record.names:
            if name.text != record.title and is_established(name):
                yield (
                    "skos:altLabel" if name.source in _SYNONYMS else "skos:hiddenLabel",
                    self._text(name.text),
                )
        if record.description:
            yield "skos:definition", self._text(record.description)
        if record.in_wiki and (page := _absolute(self._generation.site.url(record.id) or "")):
            yield "foaf:isPrimaryTopicOf", page
        if "://" in record.id and (own := _absolute(record.id)):
            yield "skos:exactMatch", own
        for scheme, values in record.identifiers.items():
            for value in values:
                yield from self._of_identifier(scheme, value)
        for fact in record.facts:
            yield from self._of_fact(fact)
        yield from (("dct:subject", self._minted("category", title)) for title in record.categories)
        for target in self._store.ids_linked_from(record.number) if record.has_page else ():
            if linked := self._concept_called(target):
                yield "dbo:wikiPageWikiLink", linked

    def _of_identifier(self, scheme: str, value: str) -> _Statements:
        yield (
            "dct:identifier",
            Literal(value if value.lower().startswith(f"{scheme}:") else f"{scheme}:{value}"),
        )
        if scheme in _PROPERTY_OF_SCHEME:
            yield _PROPERTY_OF_SCHEME[scheme], Literal(value)
        elif scheme == WIKIDATA:
            yield "skos:exactMatch", NamedNode(WIKIDATA_ENTITY + quote(value))

    def _of_fact(self, fact: Fact) -> _Statements:
        if fact.property == PARENT and (parent := self._concept_called(fact.value_id)):
            yield "skos:broader", parent
            return
        predicate = self._properties.setdefault(fact.property, self._minted("property", fact.property))
        yield predicate, self._text(fact.value)
        if fact.value_id:
            is_item = re.fullmatch(r"Q\d+", fact.value_id)
            if node := _absolute(WIKIDATA_ENTITY + fact.value_id if is_item else fact.value_id):
                yield predicate, node

    def _of_type(self, label: str, parents: list[str]) -> _Statements:
        yield "rdf:type", _NAMES["rdfs:Class"]
        yield "rdfs:label", self._text(label)
        yield from (("rdfs:subClassOf", self._type(parent)) for parent in parents)

    def _of_category(self, title: str) -> _Statements:
        yield "rdf:type", _NAMES["skos:Concept"]
        yield "skos:inScheme", NamedNode(self._base + "categories")
        yield "skos:prefLabel", self._text(title)
        for child in self._store.subcategories(title):
            yield "skos:narrower", self._minted("category", child)

    def _concept_called(self, id_: str) -> NamedNode | None:
        if id_ not in self._concepts:
            number = self._store.number_of_id(id_)
            self._concepts[id_] = None if number is None else self._concept(self._store.concept(number))
        return self._concepts[id_]

    def _concept(self, record: ConceptRecord) -> NamedNode:
        """By its stable key, a concept keeps its IRI when its page moves."""
        return self._minted("concept" if record.in_wiki else "term", record.key.removeprefix(TERM_KEY))

    def _type(self, iri: str) -> NamedNode:
        return (iri.startswith(("http", "urn:")) and _absolute(iri)) or self._minted("type", iri)

    def _minted(self, kind: str, name: str) -> NamedNode:
        # Spaces become underscores, as in a page's URL, so an underscore itself must be told from them.
        local = quote(name, safe=" :(),").replace("_", "%5F").replace(" ", "_")
        return NamedNode(f"{self._base}{kind}/{local}")

    def _text(self, text: str) -> Literal:
        return Literal(text, language=self._language)
