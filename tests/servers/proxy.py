"""A loopback reverse proxy that puts faults, logins and TLS in front of a real server.

A hook takes the request and a function that sends it on, and returns the reply:

    def busy(request, forward):
        return Reply(429) if request.path.endswith("/_bulk") else forward(request)

    proxy = start_proxy(server_url, busy)      # then talk to proxy.url
"""

import json
import socket
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import urllib3

_OF_ONE_HOP = {"connection", "content-length", "host", "keep-alive", "transfer-encoding", "accept-encoding"}


@dataclass
class Request:
    method: str
    path: str
    """With its query string."""
    headers: dict
    """By lower-cased name, as a reply's are."""
    body: bytes


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)

    def json(self):
        return json.loads(self.body)

    def with_json(self, value):
        headers = {**self.headers, "content-type": "application/json"}
        return Reply(self.status, json.dumps(value).encode(), headers)


class Proxy:
    """`hooks` may be changed at any time; the first is outermost. A hook that returns None hangs up."""

    def __init__(self, upstream, *hooks, tls=None):
        self.hooks = list(hooks)
        self.requests = []
        self.stopped = threading.Event()
        """A hook waits for this to never answer."""
        self._upstream = upstream.rstrip("/")
        self._tls = tls
        self._port = 0
        self.start()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._port}"

    def start(self):
        """After `stop`, listens on the same port again."""
        self.stopped.clear()
        self._pool = urllib3.PoolManager(retries=False, maxsize=8)
        self._server = _Server(("127.0.0.1", self._port), partial(_Handler, self._answer), self._tls)
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        """Dies as a server does: open connections are cut, and new ones refused."""
        if not self.stopped.is_set():
            self._server.shutdown()
            self._server.cut_connections()
            self.stopped.set()
            self._server.server_close()
            self._pool.clear()

    def _answer(self, request):
        self.requests.append(request)
        forward = self._forward
        for hook in reversed(self.hooks):
            forward = partial(lambda hook, inner, request: hook(request, inner), hook, forward)
        return forward(request)

    def _forward(self, request):
        url = self._upstream + request.path
        reply = self._pool.urlopen(
            request.method, url, body=request.body or None, headers=request.headers, redirect=False
        )
        return Reply(reply.status, reply.data, _end_to_end(reply.headers))


class _Server(ThreadingHTTPServer):
    def __init__(self, address, handler, tls):
        super().__init__(address, handler)
        self._tls = tls
        self._connections = []

    def get_request(self):
        connection, address = super().get_request()
        if self._tls:
            connection = self._tls.wrap_socket(connection, server_side=True, do_handshake_on_connect=False)
        self._connections.append(connection)
        return connection, address

    def cut_connections(self):
        for connection in self._connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, answer, *arguments):
        self._answer = answer
        with suppress(OSError):  # the client gave up, or refused the certificate
            super().__init__(*arguments)

    def _relay(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        reply = self._answer(Request(self.command, self.path, _end_to_end(self.headers), body))
        if reply is None:
            self.close_connection = True
            return
        self.send_response_only(reply.status)
        for name, value in {"content-length": len(reply.body), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = _relay  # noqa: N815


def _end_to_end(headers):
    return {name.lower(): value for name, value in headers.items() if name.lower() not in _OF_ONE_HOP}


@pytest.fixture
def start_proxy():
    """Takes the arguments of `Proxy`, and stops each proxy after the test."""
    with ExitStack() as stack:

        def start(*arguments, **options):
            proxy = Proxy(*arguments, **options)
            stack.callback(proxy.stop)
            return proxy

        yield start
