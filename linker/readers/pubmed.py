"""PubMed XML: the annual baseline, its update files and E-utilities' answers."""

from collections.abc import Iterator
from typing import Any

from linker.readers.fields import article
from linker.readers.markup import Element, elements, text_of
from linker.readers.records import Record
from linker.readers.source import Source

# A journal article's path first, then a book's.
_TITLE = ("*/Article/ArticleTitle", "*/ArticleTitle", "*/Article/VernacularTitle", "*/Book/BookTitle")
_ABSTRACT = ("*/Article/Abstract/AbstractText", "*/Abstract/AbstractText", "*/OtherAbstract[1]/AbstractText")
_FIELDS = {
    "pmid": ("*/PMID",),
    "doi": ("*/ArticleIdList/ArticleId[@IdType='doi']", "*/Article/ELocationID[@EIdType='doi']"),
    "pmcid": ("*/ArticleIdList/ArticleId[@IdType='pmc']",),
    "title": _TITLE,
    "journal": ("*/Article/Journal/Title", "*/Book/BookTitle"),
    "year": (".//PubDate/Year", ".//PubDate/MedlineDate"),
}


def read(source: Source) -> Iterator[Record]:
    options = source.options
    for count, record in enumerate(elements(source, "PubmedArticle", "PubmedBookArticle"), 1):
        parts = [("title", _first(record, _TITLE))]
        for part in next(filter(None, map(record.findall, _ABSTRACT)), []):
            label = part.get("Label", "").lower()
            parts.append((f"abstract: {label}" if label else "abstract", text_of(part)))
        if options.references:
            parts += [("references", text_of(cited)) for cited in record.iterfind(".//Reference/Citation")]
        fields = _fields(record) if options.keep or options.id_column else {}
        yield article(_first(record, _FIELDS["pmid"]) or source.nth_id(count), parts, fields, options)


def _first(record: Element, paths: tuple[str, ...]) -> str:
    return next(filter(None, (text_of(record.find(path)) for path in paths)), "")


def _fields(record: Element) -> dict[str, Any]:
    fields = {name: _first(record, paths) for name, paths in _FIELDS.items()}
    authors = [
        ", ".join(map(text_of, author.iterchildren("LastName", "ForeName", "CollectiveName")))
        for author in record.iterfind(".//AuthorList/Author")
    ]
    mesh = [text_of(heading) for heading in record.iterfind(".//MeshHeading/DescriptorName")]
    return {**fields, "year": fields["year"][:4], "authors": authors, "mesh": mesh}
