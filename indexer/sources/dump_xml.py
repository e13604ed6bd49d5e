"""Streams the XML of a MediaWiki dump: its head, and the newest revision of each page."""

import re
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from io import BufferedIOBase
from pathlib import Path
from typing import Literal, NamedTuple, Self, cast

import indexed_bzip2
from lxml import etree
from xopen import xopen

from kb.site import Site

_CHUNK_BYTES = 1 << 16
# MediaWiki saves no page of more than 2 MB; escaping makes the XML somewhat longer.
_MAX_PAGE_MEGABYTES = 8
# Text packs about 5 to 1, and a page history at most some hundred to 1.
_MAX_PACKING_RATIO = 1_000
_BYTES_AT_ANY_RATIO = 16_000_000
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# The title may hold slashes itself, as in /wiki/Project:Home/Start.
_ARTICLE_PATH = re.compile(r"https?://[^/\s]+(?:\S*?[?&]title=|\S*?/(?:wiki|index\.php)/|\S*/)")

Element = etree._Element


class EndsEarlyError(Exception):
    """The file ends before the dump does."""


class DamageError(Exception):
    """The file cannot be unpacked or is not well-formed; the message says why."""


class TooLargeError(Exception):
    """Reading on would take unbounded time or memory; the message says why."""


class RawPage(NamedTuple):
    title: str
    namespace: int
    page_id: int
    revision_id: int
    text: str
    redirect_title: str
    is_wikitext: bool


class _Revision(NamedTuple):
    """Compares by age."""

    timestamp: str = ""
    revision_id: int = 0
    text: str = ""
    is_wikitext: bool = True


class DumpXml:
    """One pass over a dump file, packed or not."""

    def __init__(self, path: Path) -> None:
        self._size = path.stat().st_size
        self._file = path.open("rb")
        self._bytes_read = 0
        self._bytes_in_tree = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    @property
    def fraction_read(self) -> float:
        return self._bytes_read / self._size

    def site(self) -> Site | None:
        """Reads up to the first page. None when the XML is not a dump."""
        with closing(self._elements(("start", "end"))) as elements:
            root = next(elements)
            # A dump never declares a document type, which is where entities would be defined.
            if _name(root) != "mediawiki" or root.getroottree().docinfo.internalDTD is not None:
                return None
            next(element for element in elements if element is root or _name(element) in ("page", "logitem"))
        return Site(
            name=root.findtext("{*}siteinfo/{*}sitename", "").strip(),
            language=root.get(_XML_LANG) or "en",
            article_path=_article_path(root.findtext("{*}siteinfo/{*}base", "").strip()),
            capitalises_titles=root.findtext("{*}siteinfo/{*}case", "").strip() != "case-sensitive",
            namespaces={
                namespace.text: _number(namespace, namespace.get("key"))
                for namespace in root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
                if namespace.text
            },
        )

    def pages(self) -> Iterator[RawPage]:
        newest = _Revision()
        for element in self._elements(("end",), ("{*}page", "{*}revision", "{*}logitem")):
            name = _name(element)
            if _depth(element) != (2 if name == "revision" else 1):
                raise DamageError(f"a <{name}> is out of place, near line {element.sourceline}")
            if name == "revision":
                newest = max(newest, _read_revision(element))
            elif name == "page":
                yield _read_page(element, newest)
                newest = _Revision()
            _discard(element)
            self._bytes_in_tree = 0

    def _elements(
        self, events: tuple[Literal["start", "end"], ...], tags: tuple[str, ...] | None = None
    ) -> Generator[Element, None, None]:
        parser = etree.XMLPullParser(
            events,
            tag=tags,
            # With False, lxml passes over an undefined entity and then misreads what follows.
            resolve_entities="internal",  # type: ignore[arg-type]
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        )
        bytes_unpacked = 0
        for chunk in self._chunks():
            bytes_unpacked += len(chunk)
            self._bytes_in_tree += len(chunk)
            if self._bytes_in_tree > _MAX_PAGE_MEGABYTES * 1_000_000:
                raise TooLargeError(f"one page may take at most {_MAX_PAGE_MEGABYTES} MB")
            if bytes_unpacked > _BYTES_AT_ANY_RATIO + self._bytes_read * _MAX_PACKING_RATIO:
                raise TooLargeError(f"a dump may unpack to at most {_MAX_PACKING_RATIO:,} times its size")
            try:
                parser.feed(chunk)
            except etree.XMLSyntaxError as error:
                yield from _parsed(parser)
                raise DamageError(error.msg) from error
            yield from _parsed(parser)
        try:
            parser.close()
        except etree.XMLSyntaxError as error:
            # The bz2 reader takes a damaged stream of a multistream file for the end.
            if self._bytes_read < self._size:
                raise DamageError("a compressed stream cannot be unpacked") from error
            raise EndsEarlyError from error
        yield from _parsed(parser)

    def _chunks(self) -> Iterator[bytes]:
        bytes_given = 0
        if self._file.peek().startswith(b"BZh"):
            # Six times as fast as Python's bz2, but it drops the bytes just before a cut and does not
            # tell a cut from damage. So a file that it fails on is read on by the exact reader.
            with (
                suppress(RuntimeError, ValueError),
                indexed_bzip2.open(self._file, parallelization=1) as file,
            ):
                while chunk := file.read1(_CHUNK_BYTES):
                    self._bytes_read = file.tell_compressed() // 8
                    bytes_given += len(chunk)
                    yield chunk
                self._bytes_read = file.tell_compressed() // 8
                return
            self._file.seek(0)
        for chunk in self._exact_chunks():
            yield chunk[bytes_given:]
            bytes_given = max(bytes_given - len(chunk), 0)

    def _exact_chunks(self) -> Iterator[bytes]:
        try:
            unpacked = cast(BufferedIOBase, xopen(self._file, "rb", threads=0))
            # Unlike `read`, `read1` hands over all that precedes a cut before it fails.
            while chunk := unpacked.read1(_CHUNK_BYTES):
                self._bytes_read = max(self._bytes_read, self._file.tell())
                yield chunk
            self._bytes_read = self._file.tell()
        except EOFError as error:
            raise EndsEarlyError from error
        except Exception as error:  # Each decompressor has an error class of its own.
            raise DamageError(f"cannot unpack it: {error}") from error


def _parsed(parser: etree.XMLPullParser) -> Iterator[Element]:
    return (cast(Element, element) for _, element in parser.read_events())


def _discard(element: Element) -> None:
    """Keeps the tree small. The parser still holds the element itself, so only its elders can go."""
    element.clear()
    parent = cast(Element, element.getparent())
    if _name(element) != "revision":
        del parent[: parent.index(element)]
    # The page's title and id, which precede its first revision, are still needed.
    elif (elder := next(element.itersiblings("{*}revision", preceding=True), None)) is not None:
        del parent[parent.index(elder) : parent.index(element)]


def _depth(element: Element) -> int:
    return sum(1 for _ in element.iterancestors())


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _number(element: Element, written: str | None) -> int:
    try:
        return int(written or 0)
    except ValueError:
        raise DamageError(f"{written!r:.40} is not a number, near line {element.sourceline}") from None


def _read_revision(revision: Element) -> _Revision:
    # Only direct children: a contributor has an id too, and each extra content slot a text and a model.
    return _Revision(
        revision.findtext("{*}timestamp", ""),
        _number(revision, revision.findtext("{*}id")),
        revision.findtext("{*}text", ""),
        revision.findtext("{*}model", "wikitext") == "wikitext",
    )


def _read_page(page: Element, revision: _Revision) -> RawPage:
    redirect = page.find("{*}redirect")
    return RawPage(
        page.findtext("{*}title", ""),
        _number(page, page.findtext("{*}ns")),
        _number(page, page.findtext("{*}id")),
        revision.revision_id,
        revision.text,
        "" if redirect is None else redirect.get("title", ""),
        revision.is_wikitext,
    )


def _article_path(main_page_url: str) -> str:
    """What precedes the main page's title in its URL."""
    found = _ARTICLE_PATH.match(main_page_url)
    return found[0] if found else ""
