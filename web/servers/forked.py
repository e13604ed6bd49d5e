"""gunicorn: a process for each core, or only one where a GPU holds the model."""

import gc
import logging
import multiprocessing
import os
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from typing import Any

import loky
from flask import Flask
from gunicorn.app.base import BaseApplication
from prometheus_client import multiprocess, values
from threadpoolctl import threadpool_limits

from kb.errors import ConceptaryError, InputError
from kb.live import LiveKB
from linker.document import LinkOptions
from linker.pipeline import LiveLinker
from web.admission import threads_for
from web.app import create_app
from web.metrics import FOLDER_VARIABLE
from web.servers import DRAINING_SECONDS, KEEP_ALIVE_SECONDS, SWITCH_SECONDS
from web.settings import ServerSettings

_MOST_WORKERS_BY_DEFAULT = 8
_LONGEST_REQUEST_LINE = 8190


def serve(
    live: LiveKB, settings: ServerSettings, listener: socket.socket, on_ready: Callable[[], object]
) -> None:
    settings = planned(
        settings, not settings.fast and _is_accelerated(live, settings.device), loky.cpu_count()
    )
    parent = os.getpid()
    with tempfile.TemporaryDirectory(prefix="conceptary-metrics-") as metrics:
        try:
            _Gunicorn(live, settings, listener, metrics, on_ready).run()
        except SystemExit as end:
            # A worker is a fork, and must not go on to run the caller's code or clean up after it.
            if os.getpid() != parent:
                sys.stderr.flush()
                os._exit(end.code if isinstance(end.code, int) else 0)
            if end.code:
                raise ConceptaryError("The server's workers failed. The log above says why.") from None


def planned(settings: ServerSettings, is_accelerated: bool, cores: int) -> ServerSettings:
    """Settles how many workers there are, so that a GPU never holds more than one copy of the model."""
    if is_accelerated and (settings.workers or 1) > 1:
        raise InputError(
            "Each worker would put its own model on the GPU. Drop --workers, or give --device cpu."
        )
    wants_accelerator = is_accelerated or settings.device not in ("auto", "cpu")
    workers = settings.workers or (1 if wants_accelerator else min(cores, _MOST_WORKERS_BY_DEFAULT))
    # A tagger that is trained while several workers run stays off the GPU too.
    return replace(settings, workers=workers, device=settings.device if workers == 1 else "cpu")


def _is_accelerated(live: LiveKB, device: str) -> bool:
    """Asked in a process of its own: one that has looked for a GPU cannot hand it on to its forks."""
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(1, context, _remember, (live, device)) as pool:
        return pool.submit(_ask).result()


_asked: list[LiveLinker] = []


def _remember(live: LiveKB, device: str) -> None:
    _asked.append(LiveLinker(_reopened(live), device))


def _ask() -> bool:
    return _asked[0].current().runs_on_accelerator(LinkOptions())


def _reopened(live: LiveKB) -> LiveKB:
    """A database connection or a cluster's socket must not be used on both sides of a fork."""
    return LiveKB(live.folder, live.access, live.at)


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(
        self,
        live: LiveKB,
        settings: ServerSettings,
        listener: socket.socket,
        metrics: str,
        on_ready: Callable[[], object],
    ) -> None:
        self._live, self._settings, self._metrics = live, settings, metrics
        self._options = {
            "bind": f"fd://{listener.detach()}",
            "workers": settings.workers,
            "worker_class": "gthread",
            "threads": threads_for(settings.queue),
            "worker_connections": threads_for(settings.queue) + 1000,
            "timeout": 120,
            "graceful_timeout": DRAINING_SECONDS,
            "keepalive": KEEP_ALIVE_SECONDS,
            "limit_request_line": _LONGEST_REQUEST_LINE,
            "loglevel": "warning",
            "forwarder_headers": "",
            "control_socket_disable": True,
            "when_ready": lambda _: on_ready(),
            "child_exit": self._forget,
        }
        logging.getLogger("gunicorn.error").addFilter(_without_request)
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        """Runs in each worker. The lexicon is memory-mapped, so they all share one copy."""
        os.environ[FOLDER_VARIABLE] = self._metrics
        values.ValueClass = values.MultiProcessValue()  # type: ignore[no-untyped-call]
        cores = max(1, loky.cpu_count() // (self._settings.workers or 1))
        os.environ.setdefault("OMP_NUM_THREADS", str(cores))
        threadpool_limits(1, "blas")
        sys.setswitchinterval(SWITCH_SECONDS)
        app = create_app(_reopened(self._live), self._settings)
        gc.freeze()  # A batch makes many objects, and each collection would walk all that was imported.
        keep_warm = app.extensions["conceptary"].keep_warm
        threading.Thread(target=keep_warm, args=[threading.Event()], daemon=True).start()
        return app

    def _forget(self, _arbiter: object, worker: Any) -> None:
        multiprocess.mark_process_dead(worker.pid, self._metrics)  # type: ignore[no-untyped-call]


def _without_request(record: logging.LogRecord) -> bool:
    """gunicorn quotes the address of a malformed or failed request, and that may hold a document."""
    for opening in ("Invalid request", "Error handling request"):
        if str(record.msg).startswith(opening):
            record.msg, record.args, record.exc_info = f"{opening}.", (), None
    return True
