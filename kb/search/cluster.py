"""The cluster engine: clauses as the queries that both Elasticsearch and OpenSearch accept."""

from collections.abc import Sequence
from typing import Any, assert_never

import msgspec

from kb.errors import EngineError
from kb.search.clauses import (
    FACET_CANDIDATES,
    FACET_SIZE,
    AnyTerm,
    Best,
    Clause,
    Combined,
    Numbered,
    Phrase,
    Prefix,
    Request,
    Response,
    Term,
)
from kb.search.cluster_client import ClusterClient, reason_of
from kb.search.document import NUMBER
from kb.search.engines import ClusterSettings

Json = dict[str, Any]

# Word frequencies from all shards, so that a ranking does not depend on their number.
_HEADER = {"search_type": "dfs_query_then_fetch"}
_TERMS_A_CLAUSE = 65_536
_encode_lines = msgspec.json.Encoder().encode_lines


class ClusterEngine:
    def __init__(self, settings: ClusterSettings, index_name: str) -> None:
        self._client = ClusterClient(settings)
        self._path = f"/{index_name}/_msearch"
        self._timeout = f"{round(settings.timeout * 1000)}ms"

    def search(self, requests: Sequence[Request]) -> list[Response]:
        if not requests:
            return []
        lines = [line for request in requests for line in (_HEADER, self.body(request))]
        reply = self._client.request("POST", self._path, _encode_lines(lines), lines=True)
        items = reply.get("responses", ())
        if len(items) != len(requests):
            raise self._incomplete(f"{len(items)} answers to {len(requests)} searches")
        return [self._response(request, item) for request, item in zip(requests, items, strict=True)]

    def body(self, request: Request) -> Json:
        """The search as the server gets it."""
        body = {
            "query": _compile(request.clause),
            "from": request.offset,
            "size": request.limit,
            # The sort values are all that a hit needs, so no document is read.
            "sort": ["_score", NUMBER],
            "stored_fields": "_none_",
            "track_total_hits": request.count,
            "timeout": self._timeout,
        }
        if request.facet_fields:
            body["aggs"] = {
                field: {"terms": {"field": field, "size": FACET_SIZE, "shard_size": FACET_CANDIDATES}}
                for field in request.facet_fields
            }
        return body

    def _response(self, request: Request, item: Json) -> Response:
        if "error" in item:
            raise self._client.refusal(item.get("status", 500), item)
        if item["timed_out"]:
            raise self._incomplete("the search timed out")
        shards = item["_shards"]
        if shards["failed"] or shards["successful"] < shards["total"]:
            reasons = [reason_of(failure["reason"]) for failure in shards.get("failures", ())]
            raise self._incomplete(f"a shard failed: {reasons[0] if reasons else 'it is unavailable'}")
        return Response(
            [(hit["sort"][1], hit["sort"][0]) for hit in item["hits"]["hits"]],
            item["hits"]["total"]["value"] if request.count else 0,
            {
                field: [(b["key"], b["doc_count"]) for b in item["aggregations"][field]["buckets"]]
                for field in request.facet_fields
            },
        )

    def _incomplete(self, why: str) -> EngineError:
        return EngineError(f"{self._client.name} answered only in part ({why}). Check its health.")


def _compile(clause: Clause) -> Json:
    match clause:
        case Phrase(field, text, weight):
            return {"match_phrase": {field: {"query": text, "boost": weight}}}
        case Term(field, value, weight):
            return {"term": {field: {"value": value, "boost": weight}}}
        case AnyTerm(field, [value], score):
            return _scored({"term": {field: value}}, score)
        case AnyTerm(field, values, score):
            return _scored(_any_of(field, values), score)
        case Numbered(highest, without):
            in_range = {"range": {NUMBER: {"lte": highest}}}
            return _scored({"bool": {"filter": in_range, "must_not": _any_of(NUMBER, without)}}, 0.0)
        case Prefix(field, start, score):
            return _scored({"prefix": {field: start}}, score)
        case Best([]) | Combined([], [], 1):
            return {"match_none": {}}  # the servers refuse the one, and take the other to match all
        case Best(options, share):
            return {"dis_max": {"queries": [_compile(part) for part in options], "tie_breaker": share}}
        case Combined(must, should, at_least):
            required = [_compile(part) for part in must]
            if not must and not at_least:
                required.append(_scored({"match_all": {}}, 0.0))
            optional = [_compile(part) for part in should]
            return {"bool": {"must": required, "should": optional, "minimum_should_match": at_least}}
        case _:
            assert_never(clause)


def _any_of(field: str, values: Sequence[str] | Sequence[int]) -> Json:
    if len(values) <= _TERMS_A_CLAUSE:
        return {"terms": {field: values}}
    starts = range(0, len(values), _TERMS_A_CLAUSE)
    return {"bool": {"should": [_any_of(field, values[start : start + _TERMS_A_CLAUSE]) for start in starts]}}


def _scored(query: Json, score: float) -> Json:
    return {"constant_score": {"filter": query, "boost": score}}
