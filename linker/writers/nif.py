"""NIF in Turtle, as GERBIL and ELEVANT read it."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from urllib.parse import quote

from kb.concept import Concept
from kb.identifiers import WIKIDATA, WIKIDATA_ENTITY
from linker.document import LinkedDocument
from linker.writers.base import WriteOptions, Writer

_IRI = re.compile(r"(?:https?|file|urn|s3|ftp):[^\x00-\x20<>\"{}|^`\\]+")
_NOT_IN_IRI = re.compile(r"[\x00-\x20<>\"{}|^`\\]")


class Nif(Writer):
    media_type = "text/turtle; charset=utf-8"
    suffix = ".ttl"
    head = b"""@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix itsrdf: <http://www.w3.org/2005/11/its/rdf#> .
@prefix dcterms: <http://purl.org/dc/terms/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""

    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        return "".join(node for document in documents for node in self.nodes(document)).encode()

    def nodes(self, document: LinkedDocument, topics: Iterable[tuple[Concept, float]] = ()) -> Iterator[str]:
        """An id that is an IRI names the context, so a reply is about the context that was sent."""
        id, length = document.id or "", len(document.text)
        said = {"nif:isString": _string(document.text)}
        if _IRI.fullmatch(id):
            context, base = id, id.partition("#")[0]
        else:
            # Ids repeat in real corpora, and two texts must not share a context.
            digest = blake2b(document.text.encode(), digest_size=6).hexdigest()
            base = f"urn:conceptary:document:{quote(id, safe='')}:{digest}"
            context = f"{base}#char=0,{length}"
            said |= {"dcterms:identifier": _string(id)} if id else {}
        # Contexts that are pieces of one text differ only in their fragment.
        if context not in (base, f"{base}#char=0,{length}"):
            base = f"{base}/{quote(context.partition('#')[2], safe='')}"
        about = [(f"<{base}#topic={place}>", *topic) for place, topic in enumerate(topics, 1)]
        said |= {"nif:topic": ", ".join(name for name, _, _ in about)} if about else {}
        yield _node(f"<{context}>", "nif:Context, nif:String, nif:RFC5147String", said | _range(0, length))
        for name, concept, score in about:
            yield _node(name, "nif:Annotation", self._link(concept, score))
        for mention in document.mentions:
            name = f"{base}#char={mention.start},{mention.end}"
            said = {"nif:referenceContext": f"<{context}>", "nif:anchorOf": _string(mention.text)}
            said |= _range(mention.start, mention.end)
            said |= self._link(mention.concept, mention.score) if mention.concept else {}
            # A mention of the whole text would otherwise be the context itself.
            name += ";phrase" * (name == context)
            yield _node(f"<{name}>", "nif:Phrase, nif:String, nif:RFC5147String", said)

    def _link(self, concept: Concept, score: float) -> dict[str, str]:
        scheme = self.options.identifier or ""
        if ids := concept.identifiers.get(scheme):
            iri = (
                WIKIDATA_ENTITY + ids[0]
                if scheme == WIKIDATA
                else f"https://identifiers.org/{scheme}:{ids[0]}"
            )
        else:
            iri = concept.url or f"urn:conceptary:concept:{quote(concept.id, safe=':')}"
        iri = _NOT_IN_IRI.sub(lambda match: quote(match[0]), iri)
        return {"itsrdf:taIdentRef": f"<{iri}>", "itsrdf:taConfidence": f'"{score}"^^xsd:double'}


def nif_turtle(
    documents: Iterable[LinkedDocument], topics: Iterable[Iterable[tuple[Concept, float]]] = ()
) -> str:
    """`topics` gives each document's concepts with their scores, in the documents' order."""
    writer, topics = Nif(WriteOptions()), iter(topics)
    nodes = (node for document in documents for node in writer.nodes(document, next(topics, ())))
    return writer.head.decode() + "".join(nodes)


def _node(name: str, types: str, said: dict[str, str]) -> str:
    return f"\n{name} a {types}" + "".join(f" ;\n    {verb} {value}" for verb, value in said.items()) + " .\n"


def _range(start: int, end: int) -> dict[str, str]:
    return {
        "nif:beginIndex": f'"{start}"^^xsd:nonNegativeInteger',
        "nif:endIndex": f'"{end}"^^xsd:nonNegativeInteger',
    }


def _string(text: str) -> str:
    """Each of JSON's escapes is Turtle's too."""
    return json.dumps(text, ensure_ascii=False)
