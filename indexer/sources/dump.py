"""A MediaWiki XML dump as a source of parsed pages."""

import functools
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from indexer.sources.dump_xml import DamageError, DumpXml, EndsEarlyError, RawPage, TooLargeError
from indexer.wikitext import PAGE_NAMESPACES, parse_page
from kb.errors import CutOffDumpError, InputError, LimitError
from kb.page import Page
from kb.site import Site
from kb.workers import map_on_all_cores

_BATCH_CHARACTERS = 500_000
_BATCH_PAGES = 2_000
_WHAT_TO_GIVE = "Give a MediaWiki XML dump, such as a pages-articles.xml.bz2 or a Special:Export file."


class Dump:
    """Plain, bz2, gz or multistream. Opening it reads only its head."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.site = _read_site(path)
        self.cut_off: str | None = None
        """Where the file ended, once a partial reading has met a cut."""

    def pages(
        self, partial: bool = False, on_progress: Callable[[float], None] | None = None
    ) -> Iterator[Page]:
        """The articles and categories in dump order. `on_progress` gets the fraction of the file read.

        A cut-off dump is an error, unless `partial` asks for the whole pages before the cut.
        """
        self.cut_off = None
        with DumpXml(self.path) as xml:
            batches = _batches(self._raw_pages(xml, partial))
            for encoded in map_on_all_cores(functools.partial(_parse_batch, self.site), batches):
                yield from msgspec.msgpack.decode(encoded, type=list[Page])
                if on_progress:
                    on_progress(xml.fraction_read)
            if on_progress:
                on_progress(1.0)

    def _raw_pages(self, xml: DumpXml, partial: bool) -> Iterator[RawPage]:
        whole_pages, last_title = 0, ""
        try:
            for page in xml.pages():
                whole_pages, last_title = whole_pages + 1, page.title
                if page.is_wikitext and page.namespace in PAGE_NAMESPACES:
                    yield page
        except EndsEarlyError as error:
            cut_off = f"{self.path} is cut off {_place(whole_pages, last_title)}."
            if not partial:
                raise CutOffDumpError(
                    f"{cut_off} Download it again, or pass --partial to build from the pages before the cut."
                ) from error
            self.cut_off = cut_off
        except TooLargeError as error:
            raise LimitError(
                f"{self.path} is past a limit {_place(whole_pages, last_title)}: {error}. {_WHAT_TO_GIVE}"
            ) from error
        except DamageError as error:
            place = _place(whole_pages, last_title)
            raise InputError(
                f"{self.path} is damaged {place} ({_one_line(error)}). Download it again."
            ) from error


def _read_site(path: Path) -> Site:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. {_WHAT_TO_GIVE}")
        if path.exists() and not path.is_file():
            raise InputError(
                f"{path} is a pipe or device, but a dump is read twice. Save it to a file first."
            )
        if path.stat().st_size == 0:
            raise InputError(f"{path} is empty. {_WHAT_TO_GIVE}")
        with DumpXml(path) as xml:
            site = xml.site()
    except OSError as error:
        raise InputError(f"Cannot read the dump {path}: {error.strerror}. Check the path.") from error
    except EndsEarlyError as error:
        raise InputError(
            f"{path} is no MediaWiki dump, or ends before its first page. {_WHAT_TO_GIVE}"
        ) from error
    except TooLargeError as error:
        raise LimitError(f"{path} is past a limit before its first page: {error}. {_WHAT_TO_GIVE}") from error
    except DamageError as error:
        raise InputError(f"{path} is no MediaWiki dump ({_one_line(error)}). {_WHAT_TO_GIVE}") from error
    if site is None:
        raise InputError(f"{path} is XML, but no MediaWiki dump. {_WHAT_TO_GIVE}")
    return site


def _place(whole_pages: int, last_title: str) -> str:
    if not whole_pages:
        return "in its first page"
    pages = "page" if whole_pages == 1 else "pages"
    return f'after {whole_pages:,} whole {pages}, the last being "{_one_line(last_title):.255}"'


def _one_line(message: object) -> str:
    return " ".join(str(message).split())


def _batches(pages: Iterator[RawPage]) -> Iterator[list[RawPage]]:
    batch: list[RawPage] = []
    characters = 0
    for page in pages:
        batch.append(page)
        characters += len(page.text) + len(page.title) + len(page.redirect_title)
        if characters >= _BATCH_CHARACTERS or len(batch) >= _BATCH_PAGES:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _parse_batch(site: Site, batch: list[RawPage]) -> bytes:
    """Encoded, because pickling each link would cost more than MessagePack does."""
    pages = (
        parse_page(raw.title, raw.namespace, raw.page_id, raw.revision_id, raw.text, site, raw.redirect_title)
        for raw in batch
    )
    return msgspec.msgpack.encode([page for page in pages if page])
