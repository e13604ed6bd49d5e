"""BioC, in XML and JSON."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec

from kb.errors import InputError
from kb.tables import folded
from linker.document import Document, Section
from linker.readers.fields import article
from linker.readers.records import AnnotatedDocument, Annotation, ReadOptions, Record, annotation
from linker.readers.source import Source

if TYPE_CHECKING:
    from linker.readers.markup import Element

# BioC leaves the infon's name to each corpus. In order of preference, as `folded` spells them.
_ID_INFONS = ("identifier", "conceptid", "cui", "mesh", "omim", "ncbigene", "ncbitaxonomy", "concept", "id")
_REFERENCE_SECTIONS = {"ref", "references"}
_WIDEST_GAP = 10_000


class _Location(msgspec.Struct):
    offset: int
    length: int


class _Annotation(msgspec.Struct):
    infons: dict[str, Any] = {}
    text: str | None = None
    locations: list[_Location] = []


class _Passage(msgspec.Struct):
    """Or a sentence."""

    offset: int = 0
    infons: dict[str, Any] = {}
    text: str | None = None
    sentences: list["_Passage"] = []
    annotations: list[_Annotation] = []


class _Document(msgspec.Struct):
    passages: list[_Passage]
    id: str | int | None = None
    infons: dict[str, Any] = {}
    annotations: list[_Annotation] = []


def read(source: Source) -> Iterator[Record]:
    from linker.readers.markup import elements, line_of

    for count, element in enumerate(elements(source, "document"), 1):
        try:
            yield from_json(_as_json(element), source.nth_id(count), source.options)
        except (InputError, msgspec.ValidationError) as error:
            yield source.bad(line_of(element), error)


def from_json(value: dict[str, Any], default_id: str | None, options: ReadOptions) -> AnnotatedDocument:
    given = msgspec.convert(value, _Document, strict=False)
    pieces, sections, placed, length = [], [], list[tuple[int, _Passage]](), 0
    for passage in given.passages:
        starts = []
        for unit in [passage] if passage.text else passage.sentences:
            # A passage stays at its offset, so that offsets in the output hold in the input too.
            gap = unit.offset - length if 0 <= unit.offset - length <= _WIDEST_GAP else int(length > 0)
            pieces += [("\n" if unit is passage else " ") * gap, unit.text or ""]
            starts.append(length + gap)
            placed.append((length + gap, unit))
            length += gap + len(unit.text or "")
        name = str(passage.infons.get("section_type") or passage.infons.get("type") or "passage")
        if starts and starts[0] < length:
            linked = options.references or name.lower() not in _REFERENCE_SECTIONS
            sections.append(Section(starts[0], length, name, linked))
    text = "".join(pieces)
    infons = {**(given.passages[0].infons if given.passages else {}), **given.infons}
    named = article(str(given.id or "").strip() or default_id, (), infons, options)
    document = Document(text, named.id, sections=sections, metadata=named.metadata)
    if not options.annotations:
        return AnnotatedDocument(document, [])
    holders: list[_Document | _Passage] = [given, *given.passages]
    holders += [sentence for passage in given.passages for sentence in passage.sentences]
    found = [
        _annotation(one, text, placed) for holder in holders for one in holder.annotations if one.locations
    ]
    return AnnotatedDocument(document, sorted(found, key=lambda one: (one.start, one.end)))


def _annotation(given: _Annotation, text: str, placed: list[tuple[int, _Passage]]) -> Annotation:
    start = min(location.offset for location in given.locations)
    end = max(location.offset + location.length for location in given.locations)
    at, unit = next((pair for pair in reversed(placed) if pair[1].offset <= start), (0, _Passage()))
    start, end, own = start - unit.offset, end - unit.offset, unit.text or ""
    # Some tools count bytes of UTF-8; the annotation's own text tells.
    if given.text and own[start:end] != given.text and own.encode()[start:end] == given.text.encode():
        start = len(own.encode()[:start].decode())
        end = start + len(given.text)
    infons = {folded(key): str(value) for key, value in given.infons.items() if value is not None}
    references = [infons[key] for key in _ID_INFONS if key in infons][:1]
    return annotation(text, at + start, at + end, infons.get("type", ""), references)


def _as_json(element: "Element") -> dict[str, Any]:
    value: dict[str, Any] = {
        "infons": {},
        "passages": [],
        "sentences": [],
        "annotations": [],
        "locations": [],
    }
    for child in element:
        name = child.tag.rpartition("}")[2]
        if name == "infon":
            value["infons"][child.get("key", "")] = child.text
        elif name == "location":
            value["locations"].append({key: str(number).strip() for key, number in child.items()})
        elif name in ("passage", "sentence", "annotation"):
            value[f"{name}s"].append(_as_json(child))
        elif name == "text":
            value[name] = "".join(map(str, child.itertext()))
        elif name in ("id", "offset"):
            value[name] = (child.text or "").strip()
    return value
