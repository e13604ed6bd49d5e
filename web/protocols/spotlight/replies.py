"""Spotlight's replies, in each media type that it offers."""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import quote

import msgspec
from flask import Response, render_template
from lxml import etree

from kb.concept import Concept, ConceptRecord
from linker.document import Candidate, LinkedDocument, Mention
from linker.writers.nif import nif_turtle
from web.protocols.spotlight.requests import Asked
from web.replies import JSON, TURTLE, Json, json_reply, negotiated
from web.service import external_url, generation, record_of

_XML = ["text/xml", "application/xml"]
_HTML = ["text/html", "application/xhtml+xml"]
_RDF_SYNTAXES = {
    TURTLE: "turtle",
    "application/x-turtle": "turtle",
    "text/plain": "nt",
    "application/n-triples": "nt",
    "application/rdf+xml": "xml",
    "application/ld+json": "json-ld",
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@lru_cache(maxsize=1 << 14)
def class_name(label: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", label))


def support(record: ConceptRecord) -> int:
    """At least 1, so that the default filter keeps a concept that no page links to."""
    return max(1, record.linking_pages)


def _shared(concept: Concept) -> Json:
    record, types = record_of(concept), generation().store.types
    names = (f"DBpedia:{class_name(label)}" for label in types.labels(types.with_ancestors(record.types)))
    return {"@support": str(support(record)), "@types": ",".join(names)}


def _bare_uri(concept: Concept) -> str:
    return re.sub(r'[\x00-\x1f"%<>?#\[\\\]^`{|}]', lambda sign: quote(sign[0]), concept.id.replace(" ", "_"))


def _uri(asked: Asked, concept: Concept) -> str:
    """DBpedia names a thing after its Wikipedia page, so only such a concept has an address there."""
    if asked.uris == "dbpedia" and (
        wiki := re.match(r"https?://([\w-]+)\.wikipedia\.org/", concept.url or "")
    ):
        return f"http://{'' if wiki[1] == 'en' else wiki[1] + '.'}dbpedia.org/resource/{_bare_uri(concept)}"
    return concept.url or external_url("concept.page", id=concept.id)


def _second_rank(mention: Mention) -> str:
    return str(
        round(mention.candidates[0].score / mention.score, 4) if mention.candidates and mention.score else 0.0
    )


def annotated(asked: Asked, linked: LinkedDocument) -> Response:
    media = negotiated([JSON, *_HTML, *_XML, *_RDF_SYNTAXES])
    if media in _HTML or media in _RDF_SYNTAXES:
        replace = msgspec.structs.replace
        mentions = [
            replace(one, concept=replace(one.concept, url=_uri(asked, one.concept)))
            for one in linked.mentions
            if one.concept
        ]
        linked = replace(linked, mentions=mentions)
        return (
            Response(render_template("spotlight.html", linked=linked))
            if media in _HTML
            else _nif(linked, media)
        )
    offset = asked.offset_of(linked)
    resources = [
        {
            "@URI": _uri(asked, mention.concept),
            **_shared(mention.concept),
            "@surfaceForm": mention.text,
            "@offset": offset(mention),
            "@similarityScore": str(mention.score),
            "@percentageOfSecondRank": _second_rank(mention),
        }
        for mention in linked.mentions
        if mention.concept
    ]
    echoed = {
        "@text": linked.text,
        "@confidence": str(asked.confidence),
        "@support": str(asked.support),
        "@types": asked.types,
        "@sparql": "",
        "@policy": "blacklist" if asked.policy == "blacklist" else "whitelist",
    }
    if media == JSON:
        return json_reply(echoed | ({"Resources": resources} if resources else {}))
    return _xml("Annotation", echoed | ({"Resources": {"Resource": resources}} if resources else {}), media)


def candidates(asked: Asked, linked: LinkedDocument) -> Response:
    forms = _surface_forms(asked, linked)
    for form, mention in zip(forms, linked.mentions, strict=True):
        resources = list(_candidate_resources(mention))
        # spaCy's client breaks on a list, so the runners-up come only on request.
        form["resource"] = resources if asked.alternatives and len(resources) > 1 else resources[0]
    return _annotation(linked, forms, negotiated([JSON, *_XML]))


def spots(asked: Asked, linked: LinkedDocument) -> Response:
    media = negotiated([JSON, *_XML, *_RDF_SYNTAXES])
    if media in _RDF_SYNTAXES:
        unlinked = [msgspec.structs.replace(mention, concept=None) for mention in linked.mentions]
        return _nif(msgspec.structs.replace(linked, mentions=unlinked), media)
    return _annotation(linked, _surface_forms(asked, linked), media)


def _surface_forms(asked: Asked, linked: LinkedDocument) -> list[Json]:
    offset = asked.offset_of(linked)
    return [{"@name": mention.text, "@offset": offset(mention)} for mention in linked.mentions]


def _candidate_resources(mention: Mention) -> Iterator[Json]:
    assert mention.concept
    links = max(1, generation().store.summary.counts.get("links", 0))
    for one in [Candidate(mention.concept, mention.score), *(mention.candidates or ())]:
        shared = _shared(one.concept)
        yield {
            "@label": one.concept.title,
            "@uri": _bare_uri(one.concept),
            "@contextualScore": str(one.score),
            "@percentageOfSecondRank": _second_rank(mention) if one.concept is mention.concept else "0.0",
            "@priorScore": f"{int(shared['@support']) / links:.9f}",
            "@finalScore": str(one.score),
            **shared,
        }


def _annotation(linked: LinkedDocument, forms: list[Json], media: str) -> Response:
    annotation = {"@text": linked.text} | ({"surfaceForm": forms} if forms else {})
    return json_reply({"annotation": annotation}) if media == JSON else _xml("annotation", annotation, media)


def _xml(tag: str, content: Json, media: str) -> Response:
    return Response(
        etree.tostring(_element(tag, content), xml_declaration=True, encoding="utf-8"), mimetype=media
    )


def _element(tag: str, content: Json) -> etree._Element:
    element = etree.Element(tag)
    for name, value in content.items():
        if name.startswith("@"):
            element.set(name[1:], _NOT_IN_XML.sub(" ", value))
        else:
            element.extend(_element(name, one) for one in (value if isinstance(value, list) else [value]))
    return element


def _nif(linked: LinkedDocument, media: str) -> Response:
    text = nif_turtle([linked])
    if _RDF_SYNTAXES[media] != "turtle":
        from rdflib import Graph

        text = Graph().parse(data=text, format="turtle").serialize(format=_RDF_SYNTAXES[media])
    return Response(text, content_type=f"{media}; charset=utf-8")
