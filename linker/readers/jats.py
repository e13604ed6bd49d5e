"""JATS, the XML of PubMed Central's full texts."""

from collections.abc import Iterator
from typing import Any

from linker.readers.fields import article
from linker.readers.markup import Element, elements, name_of, text_of
from linker.readers.records import Record
from linker.readers.source import Source

_BLOCKS = {
    *("p", "title", "label", "sec", "list-item", "term", "def", "caption", "td", "th", "fn", "break"),
    *("disp-quote", "disp-formula", "verse-line", "ref", "attrib"),
}
_SKIPPED = {"tex-math", "disp-formula", "object-id", "permissions", "alt-text", "ref-list", "sec-meta"}
_CITATION_PARTS = {"article-title", "source", "surname", "given-names", "year", "volume", "fpage", "lpage"}
_META = "{*}front/{*}article-meta/{*}"


def read(source: Source) -> Iterator[Record]:
    for count, paper in enumerate(elements(source, "article"), 1):
        fields = _fields(paper)
        parts = [("title", fields["title"]), *_parts(paper)]
        if source.options.references:
            cited = (text_of(work, _CITATION_PARTS) for work in paper.iterfind(".//{*}ref"))
            parts += [("references", work.replace("\n\n", " ")) for work in cited]
        id = fields["pmid"] or fields["pmcid"] or fields["doi"] or source.nth_id(count)
        yield article(id, parts, fields, source.options)


def _parts(paper: Element) -> Iterator[tuple[str, str]]:
    for abstract in paper.iterfind(f"{_META}abstract"):
        yield "abstract", _prose(abstract)
    for holder, default_name in (("body", "body"), ("floats-group", "captions"), ("back", "back matter")):
        for part in paper.iterfind(f"{{*}}{holder}/*"):
            if name_of(part) not in _SKIPPED:
                yield text_of(part.find("{*}title")) or default_name, _prose(part)


def _prose(element: Element) -> str:
    # A citation's number is often set right after a word, which must not become "influenza12".
    for citation in element.iterfind(".//{*}xref[@ref-type='bibr']"):
        parent, elder = citation.getparent(), citation.getprevious()
        before = elder.tail if elder is not None else parent.text if parent is not None else ""
        if not before or before[-1].isalnum():
            citation.text = f" {citation.text or ''}"
    return text_of(element, _BLOCKS, _SKIPPED)


def _fields(paper: Element) -> dict[str, Any]:
    ids = {one.get("pub-id-type"): text_of(one) for one in paper.iterfind(f"{_META}article-id")}
    pmcid = ids.get("pmcid") or ids.get("pmc")
    names = paper.iterfind(f"{_META}contrib-group/{{*}}contrib[@contrib-type='author']/{{*}}name")
    return {
        "pmid": ids.get("pmid"),
        "pmcid": pmcid and f"PMC{pmcid.removeprefix('PMC')}",
        "doi": ids.get("doi"),
        "title": text_of(paper.find(f"{_META}title-group/{{*}}article-title"), (), {"xref", "break"}),
        "journal": text_of(paper.find("{*}front/{*}journal-meta//{*}journal-title")),
        "year": text_of(paper.find(f"{_META}pub-date/{{*}}year")),
        "authors": [", ".join(map(text_of, name)) for name in names],
    }
