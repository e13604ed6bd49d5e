"""How to reach a search cluster: from the URLs that the user gave, and from the environment."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from conceptary.variables import read_variables
from kb.errors import InputError
from kb.search.engines import ClusterAccess, ClusterSettings
from web.settings import is_loopback

_PREFIX = "CONCEPTARY_ELASTICSEARCH_"
_URL_VARIABLE = _PREFIX + "URL"
_DEFAULT_PORTS = {"http": 80, "https": 443}


class _Node(NamedTuple):
    url: str
    """In one spelling, with its port and without credentials."""
    host: str
    username: str | None
    password: str | None


def default_nodes() -> list[str]:
    """The nodes in CONCEPTARY_ELASTICSEARCH_URL, without credentials."""
    return _urls(_nodes_in_environment())


def cluster_settings(urls: Sequence[str]) -> ClusterSettings:
    """The settings for nodes that the user named. A login within a URL beats the variables."""
    nodes = _parse_all(urls)
    if not nodes:
        raise InputError(f"Name a cluster with --elasticsearch URL or {_URL_VARIABLE}.")
    settings = ClusterSettings(tuple(_urls(nodes)), **_variables())
    also_in_environment = [node for node in _nodes_in_environment() if node.url in settings.nodes]
    for node in [*nodes, *also_in_environment]:
        if node.username:
            password = node.password or settings.password
            return replace(settings, username=node.username, password=password, api_key=None)
    return settings


def cluster_access(named: Sequence[str] = ()) -> ClusterAccess:
    """Reaches the cluster that a manifest records. `named` are the URLs that the user gave now.

    Whoever made a knowledge base wrote its manifest, so that alone never decides where credentials go.
    """

    def access(recorded: list[str]) -> ClusterSettings:
        nodes = _parse_all(recorded)
        # A copy of the folder may see the same cluster under another address, as a container does.
        if now_at := named or default_nodes():
            return cluster_settings(now_at)
        settings = cluster_settings(_urls(nodes))
        remote = [node.url for node in nodes if not is_loopback(node.host)]
        if remote and (settings.api_key or settings.password):
            raise InputError(
                f"This knowledge base's index is at {', '.join(remote)}, and your credentials go only to "
                f"a cluster that you name. If you trust it, name it with --elasticsearch or {_URL_VARIABLE}."
            )
        return settings

    return access


def _nodes_in_environment() -> list[_Node]:
    return _parse_all([os.environ.get(_URL_VARIABLE, "")])


def _urls(nodes: list[_Node]) -> list[str]:
    return list(dict.fromkeys(node.url for node in nodes))


def _parse_all(urls: Sequence[str]) -> list[_Node]:
    # A comma within a password separates nothing.
    parts = (part.strip(", \t\r\n") for url in urls for part in re.split(r"[,\s](?=\w+://)", url))
    return [_parse(part) for part in parts if part]


def _parse(url: str) -> _Node:
    try:
        parts = urlsplit(url)
        host, path = parts.hostname or "", parts.path.rstrip("/")
        # The clients parse the URL again, so only what they cannot read differently is let through.
        if not re.fullmatch(r"[\w.:-]+ [\w./~-]*", f"{host} {path}") or parts.query or parts.fragment:
            raise ValueError(url)
        port = parts.port or _DEFAULT_PORTS[parts.scheme]
        if parts.scheme not in _DEFAULT_PORTS:
            raise ValueError(url)
    except (ValueError, KeyError):
        shown = re.sub(r"^(\w+://)?.*@", r"\1***@", url, flags=re.DOTALL)
        raise InputError(
            f"{shown!r} is no cluster URL. Write it like http://127.0.0.1:9200, "
            f"with any password in {_PREFIX}PASSWORD."
        ) from None
    address = f"[{host}]" if ":" in host else host
    username, password = (unquote(part) if part else None for part in (parts.username, parts.password))
    return _Node(f"{parts.scheme}://{address}:{port}{path}", host, username, password)


def _variables() -> dict[str, Any]:
    """The settings in the environment. Pydantic is slow to import, and only a cluster needs it."""
    from pydantic import Field, FilePath
    from pydantic_settings import BaseSettings, SettingsConfigDict

    class Variables(BaseSettings):
        model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True)

        ca_certs: FilePath | None = None
        api_key: str | None = Field(None, pattern=r"^[A-Za-z0-9+/=_-]+$")
        username: str | None = None
        password: str | None = None
        shards: int | None = Field(None, ge=1, le=1024)
        replicas: int | None = Field(None, ge=0)
        timeout: float | None = Field(None, gt=0, le=86_400)

    return read_variables(Variables)
