"""The methods that serve a knowledge base over HTTP."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from conceptary.api.base import OpenKB
from kb.live import LiveKB
from kb.search.engines import ClusterSettings

if TYPE_CHECKING:
    from web.servers.threaded import RunningServer
    from web.settings import ServerSettings

_CLUSTER_SECONDS = 5.0


def announce(url: str) -> None:
    print(f"Serving at {url}  (Ctrl+C stops it)", file=sys.stderr, flush=True)


class Serving(OpenKB):
    def serve(
        self,
        host: str = "127.0.0.1",
        port: int = 8000,
        *,
        public: bool = False,
        token: str | None = None,
        base_url: str = "",
        workers: int | None = None,
        device: str = "auto",
        fast: bool = False,
        queue: int = 192,
        access_log: bool = False,
        on_listening: Callable[[str], object] = announce,
    ) -> None:
        """Serves the pages and the HTTP API until SIGTERM or Ctrl+C.

        Any host but loopback needs `public`, or a `token`, which is CONCEPTARY_TOKEN by default.
        """
        from web import servers

        settings = _settings(
            token,
            host=host,
            port=port,
            public=public,
            base_url=base_url,
            workers=workers,
            device=device,
            fast=fast,
            queue=queue,
            access_log=access_log,
        )
        servers.serve(self._impatient(), settings, on_listening)

    def start_server(
        self,
        host: str = "127.0.0.1",
        port: int = 0,
        *,
        public: bool = False,
        token: str | None = None,
        base_url: str = "",
        device: str = "auto",
        fast: bool = False,
        queue: int = 192,
    ) -> "RunningServer":
        """Serves from threads in this process, by default on a free port. It has a `url` and a `close()`."""
        from web import servers

        settings = _settings(
            token,
            host=host,
            port=port,
            public=public,
            base_url=base_url,
            device=device,
            fast=fast,
            queue=queue,
        )
        return servers.start(self._impatient(), settings)

    def _impatient(self) -> LiveKB:
        """A build can wait long for a cluster. A caller should soon hear that it is down."""
        live = self._live

        def access(nodes: list[str]) -> ClusterSettings:
            is_set = os.environ.get("CONCEPTARY_ELASTICSEARCH_TIMEOUT")
            return live.access(nodes) if is_set else replace(live.access(nodes), timeout=_CLUSTER_SECONDS)

        return LiveKB(live.folder, access, live.at)


def _settings(token: str | None, **given: Any) -> "ServerSettings":
    from web.settings import HOSTS_VARIABLE, ORIGINS_VARIABLE, TOKEN_VARIABLE, ServerSettings

    hosts, origins = (
        os.environ.get(name, "").replace(",", " ") for name in (HOSTS_VARIABLE, ORIGINS_VARIABLE)
    )
    return ServerSettings(
        token=token if token is not None else os.environ.get(TOKEN_VARIABLE, "").strip() or None,
        allowed_hosts=hosts.split(),
        allowed_origins=[origin.rstrip("/") for origin in origins.split()],
        **given,
    )
