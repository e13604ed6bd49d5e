"""Prometheus metrics, and the access log. Both name a request by its route, which holds no user's text."""

import logging
import os
import time
from collections.abc import Sequence

from flask import Response, g, request
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

from linker.document import Document

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)
_METHODS = ("GET", "HEAD", "POST", "OPTIONS")
_log = logging.getLogger("conceptary.access")


class Metrics:
    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        self._requests = Counter(
            "conceptary_requests", "Requests answered.", ["method", "route", "status"], registry=own
        )
        self._seconds = Histogram(
            "conceptary_request_seconds", "Time to answer.", ["route"], buckets=_BUCKETS, registry=own
        )
        self.in_lane = Gauge(
            "conceptary_requests_in_lane",
            "Requests that run or wait.",
            ["lane"],
            multiprocess_mode="livesum",
            registry=own,
        )
        self._documents = Counter("conceptary_linked_documents", "Documents linked.", registry=own)
        self._characters = Counter("conceptary_linked_characters", "Characters linked.", registry=own)

    def count_linked(self, documents: Sequence[Document]) -> None:
        self._documents.inc(len(documents))
        self._characters.inc(sum(len(document.text) for document in documents))

    def start(self) -> None:
        g.started = time.perf_counter()

    def finish(self, reply: Response) -> Response:
        seconds = time.perf_counter() - g.started
        route = request.url_rule.rule if request.url_rule else "other"
        method = request.method if request.method in _METHODS else "other"
        self._requests.labels(method, route, reply.status_code).inc()
        self._seconds.labels(route).observe(seconds)
        _log.info("%s %s %d %.1f ms", method, route, reply.status_code, seconds * 1000)
        return reply

    def exposition(self) -> bytes:
        """Of all workers together."""
        if FOLDER_VARIABLE not in os.environ:
            return generate_latest(self._registry)
        shared = CollectorRegistry()
        multiprocess.MultiProcessCollector(shared)  # type: ignore[no-untyped-call]
        return generate_latest(shared)
