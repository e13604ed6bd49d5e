"""How a shared service is called: by name, one request at a time, and with patience."""

import math
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import TypeVar
from urllib.parse import quote, urlsplit

import tenacity

from kb.errors import InputError, SourceError
from kb.progress import Progress

Answer = TypeVar("Answer")

_WIKIMEDIA = re.compile(
    r"(?:.+\.)?(?:wik(?:ipedia|idata|imedia|tionary|ibooks|iquote|isource|inews|iversity|ivoyage)|mediawiki)\.org"
)
_REQUESTS_PER_MINUTE = 190
_ATTEMPTS = 10
_LONGEST_BACKOFF = 60
_LONGEST_RETRY_AFTER = 900
# Wikimedia's robot policy asks for this pause after a request that took longer than a second.
_SLOW_REQUEST, _PAUSE_AFTER_SLOW_REQUEST = 1.0, 5.0


@dataclass(frozen=True)
class Etiquette:
    contact: str = ""
    """The operator's e-mail address or URL."""
    requests_per_minute: float | None = None
    """By default within Wikimedia's limit, and unlimited on the user's own machine."""
    retry_seconds: float = 5
    timeout: float = 70
    """Just over the minute after which Wikidata gives up by itself."""

    def check(self, url: str) -> None:
        if not self.contact and is_wikimedia(url):
            raise InputError(
                "Wikimedia asks who runs a harvest. "
                "Give your e-mail address or URL with --contact or CONCEPTARY_CONTACT."
            )

    def user_agent(self, url: str, library: str) -> str:
        self.check(url)
        contact = quote(self.contact, safe="@:/+;,?=&#% ")
        operator = f" ({contact})" if contact else ""
        return f"Conceptary/{version('conceptary')}{operator} {library}/{version(library)}"


class PassingFaultError(Exception):
    """Asking again may help."""

    def __init__(self, cause: str, retry_after: str | None = None) -> None:
        super().__init__(" ".join(cause.split())[:200])
        self.seconds = _seconds(retry_after or "")


class Caller:
    """Paces and repeats the requests to one service."""

    def __init__(self, name: str, url: str, etiquette: Etiquette, progress: Progress) -> None:
        self.name = f"{name} at {url}"
        is_local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
        self.interval = 60 / (
            etiquette.requests_per_minute or (math.inf if is_local else _REQUESTS_PER_MINUTE)
        )
        self._pauses_when_slow = is_wikimedia(url)
        self._first_wait = etiquette.retry_seconds
        self._progress = progress
        self._ready_at = 0.0

    def call(self, request: Callable[[], Answer]) -> Answer:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PassingFaultError),
            stop=tenacity.stop_after_attempt(_ATTEMPTS),
            wait=self._wait,
            before_sleep=self._announce,
            reraise=True,
        )
        try:
            return retrying(lambda: self._paced(request))
        except PassingFaultError as fault:
            raise self.gave_up(f"failed {_ATTEMPTS} times in a row ({fault})") from None

    def gave_up(self, cause: str) -> SourceError:
        return SourceError(f"{self.name} {cause}. Run the same command later: it goes on where it stopped.")

    def _paced(self, request: Callable[[], Answer]) -> Answer:
        time.sleep(max(0.0, self._ready_at - time.monotonic()))
        started = time.monotonic()
        try:
            return request()
        finally:
            ended = time.monotonic()
            self._ready_at = started + self.interval
            if self._pauses_when_slow and ended - started > _SLOW_REQUEST:
                self._ready_at = max(self._ready_at, ended + _PAUSE_AFTER_SLOW_REQUEST)

    def _wait(self, state: tenacity.RetryCallState) -> float:
        asked = _fault(state).seconds
        if asked > _LONGEST_RETRY_AFTER:
            raise self.gave_up(f"asks for a pause of {asked / 60:,.0f} minutes")
        return max(asked, min(self._first_wait * 1.5 ** (state.attempt_number - 1), _LONGEST_BACKOFF))

    def _announce(self, state: tenacity.RetryCallState) -> None:
        self._progress.note(f"{self.name}: {_fault(state)}. Trying again in {state.upcoming_sleep:.0f} s.")


def is_wikimedia(url: str) -> bool:
    return bool(_WIKIMEDIA.fullmatch(urlsplit(url).hostname or ""))


def checked_url(url: str, option: str) -> str:
    """A knowledge base records the URL, so it may hold no login."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.username is not None:
            raise InputError(f"The URL of {option} holds a login, which is not supported. Leave it out.")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in url:
            return url
    raise InputError(f"{url!r} is no URL for {option}. Write it like https://host/path.")


def _fault(state: tenacity.RetryCallState) -> PassingFaultError:
    fault = state.outcome.exception() if state.outcome else None
    assert isinstance(fault, PassingFaultError)
    return fault


def _seconds(retry_after: str) -> float:
    """The header holds a number, which may be fractional, or a date."""
    if re.fullmatch(r"\d+(?:\.\d+)?", retry_after.strip()):
        return float(retry_after)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    return 0
