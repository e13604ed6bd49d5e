"""What a Spotlight client asks."""

import re
from collections.abc import Callable
from typing import Annotated, Literal

import msgspec
from lxml import etree
from msgspec import Meta

from linker.document import Document, LinkedDocument, LinkOptions, Mention
from web.problems import RequestError
from web.requests import form_parameters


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


def read_request() -> Asked:
    asked = form_parameters(Asked)
    if not asked.text:
        advice = "This server fetches no URL. " if asked.url else ""
        raise RequestError(f"{advice}Send the document as the parameter text.", "text")
    if asked.sparql:
        raise RequestError("This server runs no SPARQL. Filter with types instead.", "sparql")
    if not re.fullmatch(r"Default|\w+Spotter|SpotXmlParser", asked.spotter):
        raise RequestError(f"There is no spotter {asked.spotter!r}. Use Default or SpotXmlParser.", "spotter")
    return asked


def document_of(asked: Asked, is_xml: bool) -> Document:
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
