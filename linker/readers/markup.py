"""Streams XML safely, and gives the text of marked-up elements."""

from collections.abc import Collection, Iterator
from functools import cache
from html.entities import html5
from typing import Any, Literal, cast

from lxml import etree

from linker.readers.source import Source, refuse_past_limit

Element = etree._Element


def root_name(source: Source) -> str:
    parser = _parser("start")
    try:
        parser.feed(source.head)
    except etree.XMLSyntaxError:
        if (root := next(_parsed(parser), None)) is None:
            raise
        return name_of(root)
    return next(map(name_of, _parsed(parser)), "")


def elements(source: Source, *names: str) -> Iterator[Element]:
    """Each is dropped once the next is asked for. Those before a syntax error are still given."""
    parser = _parser("end", [f"{{*}}{name}" for name in names])
    held = 0
    while True:
        chunk = source.stream.read1()
        held += len(chunk)
        refuse_past_limit(held)
        failure = None
        try:
            parser.feed(chunk) if chunk else parser.close()
        except etree.XMLSyntaxError as error:
            if not chunk:
                raise  # lxml has closed the elements that were open, which must not pass for whole.
            failure = error
        for element in _parsed(parser):
            yield element
            held = 0
            element.clear()
            if (parent := element.getparent()) is not None:
                del parent[: parent.index(element)]
        if failure:
            raise failure
        if not chunk:
            return


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def line_of(element: Element) -> int | None:
    return cast(int | None, element.sourceline)


def text_of(element: Element | None, blocks: Collection[str] = (), skipped: Collection[str] = ()) -> str:
    """On one line, but for a blank line around each of the elements named in `blocks`."""
    if element is None:
        return ""
    # No XML text holds a NUL, so it can mark the breaks.
    paragraphs = (" ".join(part.split()) for part in "".join(_pieces(element, blocks, skipped)).split("\0"))
    return "\n\n".join(filter(None, paragraphs))


def _pieces(element: Element, blocks: Collection[str], skipped: Collection[str]) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = name_of(child)
        edge = "\0" if name in blocks else ""
        if name in skipped:
            yield edge or " "
        elif name:
            yield edge
            yield from _pieces(child, blocks, skipped)
            yield edge
        yield child.tail or ""


def _parser(event: Literal["start", "end"], tags: list[str] | None = None) -> etree.XMLPullParser:
    # libxml2 refuses external entities here, and bounds the growth of internal ones.
    parser = etree.XMLPullParser(
        (event,),
        tag=tags,
        resolve_entities="internal",  # type: ignore[arg-type]
        load_dtd=True,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_NamedCharacters())
    return parser


def _parsed(parser: etree.XMLPullParser) -> Iterator[Element]:
    return (cast(Element, element) for _, element in parser.read_events())


class _NamedCharacters(etree.Resolver):
    """Stands in for any DTD, so that none is fetched and `&alpha;` is still understood."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:  # type: ignore[override]
        return self.resolve_string(_declarations(), context, base_url=None)


@cache
def _declarations() -> str:
    return "".join(
        f'<!ENTITY {name[:-1]} "{"".join(f"&#38;#{ord(character)};" for character in value)}">'
        for name, value in html5.items()
        if name.endswith(";")
    )
