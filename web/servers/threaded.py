"""waitress: threads in this process, for Windows, notebooks and programs that have other work."""

import logging
import signal
import socket
import threading
import time
from contextlib import suppress
from typing import Any, Self

import waitress
from waitress import wasyncore

from kb.live import LiveKB
from web.admission import threads_for
from web.app import create_app
from web.limits import LIMITS
from web.servers import DRAINING_SECONDS, KEEP_ALIVE_SECONDS
from web.settings import ServerSettings

_MOST_CONNECTIONS = 500  # what select() can watch on Windows
_LOOK_SECONDS = 0.2


class RunningServer:
    """Serves at `url` until it is closed."""

    def __init__(self, live: LiveKB, settings: ServerSettings, listener: socket.socket, url: str) -> None:
        self.url = url
        self._stop = threading.Event()
        self._sockets: dict[int, Any] = {}
        app = create_app(live, settings)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = waitress.create_server(
            app,
            self._sockets,
            sockets=[listener],
            threads=min(threads_for(settings.queue), _MOST_CONNECTIONS),
            connection_limit=_MOST_CONNECTIONS,
            channel_timeout=KEEP_ALIVE_SECONDS,
            # waitress reads a body before the app sees it. Up to here, the refusal is the app's own.
            max_request_body_size=2 * LIMITS.body_bytes,
        )
        self._threads = [
            threading.Thread(target=self._run, daemon=True),
            threading.Thread(target=app.extensions["conceptary"].keep_warm, args=[self._stop], daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def wait(self, until_signal: bool) -> None:
        before = signal.signal(signal.SIGTERM, signal.default_int_handler) if until_signal else None
        try:
            with suppress(KeyboardInterrupt):
                while not self._stop.wait(_LOOK_SECONDS):
                    pass
        finally:
            if until_signal:
                signal.signal(signal.SIGTERM, before)

    def close(self) -> None:
        """Takes no new connection, and answers the requests that it has."""
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def _run(self) -> None:
        while not self._stop.is_set():
            self._turn()
        self._server.accepting = False
        deadline = time.monotonic() + DRAINING_SECONDS
        while time.monotonic() < deadline and any(map(_is_busy, [*self._server.active_channels.values()])):
            self._turn()
        self._server.task_dispatcher.shutdown()
        wasyncore.close_all(self._sockets)

    def _turn(self) -> None:
        wasyncore.loop(_LOOK_SECONDS, use_poll=True, map=self._sockets, count=1)


def _is_busy(channel: Any) -> bool:
    return bool(channel.request or channel.requests or channel.total_outbufs_len)
