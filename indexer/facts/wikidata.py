"""What is asked of Wikidata, be it a SPARQL endpoint or a JSON dump."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol
from urllib.parse import urlsplit

from indexer.facts import vocabulary
from indexer.facts.vocabulary import WDT
from kb.identifiers import SCHEME_OF_WIKIDATA_PROPERTY, WIKIDATA_ENTITY
from kb.site import Site
from kb.store.records import Triple

QID = re.compile(r"[PQ][0-9]+")
IDENTIFYING = tuple(SCHEME_OF_WIKIDATA_PROPERTY)
PARENTS = ("P279", "P171")
"""Subclass of, and parent taxon."""
RELATIONS = ("P2175", "P2176", "P780", "P828", "P267")
"""Condition treated, drug used, symptom, cause and ATC code."""
PROPERTIES = ("P31", "P2868", *PARENTS, *IDENTIFYING, *RELATIONS)
"""With instance of, and subject has role."""


class Sitelink(NamedTuple):
    item: str
    is_identified: bool
    """Whether the item has a biomedical identifier."""


class Statement(NamedTuple):
    predicate: str
    value: str
    language: str | None
    """None for an IRI, and empty for a literal in no language."""


class Wikidata(Protocol):
    name: str

    def sitelinks(self, titles: Sequence[str]) -> Iterator[dict[str, Sitelink | None]]: ...

    def items(self, qids: Sequence[str]) -> Iterator[dict[str, list[Triple]]]:
        """Their names, descriptions and `PROPERTIES`."""

    def classes(self, qids: Sequence[str]) -> Iterator[dict[str, list[Triple]]]:
        """The labels and `PARENTS` of these and of all their ancestors."""


def edition(site: Site) -> str:
    """The subdomain of the Wikipedia whose titles this wiki has. A mirror goes by its language."""
    host = urlsplit(site.article_path).hostname or ""
    return host.partition(".")[0] if host.endswith(".wikipedia.org") else site.language


def label_languages(site: Site) -> list[str]:
    """The most wanted first. Many names exist only under `mul`; a type may make do with English."""
    return list(dict.fromkeys([site.language, site.language.partition("-")[0], "mul", "en"]))


def as_triples(qid: str, statements: Iterable[Statement], site: Site, is_class: bool) -> list[Triple]:
    """The best label is the label, and the others in the wiki's language or in `mul` are aliases."""
    subject = WIKIDATA_ENTITY + qid
    ranked = label_languages(site)
    own = {"", "mul", site.language, site.language.partition("-")[0]}
    triples, labels = set(), []
    for predicate, value, language in statements:
        value = " ".join(value.split())
        if language is None:
            # An unknown value comes as a blank node, or as an IRI that is no entity's.
            if QID.fullmatch(value.removeprefix(WIKIDATA_ENTITY)):
                triples.add(Triple(subject, predicate, value, False))
        elif predicate == vocabulary.LABEL:
            if language in ranked and (is_class or language in own):
                labels.append((ranked.index(language), value))
        elif language in own and value:
            triples.add(Triple(subject, predicate, value, True))
    for place, (_, label) in enumerate(sorted(labels)[: 1 if is_class else None]):
        triples.add(Triple(subject, vocabulary.ALIAS if place else vocabulary.LABEL, label, True))
    return sorted(triples)


def entities_in(triples: Iterable[Triple]) -> set[str]:
    """The QIDs that triples point to, and the relations among their properties, which need labels too."""
    found = set()
    for triple in triples:
        if not triple.is_literal:
            found.add(triple.object.removeprefix(WIKIDATA_ENTITY))
        if (property_ := triple.predicate.removeprefix(WDT)) in RELATIONS:
            found.add(property_)
    return found
