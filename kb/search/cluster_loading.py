"""Makes, fills and drops a generation's index in a cluster."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any

import msgspec
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from kb.errors import EngineError
from kb.search.analysis import STEMMERS
from kb.search.cluster_client import ClusterClient, Refusal
from kb.search.document import (
    FACET_FIELDS,
    KEYWORD_FIELDS,
    NAME_TRIGRAMS,
    NUMBER,
    TEXT_WEIGHTS,
    IndexDocument,
)
from kb.search.engines import ClusterSettings

_BETWEEN_WORDS = ["whitespace", "punctuation", "symbol"]
_BATCH_BYTES = 2_000_000
# BM25 counts the documents that have a field in a cluster, and all documents in the embedded engine.
# This word stands in for a missing text, so that the two rank alike.
_BLANK = "0blank0"
_TOO_BUSY = 429
_TRIES = 10
_PAUSE = wait_exponential(multiplier=0.1, max=20)  # 45 s over all tries

_encode = msgspec.json.encode


def load(settings: ClusterSettings, name: str, language: str, documents: Iterable[IndexDocument]) -> None:
    """Returns once every document can be searched."""
    with closing(ClusterClient(settings)) as client, ThreadPoolExecutor(1) as sender:
        definition = _encode(_definition(settings, language, client.version))
        _patiently()(client.request, "PUT", f"/{name}", definition)
        # The cluster indexes one batch while the next is being made.
        sent, sending = 0, None
        for batch in _batches(documents):
            _wait(sending)
            sending = sender.submit(_patiently(), _send, client, name, batch[:])
            sent += len(batch)
        _wait(sending)
        # Replicas copy the finished index, which costs less than indexing everything again.
        finished = {"index": {"number_of_replicas": settings.replicas, "refresh_interval": None}}
        _patiently()(client.request, "POST", f"/{name}/_refresh")
        held = _patiently()(client.request, "GET", f"/{name}/_count").get("count")
        if held != sent:
            raise EngineError(
                f"{client.name} holds {held} of {sent} concepts. Check its log, and build again."
            )
        _patiently()(client.request, "PUT", f"/{name}/_settings", _encode(finished))


def drop(settings: ClusterSettings, name: str) -> bool:
    """Whether the index was there."""
    with closing(ClusterClient(settings)) as client:
        try:
            client.request("DELETE", f"/{name}")
        except Refusal as refusal:
            if refusal.status != 404:
                raise
            return False
    return True


def _definition(settings: ClusterSettings, language: str, version: dict[str, Any]) -> dict[str, Any]:
    """The embedded engine's fields and analysis, in the servers' words."""
    stemmer = (
        {"stems": {"type": "snowball", "language": STEMMERS[language].title()}}
        if language in STEMMERS
        else {}
    )
    analysis = {
        "tokenizer": {"words": {"type": "char_group", "tokenize_on_chars": _BETWEEN_WORDS}},
        "filter": stemmer,
        "analyzer": {"prose": {"tokenizer": "words", "filter": ["lowercase", "asciifolding", *stemmer]}},
    }
    fields: dict[str, Any] = {NUMBER: {"type": "integer", "index": False}}
    fields |= {field: {"type": "text", "analyzer": "prose"} for field in TEXT_WEIGHTS}
    fields |= {
        field: {"type": "keyword", "doc_values": field in FACET_FIELDS, "norms": field == NAME_TRIGRAMS}
        for field in KEYWORD_FIELDS
    }
    # OpenSearch 3 dropped the factor k1 + 1 from BM25, and the plan's fixed scores are balanced against it.
    rescaled = version.get("distribution") == "opensearch" and int(version["number"].partition(".")[0]) >= 3
    return {
        "settings": {
            "number_of_shards": settings.shards,
            "number_of_replicas": 0,
            "refresh_interval": -1,
            "similarity": {"default": {"type": "LegacyBM25" if rescaled else "BM25"}},
            "analysis": analysis,
        },
        # The store has all that a hit shows.
        "mappings": {"dynamic": "strict", "_source": {"enabled": False}, "properties": fields},
    }


def _batches(documents: Iterable[IndexDocument]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for document in documents:
        document = document | {field: [_BLANK] for field in TEXT_WEIGHTS if not document[field]}
        # With an id, a document that is sent twice is held once.
        batch.append(b"%b\n%b\n" % (_encode({"index": {"_id": str(document[NUMBER])}}), _encode(document)))
        size += len(batch[-1])
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _send(client: ClusterClient, name: str, waiting: list[bytes]) -> None:
    """Takes what the cluster accepts out of `waiting`, so that another try sends only the rest."""
    items = client.request("POST", f"/{name}/_bulk", b"".join(waiting), lines=True).get("items", ())
    if len(items) != len(waiting):
        raise EngineError(f"{client.name} confirmed {len(items)} of {len(waiting)} concepts. Check its log.")
    refused = [
        (line, item["index"])
        for line, item in zip(waiting, items, strict=True)
        if item["index"]["status"] > 201
    ]
    waiting[:] = [line for line, _ in refused]
    if refused:
        worst = min((item for _, item in refused), key=lambda item: item["status"] == _TOO_BUSY)
        raise client.refusal(worst["status"], worst)


def _patiently() -> Retrying:
    return Retrying(
        retry=retry_if_exception(lambda error: isinstance(error, Refusal) and error.status == _TOO_BUSY),
        stop=stop_after_attempt(_TRIES),
        wait=_PAUSE,
        reraise=True,
    )


def _wait(sending: Future[None] | None) -> None:
    if sending:
        sending.result()
