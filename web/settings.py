"""Where a server listens, and who may call it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import urlsplit

from kb.errors import InputError

TOKEN_VARIABLE = "CONCEPTARY_TOKEN"
HOSTS_VARIABLE = "CONCEPTARY_ALLOWED_HOSTS"
ORIGINS_VARIABLE = "CONCEPTARY_ALLOWED_ORIGINS"

_BASE_URL = re.compile(r"(https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)?((?:/[\w.~-]+)*)/?", re.ASCII)
_TOKEN = re.compile(r"[!-~]{16,}")


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    host: str = "127.0.0.1"
    port: int = 8000
    public: bool = False
    token: str | None = field(default=None, repr=False)
    base_url: str = ""
    """Where a proxy shows the server: a URL, or only a path."""
    allowed_hosts: Sequence[str] = ()
    allowed_origins: Sequence[str] = ()
    workers: int | None = None
    device: str = "auto"
    fast: bool = False
    """Links every request without the tagger and the search index."""
    queue: int = 192
    """How many requests may wait in each of a worker's lanes."""
    access_log: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.port <= 65535:
            raise InputError(f"The port must lie between 0 and 65535, not {self.port}.")
        if self.workers is not None and self.workers < 1:
            raise InputError("There must be at least one worker.")
        if not 0 <= self.queue <= 1000:
            raise InputError(f"The queue must lie between 0 and 1000, not {self.queue}.")
        if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", self.device):
            raise InputError(f"There is no device {self.device!r}. Use auto, cpu, cuda, cuda:N or mps.")
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise InputError(f"{TOKEN_VARIABLE} must have 16 or more ASCII characters, and no spaces.")
        if not _BASE_URL.fullmatch(self.base_url):
            raise InputError(
                f"{self.base_url!r} is no base URL. Write it like https://example.org/kb or /kb."
            )
        for name in (self.host, host_name(self.origin) or "localhost"):
            if not (is_loopback(name) or self.public or self.token):
                raise InputError(
                    f"At {name!r} others can read this knowledge base. Set {TOKEN_VARIABLE} to ask them "
                    "for a token, or give --public to let anyone in."
                )

    @cached_property
    def origin(self) -> str:
        """The base URL without its path."""
        return self.base_url.rstrip("/").removesuffix(self.prefix)

    @cached_property
    def prefix(self) -> str:
        return urlsplit(self.base_url).path.rstrip("/")

    def allows_host(self, header: str) -> bool:
        """Another site can point its own name at a loopback address, so there the name must be known."""
        name = host_name(f"//{header}")
        if is_loopback(name) or (name and name == host_name(self.origin)):
            return True
        if self.allowed_hosts:
            return bool(name) and name in (host_name(f"//{allowed}") for allowed in self.allowed_hosts)
        return self.public or not is_loopback(self.host)

    @property
    def allows_any_origin(self) -> bool:
        """A browser lends no other site its login, so a token guards against those too."""
        return bool(self.token or (self.public and not self.allowed_hosts) or "*" in self.allowed_origins)

    def allows_origin(self, origin: str) -> bool:
        return is_loopback(host_name(origin)) or origin in self.allowed_origins


def host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
