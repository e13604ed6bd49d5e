"""HTML, and Markdown by way of it. The document is the text that a reader of the page would see."""

import re
from collections.abc import Iterator

from lxml import etree

from kb.errors import InputError
from linker.document import Document, Section
from linker.readers.fields import article
from linker.readers.markup import Element, text_of
from linker.readers.records import Record
from linker.readers.source import Source
from linker.readers.text import REFERENCES_HEADING

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = {
    *_HEADINGS,
    *("p", "div", "section", "article", "main", "header", "footer", "aside", "blockquote", "pre", "hr"),
    *("li", "dt", "dd", "td", "th", "caption", "figcaption", "summary", "address", "ul", "ol", "table"),
}
_SKIPPED = {"head", "script", "style", "noscript", "template", "nav", "svg", "select", "button", "br"}
_REFERENCE_LIST = re.compile(r"(?:^|\s)(?:references|ref-?list|(?:doc-)?bibliography)(?:\s|$)", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---\s*\n((?:[\w-]+:.*\n|[ \t-].*\n)*?)---\s*\n")
_FIELD_OF_META = {"doi": "doi", "pmid": "pmid", "journal_title": "journal", "publication_date": "date"}


def read_html(source: Source) -> Iterator[Record]:
    # A page that declares its encoding is decoded by the parser.
    if re.search(rb"charset\s*=|<\?xml[^>]*encoding", source.head[:4096], re.IGNORECASE):
        is_overruled = source.options.encoding or source.encoding != "utf-8"
        if not is_overruled:
            yield _document(source, source.read(), None)
            return
    yield _document(source, source.text().encode(), "utf-8")


def read_markdown(source: Source) -> Iterator[Record]:
    from markdown_it import MarkdownIt

    text = source.text()
    if front_matter := _FRONT_MATTER.match(text):
        title = re.search(r"^title:[ \t\"']*(.*?)[\"'\s]*$", front_matter[1], re.MULTILINE)
        text = (f"# {title[1]}\n\n" if title else "") + text[front_matter.end() :]
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    yield _document(source, f"<body>{html}</body>".encode(), "utf-8")


def _document(source: Source, html: bytes, encoding: str | None) -> Document:
    parser = etree.HTMLParser(encoding=encoding, remove_comments=True, remove_pis=True, huge_tree=True)
    page: Element | None = etree.fromstring(html, parser)
    # The parser forgives everything else, but gives up on the rest of the page at these.
    if failure := next(iter(parser.error_log.filter_from_fatals()), None):
        raise InputError(f"Cannot read the page past line {failure.line} ({failure.message}). Save it again.")
    if page is None:
        return Document("", source.name)
    meta = {one.get("name", "").lower(): one.get("content") for one in page.iter("meta")}
    fields = {field: meta.get(f"citation_{name}") for name, field in _FIELD_OF_META.items()}
    fields["title"] = meta.get("citation_title") or text_of(page.find("head/title"))
    main = page.findall(".//main")
    parts = list(_parts(main[0] if len(main) == 1 else page))
    if (title := fields["title"]) and not any(text.startswith(title) for _, text in parts[:5]):
        parts.insert(0, ("title", title))
    document = article(fields["pmid"] or fields["doi"] or source.name, parts, fields, source.options)
    sections = [
        Section(one.start, one.end, one.name, source.options.references or one.name != "references")
        for one in document.sections
    ]
    return Document(document.text, document.id, sections=sections, metadata=document.metadata)


def _parts(root: Element) -> Iterator[tuple[str, str]]:
    """The text from each heading to the next, named after the heading."""
    mark = "\ufdd0"  # a noncharacter, which Unicode sets aside for such use
    for element in list(root.iter("*")):
        labels = " ".join(element.get(name, "") for name in ("id", "class", "role"))
        if element.get("hidden") is not None or (element.tag == "footer" and _is_of_page(element)):
            element.clear(keep_tail=True)  # type: ignore[call-arg]
        elif element.tag in _HEADINGS:
            _insert(element, f"{mark}{element.tag[1]}")
        elif element.tag in ("div", "section", "ol", "ul") and _REFERENCE_LIST.search(labels):
            _insert(element, f"{mark}(")
            element.append(_span(f"{mark})"))
        elif element.tag == "sup" and element.find(".//a") is not None:
            _insert(element, " ")  # a footnote's number is no part of the word before it
    opening, *pieces = text_of(root, _BLOCKS, _SKIPPED).split(mark)
    name, in_lists, references_level = "body", 0, None
    yield name, opening.strip()
    for piece in pieces:
        kind, text = piece[:1], piece[1:].strip()
        in_lists += (kind == "(") - (kind == ")")
        if kind.isdigit() and not in_lists and (references_level is None or kind <= references_level):
            name = text.partition("\n")[0][:200] or name
            references_level = kind if re.fullmatch(REFERENCES_HEADING, name, re.IGNORECASE) else None
        yield "references" if in_lists or references_level else name, text


def _is_of_page(element: Element) -> bool:
    return not any(one.tag in ("article", "section", "blockquote", "main") for one in element.iterancestors())


def _insert(element: Element, text: str) -> None:
    # lxml refuses to set text with the control characters that a page may hold.
    own = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", element.text or "")
    element.text = text + own


def _span(text: str) -> Element:
    span = etree.Element("span")
    span.text = text
    return span
