"""Speaks MediaWiki's Action API."""

import html
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin, urlsplit

import msgspec
import requests
from urllib3.exceptions import MaxRetryError

from indexer.sources.etiquette import Caller, Etiquette, PassingFaultError, checked_url, is_wikimedia
from kb.errors import InputError, SourceError
from kb.progress import Progress

Reply = dict[str, Any]

_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
_API_LINK = re.compile(r'<link rel="EditURI"[^>]* href="([^"]+)"')
_PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")
_PASSING_STATUSES = (408, 429)
_WHAT_TO_GIVE = "Give --wiki a language code such as de, or the URL of a wiki's api.php."


class RefusalError(SourceError):
    """The API answered with an error that asking again will not cure."""


class ActionApi:
    def __init__(self, wiki: str, etiquette: Etiquette, progress: Progress) -> None:
        """`wiki` is a Wikipedia's language code, or the URL of a wiki's API or of any of its pages."""
        self.url = wiki_url(wiki)
        self.caller = Caller("The wiki", self.url, etiquette, progress)
        self._timeout = etiquette.timeout
        self._has_answered = False
        self._session = requests.Session()
        self._session.headers["User-Agent"] = etiquette.user_agent(self.url, "requests")

    def close(self) -> None:
        self._session.close()

    def call(self, **parameters: object) -> Reply:
        if not self.url.endswith("/api.php"):
            self.url = self.caller.call(self._discover)
        form = {"format": "json", "formatversion": 2, "maxlag": 5, **parameters}
        return self.caller.call(lambda: self._post(form))

    def query(self, **parameters: object) -> Iterator[Reply]:
        """The `query` part of each reply, to the last continuation."""
        continuation: Reply | None = {}
        while continuation is not None:
            reply = self.call(action="query", **parameters, **continuation)
            yield reply.get("query", {})
            if continuation and reply.get("continue") == continuation:
                raise self.caller.gave_up("keeps sending the same part of its answer")
            continuation = reply.get("continue")

    def _post(self, form: dict[str, object]) -> Reply:
        # Fifty long titles would not fit into a URL. The promise lets Wikimedia's nearest site answer.
        promise = {"Promise-Non-Write-API-Action": "true"}
        response = self._send("POST", data=form, headers=promise, allow_redirects=False)
        try:
            reply: Reply = msgspec.json.decode(response.content, type=Reply)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise PassingFaultError("the reply is cut off or no JSON") from None
        if error := reply.get("error"):
            code, info = (
                (error.get("code", ""), error.get("info", "")) if isinstance(error, dict) else ("", error)
            )
            if code.startswith(_PASSING_ERRORS):
                raise PassingFaultError(f"{code}: {info}", response.headers.get("Retry-After"))
            cause = " ".join(f"{code}: {info}".split())[:200]
            raise RefusalError(
                f"{self.caller.name} refuses a request ({cause}). Build from its dump instead."
            )
        if reply.keys().isdisjoint(["query", "parse", "batchcomplete", "continue"]):
            raise PassingFaultError("the reply is not MediaWiki's")
        return reply

    def _discover(self) -> str:
        """Every MediaWiki page names the API. Only its path is taken, so no other host is called."""
        link = _API_LINK.search(self._send("GET").text)
        path = urlsplit(html.unescape(link[1])).path if link else ""
        if not path.endswith("/api.php"):
            raise InputError(f"{self.url} is no MediaWiki page. {_WHAT_TO_GIVE}")
        return urlsplit(self.url)._replace(path=path, query="", fragment="").geturl()

    def _send(self, method: str, **options: Any) -> requests.Response:
        try:
            response = self._session.request(method, self.url, timeout=self._timeout, **options)
        except requests.Timeout:
            raise PassingFaultError(f"no answer in {self._timeout:g} s") from None
        except requests.RequestException as error:
            # A host that was never reached is more likely misspelt than busy.
            if not self._has_answered and error.args and isinstance(error.args[0], MaxRetryError):
                raise SourceError(
                    f"Cannot reach the wiki at {self.url}. Check the address and the network, or use --dump."
                ) from None
            raise PassingFaultError("the connection broke") from None
        self._has_answered = True
        status = response.status_code
        if status >= 500 or status in _PASSING_STATUSES:
            raise PassingFaultError(f"HTTP {status}", response.headers.get("Retry-After"))
        if response.is_redirect:
            moved = urljoin(self.url, response.headers["Location"])
            raise InputError(f"The wiki at {self.url} has moved to {moved}. Give that to --wiki.")
        if status in (401, 403):
            raise SourceError(
                f"{self.caller.name} forbids this (HTTP {status}). Check --contact, or use --dump."
            )
        if status != 200:
            raise InputError(f"There is no wiki at {self.url} (HTTP {status}). {_WHAT_TO_GIVE}")
        return response


def wiki_url(wiki: str) -> str:
    wiki = wiki.strip()
    if _LANGUAGE_CODE.fullmatch(wiki.lower()):
        wiki = f"{wiki.lower()}.wikipedia.org"
    url = checked_url(wiki if "://" in wiki else f"https://{wiki}", "--wiki")
    parts = urlsplit(url)
    if is_wikimedia(url):
        return f"https://{(parts.hostname or '').replace('.m.', '.')}/w/api.php"
    return parts._replace(query="", fragment="").geturl() if parts.path.endswith("/api.php") else url
