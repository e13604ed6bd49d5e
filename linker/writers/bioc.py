"""BioC, in XML and JSON. Offsets count code points from the document's start, as its library does."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import msgspec
from lxml import etree

from linker.document import LinkedDocument, Mention
from linker.writers.base import Writer, main_type
from linker.writers.json_lines import JsonArray

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class BiocJson(JsonArray):
    suffix = ".bioc.json"
    head = b'{"source":"Conceptary","date":"","key":"","infons":{},"documents":[\n'
    tail = b"\n]}\n"

    def _value(self, document: LinkedDocument) -> object:
        return _document(document, self)


class BiocXml(Writer):
    media_type = "application/xml"
    suffix = ".bioc.xml"
    head = (
        b'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
        b"<collection><source>Conceptary</source><date></date><key></key>\n"
    )
    tail = b"</collection>\n"

    def encode(self, documents: Sequence[LinkedDocument]) -> bytes:
        elements = (_element("document", _document(document, self)) for document in documents)
        return b"".join(etree.tostring(element, encoding="utf-8") + b"\n" for element in elements)


def _document(document: LinkedDocument, writer: Writer) -> dict[str, Any]:
    """Its keys are in the order that the DTD demands."""
    starts = [mention.start for mention in document.mentions]
    passages = [
        {
            "infons": {"type": name},
            "offset": start,
            "text": document.text[start:end],
            "sentences": [],
            "annotations": [
                _annotation(number, document.mentions[number], writer)
                for number in range(bisect_left(starts, start), bisect_left(starts, end))
            ],
            "relations": [],
        }
        for start, end, name in _passages(document, starts)
    ]
    infons = {
        name: value if isinstance(value, str) else msgspec.json.encode(value).decode()
        for name, value in document.metadata.items()
        if value is not None
    }
    return {"id": document.id or "", "infons": infons, "passages": passages, "relations": []}


def _passages(document: LinkedDocument, starts: list[int]) -> Iterator[tuple[int, int, str]]:
    """A passage a section, and one for any text between them. None ends within a mention."""

    def is_within_mention(edge: int) -> bool:
        before = bisect_left(starts, edge)
        return before > 0 and document.mentions[before - 1].end > edge

    names = {section.start: section.name for section in document.sections}
    edges = {0, len(document.text), *names, *(section.end for section in document.sections)}
    spans = [*pairwise(edge for edge in sorted(edges) if not is_within_mention(edge))] or [(0, 0)]
    for start, end in spans:
        has_mention = bisect_left(starts, start) < bisect_left(starts, end)
        if len(spans) == 1 or has_mention or document.text[start:end].strip():
            yield start, end, names.get(start, "text")


def _annotation(number: int, mention: Mention, writer: Writer) -> dict[str, Any]:
    infons = {"type": main_type(mention), "identifier": "-"}
    if concept := mention.concept:
        infons |= {"identifier": "|".join(writer.references(concept)), "name": concept.title}
        infons |= {
            scheme: "|".join(ids) for scheme, ids in concept.identifiers.items() if scheme not in infons
        }
    return {
        "id": str(number + 1),
        "infons": infons | {"score": str(mention.score), "method": mention.method.value},
        "locations": [{"offset": mention.start, "length": mention.end - mention.start}],
        "text": mention.text,
    }


def _element(tag: str, value: dict[str, Any]) -> etree._Element:
    element = etree.Element(tag)
    for key, member in value.items():
        if key == "infons":
            for name, text in member.items():
                etree.SubElement(element, "infon", key=_legal(name)).text = _legal(text)
        elif isinstance(member, list):
            element.extend([_element(key.removesuffix("s"), one) for one in member])
        elif tag == "location" or (tag, key) == ("annotation", "id"):
            element.set(key, str(member))
        else:
            etree.SubElement(element, key).text = _legal(str(member))
    return element


def _legal(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
