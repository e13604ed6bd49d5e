"""Talks to Elasticsearch or OpenSearch through the official client of whichever answers."""

import ssl
from collections.abc import Callable
from typing import Any, NamedTuple

import urllib3

from kb.errors import EngineError
from kb.search.engines import ClusterSettings

_VARIABLE = "CONCEPTARY_ELASTICSEARCH_"
_GREETING_SECONDS = 3.0
_CONNECTIONS_A_NODE = 16
_LONGEST_REASON = 200


class Refusal(EngineError):  # noqa: N818
    """The cluster answered, with an error."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class _Connection(NamedTuple):
    send: Callable[[str, str, bytes | None, dict[str, str]], Any]
    close: Callable[[], None]


class ClusterClient:
    """Every failure is an `EngineError`. One client may serve many threads."""

    def __init__(self, settings: ClusterSettings) -> None:
        self._settings = settings
        self.name = f"The cluster at {', '.join(settings.nodes)}"
        self.version: dict[str, Any] = {}
        """What the server says of its version; empty when the account may not ask."""
        self._connection: _Connection | None = self._connect()

    def request(self, method: str, path: str, body: bytes | None = None, *, lines: bool = False) -> Any:
        """The decoded reply. With `lines`, the body is one JSON value a line."""
        connection = self._connection = self._connection or self._connect()
        headers = {"accept": "application/json"}
        if body:
            headers["content-type"] = "application/x-ndjson" if lines else "application/json"
        try:
            reply = connection.send(method, path, body, headers)
        except Refusal:
            raise
        except EngineError:
            # Until the cluster is back, calls fail on the short greeting and not on the full time-out.
            self._connection = None
            raise
        if not isinstance(reply, dict):
            raise self._foreign()
        return reply

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def refusal(self, status: int, error: object) -> Refusal:
        """The error for a status, be it that of a reply or of one item in it."""
        reason = reason_of(error)
        if status == 401:
            message = f"refused the login. Set {_VARIABLE}USERNAME and _PASSWORD, or _API_KEY."
        elif status == 403 and "block" not in reason:
            message = f"forbids this ({reason}). Give the account rights on the indexes conceptary-*."
        elif reason.startswith("index_not_found"):
            message = (
                "lacks this knowledge base's index. "
                f"Run `conceptary reindex`, or set {_VARIABLE}URL to the cluster that has it."
            )
        elif status == 429 and "block" not in reason:
            message = f"is too busy ({reason}). Try again later."
        else:
            message = f"answered {status} ({reason}). Check its health, disk space and log."
        return Refusal(f"{self.name} {message}", status)

    def _connect(self) -> _Connection:
        tls = self._tls()
        greeting = self._greeting(tls)
        if greeting.status not in (200, 403, 404) and not 300 <= greeting.status < 400:
            raise self.refusal(greeting.status, greeting.reason)
        try:
            self.version = dict(greeting.json()["version"])
        except (ValueError, TypeError, KeyError):
            self.version = {}
        if greeting.headers.get("X-Elastic-Product") == "Elasticsearch":
            return self._elasticsearch(tls)
        # An account that may only search is forbidden the greeting.
        if "lucene_version" in self.version or greeting.status == 403:
            return self._opensearch(tls)
        raise self._foreign()

    def _tls(self) -> ssl.SSLContext | None:
        if not any(node.startswith("https:") for node in self._settings.nodes):
            return None
        try:
            return ssl.create_default_context(cafile=self._settings.ca_certs)
        except OSError:
            raise EngineError(
                f"Cannot read certificates from {self._settings.ca_certs}. "
                f"Set {_VARIABLE}CA_CERTS to a PEM file."
            ) from None

    def _login(self) -> dict[str, str]:
        settings = self._settings
        if settings.api_key:
            return {"authorization": f"ApiKey {settings.api_key}"}
        if settings.password:
            login = f"{settings.username}:{settings.password}"
            return urllib3.make_headers(basic_auth=login, basic_auth_encoding="utf-8")
        return {}

    def _greeting(self, tls: ssl.SSLContext | None) -> urllib3.BaseHTTPResponse:
        """The front page of the first node that is up. No redirect is followed: it would get the login."""
        seconds = min(_GREETING_SECONDS, self._settings.timeout)
        outcome: urllib3.BaseHTTPResponse | Exception = ValueError("it has no nodes")
        with urllib3.PoolManager(headers=self._login(), ssl_context=tls, retries=False) as pool:
            for node in self._settings.nodes:
                try:
                    outcome = pool.request("GET", node + "/", timeout=seconds, redirect=False)
                    if outcome.status < 500:
                        break
                except urllib3.exceptions.HTTPError as error:
                    outcome = error
        if isinstance(outcome, Exception):
            raise self._unreachable(outcome)
        return outcome

    def _options(self, tls: ssl.SSLContext | None) -> dict[str, Any]:
        nodes = self._settings.nodes
        return {
            "hosts": list(nodes),
            "headers": self._login(),
            # One try for each node, and one more for a connection that the server has closed.
            "max_retries": len(nodes),
            "retry_on_timeout": len(nodes) > 1,
            "retry_on_status": (502, 503, 504),
            **({"ssl_context": tls} if tls else {}),
        }

    def _elasticsearch(self, tls: ssl.SSLContext | None) -> _Connection:
        import elasticsearch

        client = elasticsearch.Elasticsearch(
            **self._options(tls),
            request_timeout=self._settings.timeout,
            connections_per_node=_CONNECTIONS_A_NODE,
        )

        def send(method: str, path: str, body: bytes | None, headers: dict[str, str]) -> Any:
            try:
                return client.perform_request(method, path, headers=headers, body=body).body
            except (elasticsearch.UnsupportedProductError, elasticsearch.SerializationError):
                raise self._foreign() from None
            except elasticsearch.ApiError as error:
                raise self.refusal(error.meta.status, error.body) from None
            except elasticsearch.ConnectionTimeout:
                raise self._timed_out() from None
            except elasticsearch.TransportError as error:
                raise self._unreachable(next(iter(error.errors), error)) from None

        return _Connection(send, client.close)

    def _opensearch(self, tls: ssl.SSLContext | None) -> _Connection:
        import opensearchpy

        client = opensearchpy.OpenSearch(
            **self._options(tls), timeout=self._settings.timeout, pool_maxsize=_CONNECTIONS_A_NODE
        )

        def send(method: str, path: str, body: bytes | None, headers: dict[str, str]) -> Any:
            try:
                return client.transport.perform_request(method, path, headers=headers, body=body)
            except opensearchpy.ConnectionTimeout:
                raise self._timed_out() from None
            except opensearchpy.ConnectionError as error:
                raise self._unreachable(error.info) from None
            except opensearchpy.TransportError as error:
                raise self.refusal(int(error.status_code), error.info or error.error) from None
            except (opensearchpy.SerializationError, UnicodeDecodeError):
                raise self._foreign() from None

        return _Connection(send, client.close)

    def _unreachable(self, error: object) -> EngineError:
        # The layers of the HTTP stack each wrap the cause; the innermost says it most plainly.
        while isinstance(error, BaseException) and not isinstance(error, OSError):
            if not (inner := error.__cause__ or error.__context__):
                break
            error = inner
        if isinstance(error, ssl.SSLCertVerificationError):
            return EngineError(
                f"{self.name} has a certificate that is not trusted ({error.verify_message}). "
                f"Check the host name, and set {_VARIABLE}CA_CERTS to the file of its CA."
            )
        cause = reason_of(getattr(error, "strerror", None) or error)
        return EngineError(
            f"{self.name} is unreachable ({cause}). Start it, or check the URL and its http or https."
        )

    def _timed_out(self) -> EngineError:
        return EngineError(
            f"{self.name} gave no answer in {self._settings.timeout:g} s. "
            f"Check its health, or raise {_VARIABLE}TIMEOUT."
        )

    def _foreign(self) -> EngineError:
        return EngineError(f"{self.name} does not answer like Elasticsearch or OpenSearch. Check the URL.")


def reason_of(error: object) -> str:
    """What went wrong, in one short line, from any of the shapes that the servers give an error."""
    if isinstance(error, dict):
        if inner := error.get("error") or next(iter(error.get("root_cause", ())), None):
            return reason_of(inner)
        if "type" in error:
            error = f"{error['type']}: {error.get('reason')}"
    printable = "".join(character if character.isprintable() else " " for character in str(error))
    return " ".join(printable.split())[:_LONGEST_REASON]
