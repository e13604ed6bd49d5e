"""Times typed search from Python against the same query sent straight to the engine.

    python -m benchmarks.searching --data DIR --kb KB

The bare query is made beforehand, and gives only numbers and scores. `search` also plans it, corrects its
spelling, and reads each hit's concept and snippet. The cluster is an OpenSearch that this starts on loopback.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
import urllib3

import conceptary
from benchmarks import inputs
from benchmarks.options import parser_for
from benchmarks.tables import header, note, row
from kb.search.clauses import Request
from kb.search.query import Query
from kb.search.searcher import Searcher
from tests.servers.opensearch import running_opensearch

_TYPE = "disease"
_HITS = 10

Prepare = Callable[[Request], Callable[[], int]]
"""Gives the call that sends a request straight to an engine, and returns how many match."""


def _embedded(searcher: Searcher) -> Prepare:
    def prepare(request: Request) -> Callable[[], int]:
        query = searcher.engine._compile(request.clause)
        return lambda: searcher.engine._searcher.search(query, _HITS, True).count

    return prepare


def _cluster(searcher: Searcher, url: str, index: str) -> Prepare:
    pool = urllib3.connection_from_url(url, headers={"Content-Type": "application/json"})
    path = f"/{index}/_search?search_type=dfs_query_then_fetch"

    def prepare(request: Request) -> Callable[[], int]:
        body = msgspec.json.encode(searcher.engine.body(request))
        return lambda: msgspec.json.decode(pool.request("POST", path, body).data)["hits"]["total"]["value"]

    return prepare


def _compare(engine: str, path: Path, texts: list[str], url: str | None = None) -> None:
    kb = conceptary.open(path, elasticsearch=[url] if url else ())
    # Opened apart, so that planning the bare query fills no cache of the timed search.
    apart = conceptary.open(path, elasticsearch=[url] if url else ())._live.generation()
    searcher = apart.searcher
    prepare = _cluster(searcher, url, apart.entry.cluster_index.name) if url else _embedded(searcher)

    def search(text: str) -> int:
        return kb.search(text, types=_TYPE, limit=_HITS).total

    ours, bare = [], []
    for place, text in enumerate(texts):
        request = Request(searcher._planner.plan(Query(text=text, types=[_TYPE])).clause, _HITS, 0, True)
        calls, totals = [(ours, partial(search, text)), (bare, prepare(request))], set()
        # Whichever comes second finds the engine's caches warm, so they take turns.
        for waits, call in reversed(calls) if place % 2 else calls:
            started = time.perf_counter()
            totals.add(call())
            waits.append(1000 * (time.perf_counter() - started))
        if len(totals) > 1:
            raise SystemExit(f"The bare query for {text!r} is not the search's: they find {totals}.")
    ours, bare = ours[len(texts) // 2 :], bare[len(texts) // 2 :]
    more = statistics.median(ours) - statistics.median(bare)
    cells = [
        f"{wait:.2f}"
        for w in (ours, bare)
        for wait in (statistics.median(w), statistics.quantiles(w, n=20)[-1])
    ]
    row(engine, *cells, f"{more:.2f}")


def main() -> None:
    options = parser_for(__doc__, quick=True).parse_args()
    texts = inputs.queries(conceptary.open(options.kb), 40 if options.quick else 1000)
    note(
        f"{len(texts) - len(texts) // 2} distinct queries for {_HITS} hits of type {_TYPE}, "
        "after as many others to warm up. In milliseconds."
    )
    header("engine", "`search`, median", "p95", "bare query, median", "p95", "more, at the median")
    _compare("embedded", options.kb, texts)
    with running_opensearch("-Xms1g -Xmx1g") as url, inputs.copy_of(options.kb) as copy:
        conceptary.open(copy).reindex(elasticsearch=[url])
        _compare("OpenSearch", copy, texts, url)


if __name__ == "__main__":
    main()
