"""Runs the app under a production server: gunicorn's forked workers, or waitress's threads."""

import logging
import os
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kb.errors import InputError
from kb.live import LiveKB
from web.settings import ServerSettings

if TYPE_CHECKING:
    from web.servers.threaded import RunningServer

DRAINING_SECONDS = 30
KEEP_ALIVE_SECONDS = 75
"""Longer than a proxy's or a client's, so that theirs is the side that closes."""
# A thread that gave up the interpreter for a query waits this long to have it back from a long document.
SWITCH_SECONDS = 0.0005
_BACKLOG = 2048


def serve(live: LiveKB, settings: ServerSettings, on_listening: Callable[[str], object]) -> None:
    """Serves until a signal ends it."""
    live.generation().store.summary  # noqa: B018  A damaged store should fail here, with one line.
    _log_to_stderr(settings)
    # A fork cannot take along torch's threads or a GPU, and only the main thread gets signals.
    if hasattr(os, "fork") and "torch" not in sys.modules and _is_main_thread():
        from web.servers import forked

        with listen(settings) as listener:
            forked.serve(live, settings, listener, partial(on_listening, url_of(listener, settings)))
        return
    if (settings.workers or 1) > 1:
        raise InputError("Workers need Linux or macOS, the main thread, and torch not yet imported. Use one.")
    with start(live, settings) as server:
        on_listening(server.url)
        server.wait(until_signal=_is_main_thread())


def start(live: LiveKB, settings: ServerSettings) -> "RunningServer":
    from web.servers.threaded import RunningServer

    listener = listen(settings)
    return RunningServer(live, settings, listener, url_of(listener, settings))


def listen(settings: ServerSettings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise InputError(
            f"Cannot listen on {settings.host}, port {settings.port} ({cause}). Change --port or --host."
        ) from None


def url_of(listener: socket.socket, settings: ServerSettings) -> str:
    address, port = listener.getsockname()[:2]
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://{f'[{address}]' if ':' in address else address}:{port}{settings.prefix}"


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _log_to_stderr(settings: ServerSettings) -> None:
    log = logging.getLogger("conceptary")
    if not log.hasHandlers():
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter("%(asctime)s [%(process)d] %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)
    logging.getLogger("conceptary.access").setLevel(logging.INFO if settings.access_log else logging.WARNING)
