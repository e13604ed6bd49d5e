"""What is served, and whether the server is well."""

from typing import Literal

import msgspec
from flask import Blueprint, Response

from kb import info as described
from web import searching
from web.api.operations import operation
from web.limits import LIMITS, Limits
from web.problems import RequestError
from web.service import linker, service

blueprint = Blueprint("status", __name__)


class Info(described.Info, frozen=True):
    engine: Literal["embedded", "cluster"]
    model: str
    limits: Limits


class Status(msgspec.Struct):
    status: str


@operation(blueprint, "/api/info")
def info() -> Info:
    """What the knowledge base holds, where it came from, and the server's limits."""
    current = linker()
    facts = msgspec.structs.asdict(described.Info.of(current.generation, service().live.folder.manifest()))
    # A cluster's address is not for callers.
    facts["engine"] = "cluster" if current.generation.entry.cluster_index else "embedded"
    return Info(**facts, model=current.pin(service().options).model, limits=LIMITS)


@operation(blueprint, "/healthz")
def liveness() -> Status:
    """Whether the process answers. It needs no token."""
    return Status("ok")


@operation(blueprint, "/readyz")
def readiness() -> Status:
    """Whether the lexicon and the model are loaded, and the search engine answers. It needs no token."""
    if not service().warmed.is_set():
        raise RequestError("The server has not loaded its knowledge base and model yet.", status=503)
    searching.search(searching.SearchParameters(limit=0))
    return Status("ready")


@operation(blueprint, "/metrics", replies={"text/plain": str})
def metrics() -> Response:
    """Prometheus metrics, summed over the workers."""
    return Response(service().metrics.exposition(), content_type="text/plain; version=0.0.4; charset=utf-8")
