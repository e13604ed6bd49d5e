"""XML. Its root tells whether it is PubMed's, JATS, BioC or XHTML."""

from collections.abc import Iterator
from pkgutil import resolve_name

from lxml import etree

from kb.errors import InputError
from linker.readers.markup import root_name
from linker.readers.records import Record
from linker.readers.source import Source

_READER_OF_ROOT = {
    "collection": "bioc:read",
    "PubmedArticleSet": "pubmed:read",
    "PubmedBookArticleSet": "pubmed:read",
    "PubmedArticle": "pubmed:read",
    "article": "jats:read",
    "pmc-articleset": "jats:read",
    "OAI-PMH": "jats:read",
    "html": "web_pages:read_html",
}


def read(source: Source) -> Iterator[Record]:
    try:
        root = root_name(source)
        if root not in _READER_OF_ROOT:
            raise InputError(
                f"<{root}> is not the root of PubMed, JATS or BioC XML. Convert it to JSON Lines."
            )
        yield from resolve_name(f"{__package__}.{_READER_OF_ROOT[root]}")(source)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line ")[0].strip().rstrip(".")
        yield source.bad(
            error.lineno, f"The XML is malformed ({cause}), so the rest was not read. Correct it."
        )
