"""What one worker serves from, and what one request sees of it."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import cast

from flask import current_app, g, request, url_for

from kb.browsing import Catalogue
from kb.concept import Concept, ConceptRecord
from kb.errors import EngineError
from kb.generation import Generation
from kb.live import LiveKB
from kb.search.query import Query
from linker.corpus.searching import CorpusSearcher
from linker.document import Document, LinkOptions
from linker.pipeline import Linker, LiveLinker
from linker.topics.finding import TopicFinder
from web.metrics import Metrics
from web.problems import log_failure
from web.settings import ServerSettings

_SECONDS_BETWEEN_LOOKS = 1.0
_SLOW_FAILURE, _PAUSE_AFTER_IT = 1.0, 4.0  # seconds
_log = logging.getLogger("conceptary")


class Service:
    def __init__(self, live: LiveKB, settings: ServerSettings) -> None:
        self.live = live
        self.settings = settings
        self.linkers = LiveLinker(live, settings.device)
        self.options = LinkOptions(fast=settings.fast)
        """Those of a request that sets none."""
        self.catalogue = lru_cache(maxsize=2)(Catalogue)
        self.topic_finder = lru_cache(maxsize=1)(TopicFinder)
        self.corpora = CorpusSearcher(live.folder.corpora, live.access)
        self.metrics = Metrics()
        self.warmed = threading.Event()
        self._hung_until = 0.0

    @contextmanager
    def using_engine(self) -> Iterator[None]:
        """While a cluster hangs, one request in a while waits for it, and the others fail at once."""
        started = time.monotonic()
        if started < self._hung_until:
            raise EngineError("The search cluster hangs. Check its health.")
        if self._hung_until:
            self._hung_until = started + _PAUSE_AFTER_IT
        hung_until = 0.0
        try:
            yield
        except EngineError:
            if time.monotonic() - started > _SLOW_FAILURE:
                hung_until = time.monotonic() + _PAUSE_AFTER_IT
            raise
        finally:
            self._hung_until = hung_until

    def keep_warm(self, stop: threading.Event) -> None:
        """Loads each new generation and model, so that no caller has to wait for that."""
        warm, last_failure = None, ""
        while not stop.is_set():
            try:
                if (current := self.linkers.current()) is not warm:
                    self._warm(current)
                    _log.info("Generation %s is ready.", current.generation.entry.name)
                    warm, last_failure = current, ""
                self.warmed.set()
            except Exception as error:
                self.warmed.clear()
                if repr(error) != last_failure:
                    log_failure(error)
                last_failure = repr(error)
            stop.wait(_SECONDS_BETWEEN_LOOKS)

    def _warm(self, linker: Linker) -> None:
        generation = linker.generation
        hits = generation.searcher.search(Query(limit=5)).hits
        sample = Document(" ".join(f"{hit.concept.title}: {hit.snippet}" for hit in hits))
        linker.link([sample], self.options)
        generation.searcher.search(Query(text=sample.text[:20], prefix=True))
        self.catalogue(generation).largest_types()


def service() -> Service:
    return cast(Service, current_app.extensions["conceptary"])


def generation() -> Generation:
    """The same one all through a request."""
    if "generation" not in g:
        g.generation = service().live.generation()
    return cast(Generation, g.generation)


def linker() -> Linker:
    """Call it before `generation`, which then gives the linker's own."""
    if "linker" not in g:
        g.linker = service().linkers.current()
        g.generation = g.linker.generation
    return cast(Linker, g.linker)


def record_of(concept: Concept) -> ConceptRecord:
    return generation().store.concept(generation().find(concept.id))


def catalogue() -> Catalogue:
    return service().catalogue(generation())


def external_url(endpoint: str, **values: str) -> str:
    origin = service().settings.origin or request.host_url.rstrip("/")
    return origin + url_for(endpoint, **values)  # type: ignore[arg-type]
