"""DBpedia Spotlight's REST API."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Annotated, Any, Literal
from urllib.parse import quote

import msgspec
from flask import Blueprint, Response, render_template, request
from lxml import etree
from msgspec import Meta
from werkzeug.datastructures import CombinedMultiDict

from kb.concept import Concept, ConceptRecord
from kb.errors import InputError
from kb.identifiers import local_name
from linker.document import Candidate, Document, LinkedDocument, LinkOptions, Mention
from linker.writers.nif import nif_turtle
from web import linking
from web.problems import RequestError
from web.replies import JSON, TURTLE, json_reply, negotiated
from web.requests import parameters
from web.service import external_url, generation, linker, record_of

blueprint = Blueprint("spotlight", __name__, url_prefix="/rest")

Json = dict[str, Any]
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


class Asked(msgspec.Struct, kw_only=True):
    text: str = ""
    url: str = ""
    confidence: Annotated[float, Meta(ge=0, le=1)] = 0.5
    support: int = 0
    types: Annotated[str, Meta(max_length=2000)] = ""
    policy: str = "whitelist"
    sparql: str = ""
    spotter: str = "Default"
    offsets: Literal["codepoints", "utf16"] = "codepoints"
    uris: Literal["dbpedia", "own"] = "dbpedia"
    alternatives: bool = False
    fast: bool = False

    def options(self, explain: bool) -> LinkOptions:
        # pyspotlight sends 0 when its user set nothing, and that would link every doubtful word.
        return LinkOptions(fast=self.fast, min_score=self.confidence or None, explain=explain)

    def offset_of(self, linked: LinkedDocument) -> Callable[[Mention], str]:
        """Java clients count UTF-16 units, and Python's code points."""
        units, done, offsets = 0, 0, {}
        for mention in linked.mentions:
            units += len(linked.text[done : mention.start].encode("utf-16-le")) // 2
            offsets[done := mention.start] = units if self.offsets == "utf16" else mention.start
        return lambda mention: str(offsets[mention.start])


@blueprint.route("/annotate", methods=["GET", "POST"])
def annotate() -> Response:
    asked = _asked()
    return _annotated(asked, _linked(asked, _document(asked, asked.spotter == "SpotXmlParser")))


@blueprint.route("/disambiguate", methods=["GET", "POST"])
def disambiguate() -> Response:
    asked = _asked()
    return _annotated(asked, _linked(asked, _document(asked, True)))


@blueprint.route("/candidates", methods=["GET", "POST"])
def candidates() -> Response:
    asked, media = _asked(), negotiated([JSON, *_XML])
    linked = _linked(asked, _document(asked, asked.spotter == "SpotXmlParser"))
    forms = _surface_forms(asked, linked)
    for form, mention in zip(forms, linked.mentions, strict=True):
        resources = list(_candidate_resources(mention))
        # spaCy's client breaks on a list, so the runners-up come only on request.
        form["resource"] = resources if asked.alternatives and len(resources) > 1 else resources[0]
    return _annotation(linked, forms, media)


@blueprint.route("/spot", methods=["GET", "POST"])
def spot() -> Response:
    asked, media = _asked(), negotiated([JSON, *_XML, *_RDF_SYNTAXES])
    [linked] = linking.link([Document(asked.text)], asked.options(explain=False))
    if media in _RDF_SYNTAXES:
        spots = [msgspec.structs.replace(mention, concept=None) for mention in linked.mentions]
        return _nif(msgspec.structs.replace(linked, mentions=spots), media)
    return _annotation(linked, _surface_forms(asked, linked), media)


def _asked() -> Asked:
    asked = parameters(Asked, CombinedMultiDict([request.args, request.form]), strict=False)
    if not asked.text:
        advice = "This server fetches no URL. " if asked.url else ""
        raise RequestError(f"{advice}Send the document as the parameter text.", "text")
    if asked.sparql:
        raise RequestError("This server runs no SPARQL. Filter with types instead.", "sparql")
    if not re.fullmatch(r"Default|\w+Spotter|SpotXmlParser", asked.spotter):
        raise RequestError(f"There is no spotter {asked.spotter!r}. Use Default or SpotXmlParser.", "spotter")
    return asked


def _document(asked: Asked, is_xml: bool) -> Document:
    """Given spans come as `<annotation text="..."><surfaceForm name="..." offset="0"/></annotation>`."""
    if not is_xml:
        return Document(asked.text)
    try:
        root = etree.fromstring(asked.text.encode(), etree.XMLParser(resolve_entities=False, no_network=True))
        text = str(root.attrib["text"])
        forms = [(int(form.attrib["offset"]), str(form.attrib["name"])) for form in root.iter("surfaceForm")]
    except (etree.XMLSyntaxError, KeyError, ValueError):
        detail = 'Send text as <annotation text="..."><surfaceForm name="..." offset="0"/></annotation>.'
        raise RequestError(detail, "text") from None
    if asked.offsets == "utf16":
        units = text.encode("utf-16-le")
        forms = [(len(units[: 2 * start].decode("utf-16-le", "ignore")), name) for start, name in forms]
    for start, name in forms:
        if start < 0 or not text.startswith(name, start):
            raise RequestError("A surfaceForm is not at its offset. From Java, add offsets=utf16.", "text")
    return Document(text, spans=[(start, start + len(name)) for start, name in forms])


def _linked(asked: Asked, document: Document) -> LinkedDocument:
    """As in Spotlight, support and types filter what has been disambiguated."""
    types = linker().generation.store.types
    wanted = _types_named([name.strip() for name in asked.types.split(",") if name.strip()])
    [linked] = linking.link([document], asked.options(explain=True))

    def is_kept(concept: Concept) -> bool:
        record = record_of(concept)
        is_listed = not wanted.isdisjoint(types.with_ancestors(record.types))
        return _support(record) > asked.support and (not wanted or is_listed != (asked.policy == "blacklist"))

    kept = [mention for mention in linked.mentions if mention.concept and is_kept(mention.concept)]
    return msgspec.structs.replace(linked, mentions=kept)


def _types_named(names: list[str]) -> set[str]:
    """`DBpedia:AnatomicalStructure` names the type labelled "anatomical structure".

    A list written for DBpedia may name types that are unknown here. It is an error only if all are.
    """
    types = generation().store.types
    sought = {_class_name(local_name(name)).lower() for name in names}
    found = {type_.iri for type_ in types if _class_name(type_.label).lower() in sought} if names else set()
    unknown = None
    for name in names:
        try:
            found |= types.resolve([name])
        except InputError as error:
            unknown = error
    if unknown and not found:
        raise RequestError(str(unknown), "types")
    return found


@lru_cache(maxsize=1 << 14)
def _class_name(label: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", label))


def _support(record: ConceptRecord) -> int:
    """At least 1, so that the default filter keeps a concept that no page links to."""
    return max(1, record.linking_pages)


def _shared(concept: Concept) -> Json:
    record, types = record_of(concept), generation().store.types
    names = (f"DBpedia:{_class_name(label)}" for label in types.labels(types.with_ancestors(record.types)))
    return {"@support": str(_support(record)), "@types": ",".join(names)}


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


def _annotated(asked: Asked, linked: LinkedDocument) -> Response:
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
