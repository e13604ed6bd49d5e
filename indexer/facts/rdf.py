"""Streams an RDF file into the store."""

import logging
import re
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.sax import SAXException

import rdflib
from rdflib.exceptions import ParserError
from rdflib.plugins.parsers.notation3 import BadSyntax

from indexer.facts.vocabulary import BOOKKEEPING, PAGE
from indexer.titles import normalise_title
from kb.compression import decompressing
from kb.errors import InputError
from kb.identifiers import WIKIDATA_ENTITY
from kb.site import Site
from kb.store.records import Triple
from kb.store.writer import StoreWriter

# JSON-LD is left out because its parser fetches the contexts that a file names.
_FORMATS = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml", ".owl": "xml", ".xml": "xml"}
_PAGE_IRI = re.compile(
    r"https?://(?:(?P<wikipedia>[a-z-]+)\.(?:m\.)?wikipedia\.org/wiki"
    r"|(?:(?P<dbpedia>[a-z-]+)\.)?dbpedia\.org/(?:resource|page))/(?P<title>.+)"
)
_ITEM_IRI = re.compile(r"https?://(?:www\.)?wikidata\.org/(?:entity|wiki)/([PQ]\d+)")
_TRIPLES_AT_ONCE = 20_000

# rdflib logs a traceback for each literal that does not fit its datatype; only the text is used here.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)


class FactsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise InputError(f"There is no facts file at {path}. Check the path.")
        formats = [_FORMATS[suffix.lower()] for suffix in path.suffixes[-2:] if suffix.lower() in _FORMATS]
        if not formats:
            raise InputError(
                f"Cannot tell the RDF format of {path}. Give Turtle (.ttl), N-Triples (.nt) or "
                "RDF/XML (.rdf), plain or compressed."
            )
        self._format = formats[-1]

    def load_into(self, store: StoreWriter, site: Site) -> None:
        sink = _Sink(store, site)
        try:
            with decompressing(self.path) as stream:
                rdflib.Graph(sink, bind_namespaces="none").parse(
                    stream, format=self._format, publicID="urn:x:/"
                )
        except BadSyntax as error:
            raise self._unreadable(f"bad syntax at line {error.lines + 1}") from None
        # On a file that ends early, rdflib's Turtle parser fails an assertion or an index.
        except (AssertionError, IndexError, EOFError):
            raise self._unreadable("it ends in the middle of a statement") from None
        except (ParserError, SAXException, ValueError, OSError) as error:
            raise self._unreadable(" ".join(str(error).split())[:200]) from None
        sink.flush()

    def _unreadable(self, cause: str) -> InputError:
        return InputError(
            f"Cannot read {self.path} as RDF ({self._format}): {cause}. Fix it or leave it out."
        )


class _Sink(rdflib.store.Store):
    """Passes triples on as they are parsed, so that no graph is held in memory."""

    def __init__(self, store: StoreWriter, site: Site) -> None:
        super().__init__()
        self._store = store
        self._site = site
        self._language = site.language.partition("-")[0]
        self._pending: list[Triple] = []
        self._node = lru_cache(maxsize=1 << 14)(self._spelt_one_way)

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        subject, predicate, value = triple
        if isinstance(subject, rdflib.BNode) or isinstance(value, rdflib.BNode):
            return
        if str(predicate).startswith(BOOKKEEPING):
            return
        is_literal = isinstance(value, rdflib.Literal)
        if is_literal and (value.language or "mul").lower().partition("-")[0] not in ("mul", self._language):
            return
        object_ = " ".join(value.split()) if is_literal else self._node(str(value))
        if object_:
            self._pending.append(Triple(self._node(str(subject)), str(predicate), object_, is_literal))
        if len(self._pending) >= _TRIPLES_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        self._store.add_triples(self._pending)
        self._pending.clear()

    def _spelt_one_way(self, iri: str) -> str:
        """One spelling for all the IRIs of a page, and for all those of a Wikidata item."""
        if item := _ITEM_IRI.fullmatch(iri):
            return WIKIDATA_ENTITY + item[1]
        title = None
        if self._site.article_path and iri.startswith(self._site.article_path):
            title = iri.removeprefix(self._site.article_path)
        elif (page := _PAGE_IRI.fullmatch(iri)) and (
            page["wikipedia"] or page["dbpedia"] or "en"
        ) == self._language:
            title = page["title"]
        # A section is not its page.
        title = normalise_title(unquote(title), self._site) if title and not iri.partition("#")[2] else None
        return PAGE + title if title else iri
