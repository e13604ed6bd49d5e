"""What is served, and whether the server is well."""

from datetime import datetime
from typing import Literal

import msgspec
from flask import Blueprint, Response

from web import searching
from web.api.operations import operation
from web.limits import LIMITS, Limits
from web.problems import RequestError
from web.service import linker, service

blueprint = Blueprint("status", __name__)


class Info(msgspec.Struct):
    wiki: str
    language: str
    sources: list[str]
    partial: bool
    generation: str
    created: datetime
    engine: Literal["embedded", "cluster"]
    counts: dict[str, int]
    vocabularies: list[str]
    tags: list[str]
    seeds: list[str]
    profile: str
    removed: dict[str, int]
    notes: list[str]
    model: str
    limits: Limits


class Status(msgspec.Struct):
    status: str


@operation(blueprint, "/api/info")
def info() -> Info:
    """What the knowledge base holds, where it came from, and the server's limits."""
    summary, entry = linker().generation.store.summary, linker().generation.entry
    return Info(
        summary.site.name,
        summary.site.language,
        summary.sources,
        summary.partial,
        entry.name,
        entry.created,
        "cluster" if entry.cluster_index else "embedded",
        summary.counts,
        list(entry.vocabularies),
        [tag for tag, tagged in service().live.folder.manifest().tags.items() if tagged.name == entry.name],
        summary.seeds,
        summary.profile,
        summary.removed,
        summary.notes,
        linker().pin(service().options).model,
        LIMITS,
    )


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
