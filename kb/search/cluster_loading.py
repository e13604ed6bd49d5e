"""Makes, fills and drops an index in a cluster."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import chain
from typing import Any

import msgspec
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from kb.errors import EngineError
from kb.search.analysis import STEMMERS
from kb.search.cluster_client import ClusterClient, Refusal
from kb.search.document import NAME_TRIGRAMS, NUMBER, IndexDocument, Layout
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


def load(
    settings: ClusterSettings, name: str, language: str, documents: Iterable[IndexDocument], layout: Layout
) -> None:
    """Returns once every document can be searched."""
    with closing(ClusterClient(settings)) as client:
        definition = _encode(_definition(settings, language, layout, client.version))
        _patiently()(client.request, "PUT", f"/{name}", definition)
        sent = _send_all(client, name, _additions(documents, layout))
        # Replicas copy the finished index, which costs less than indexing everything again.
        finished = {"index": {"number_of_replicas": settings.replicas, "refresh_interval": None}}
        _patiently()(client.request, "POST", f"/{name}/_refresh")
        held = _patiently()(client.request, "GET", f"/{name}/_count").get("count")
        if held != sent:
            raise EngineError(f"{client.name} holds {held} of {sent} entries. Check its log, and try again.")
        _patiently()(client.request, "PUT", f"/{name}/_settings", _encode(finished))


def change(
    settings: ClusterSettings,
    name: str,
    added: Iterable[IndexDocument],
    removed: Sequence[int],
    layout: Layout,
) -> None:
    """Returns once searches see the change."""
    with closing(ClusterClient(settings)) as client:
        # A lost index must fail here: the first addition would make a new one, with other fields.
        _patiently()(client.request, "GET", f"/{name}/_count")
        removals = (_encode({"delete": {"_id": str(number)}}) + b"\n" for number in removed)
        _send_all(client, name, chain(removals, _additions(added, layout)))
        _patiently()(client.request, "POST", f"/{name}/_refresh")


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


def _definition(
    settings: ClusterSettings, language: str, layout: Layout, version: dict[str, Any]
) -> dict[str, Any]:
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
    fields: dict[str, Any] = {NUMBER: {"type": "integer", "index": layout.changes}}
    fields |= {field: {"type": "text", "analyzer": "prose"} for field in layout.text}
    fields |= {
        field: {"type": "keyword", "doc_values": field in layout.facets, "norms": field == NAME_TRIGRAMS}
        for field in layout.keywords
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


def _additions(documents: Iterable[IndexDocument], layout: Layout) -> Iterator[bytes]:
    for document in documents:
        document = document | {field: [_BLANK] for field in layout.text if not document[field]}
        # With an id, a document that is sent twice is held once.
        yield b"%b\n%b\n" % (_encode({"index": {"_id": str(document[NUMBER])}}), _encode(document))


def _batches(actions: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for action in actions:
        batch.append(action)
        size += len(action)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _send_all(client: ClusterClient, name: str, actions: Iterable[bytes]) -> int:
    """The cluster indexes one batch while the next is being made."""
    sent, sending = 0, None
    with ThreadPoolExecutor(1) as sender:
        for batch in _batches(actions):
            _wait(sending)
            sending = sender.submit(_patiently(), _send, client, name, batch[:])
            sent += len(batch)
        _wait(sending)
    return sent


def _send(client: ClusterClient, name: str, waiting: list[bytes]) -> None:
    """Takes what the cluster accepts out of `waiting`, so that another try sends only the rest."""
    items = client.request("POST", f"/{name}/_bulk", b"".join(waiting), lines=True).get("items", ())
    if len(items) != len(waiting):
        raise EngineError(f"{client.name} confirmed {len(items)} of {len(waiting)} entries. Check its log.")
    refused = [
        (line, outcome)
        for line, item in zip(waiting, items, strict=True)
        for outcome in item.values()
        if outcome["status"] > 201 and outcome.get("result") != "not_found"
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
