"""Measures `conceptary serve`: one client's waits, batches against Python, and many clients at once.

    python -m benchmarks.serving --data DIR --kb KB

It serves a copy of KB, and the clients run on the same cores as the server.
"""

import argparse
import random
import shutil
import statistics
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

import msgspec
import psutil

import conceptary
from tests.servers.serving import running

_CLIENTS = 128
_BATCH = 100
_FAST_LINK = "/api/link?fast=true"
_encode = msgspec.json.encode

Row = tuple[str, str]


class Call(NamedTuple):
    path: str
    body: bytes | None = None


class Client:
    """One connection, kept alive."""

    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=120)
        self.close = self._connection.close

    def send(self, call: Call) -> tuple[str, bytes]:
        """The generation that answered, and its reply."""
        headers = {"Content-Type": "application/json"} if call.body else {}
        self._connection.request("POST" if call.body else "GET", call.path, call.body, headers)
        reply = self._connection.getresponse()
        body = reply.read()
        if reply.status != 200:
            raise HTTPException(f"{call.path} gave {reply.status}")
        return reply.headers["Conceptary-Generation"], body

    def seconds(self, call: Call) -> float:
        started = time.perf_counter()
        self.send(call)
        return time.perf_counter() - started


def _waits(seconds: Sequence[float]) -> str:
    p95 = statistics.quantiles(seconds, n=20)[-1]
    return f"median {statistics.median(seconds) * 1000:.1f} ms, p95 {p95 * 1000:.1f} ms"


def _one_client(url: str, concepts: list[conceptary.Concept], abstracts: list[str]) -> Iterator[Row]:
    """No call is made twice, so no cache of an earlier one helps it."""
    chance = random.Random(1)
    titles = [concept.title for concept in concepts]
    words = [" ".join(text.split()[: chance.randint(1, 4)]) for text in abstracts[: len(titles) // 2]]
    searches = [urlencode({"q": text}) for text in dict.fromkeys([*titles[: len(titles) // 2], *words])]
    chance.shuffle(searches)
    starts = dict.fromkeys(title[: chance.randint(2, 8)] for title in titles)
    kinds = {
        "search": [Call(f"/api/search?{query}") for query in searches[::2]],
        "search page, with facets": [Call(f"/search?{query}") for query in searches[1::2]],
        "suggest": [Call(f"/api/suggest?{urlencode({'q': start})}") for start in starts],
        "concept page": [Call(f"/concepts/{quote(concept.id)}") for concept in concepts],
        "fast linking of an abstract": [
            Call(_FAST_LINK, _encode({"text": t})) for t in abstracts[: len(titles)]
        ],
    }
    with closing(Client(url)) as client:
        for name, calls in kinds.items():
            seconds = [client.seconds(call) for call in calls][5:]
            yield f"{name} ({len(seconds)} calls)", _waits(seconds)


def _batches(url: str, kb: conceptary.KnowledgeBase, abstracts: list[str]) -> Iterator[Row]:
    """One client against one process. The client's time takes in writing and parsing the JSON."""
    batches = [abstracts[start : start + _BATCH] for start in range(0, len(abstracts), _BATCH)]
    in_python, over_http = [], []
    with closing(Client(url)) as client:
        for _ in range(4):
            started = time.perf_counter()
            for batch in batches:
                list(kb.link(batch, fast=True, workers=1))
            in_python.append(time.perf_counter() - started)
            started = time.perf_counter()
            for batch in batches:
                _, reply = client.send(Call(_FAST_LINK, _encode([{"text": text} for text in batch])))
                msgspec.json.decode(reply)
            over_http.append(time.perf_counter() - started)
    python, http = (len(abstracts) / statistics.median(seconds[1:]) for seconds in (in_python, over_http))
    yield (
        f"fast linking in batches of {_BATCH}",
        f"{http:,.0f} abstracts a second, {http / python:.0%} of Python's {python:,.0f}",
    )


def _beside_long_documents(url: str, abstracts: list[str]) -> Iterator[Row]:
    long = Call(_FAST_LINK, _encode({"text": "\n\n".join(islice(cycle(abstracts), 2000))[:1_000_000]}))
    done = threading.Event()

    def send_long() -> None:
        with closing(Client(url)) as client:
            while not done.is_set():
                client.send(long)

    with ThreadPoolExecutor() as pool, closing(Client(url)) as client:
        sending = pool.submit(send_long)
        seconds = [client.seconds(Call(_FAST_LINK, _encode({"text": text}))) for text in abstracts[:200]]
        done.set()
        sending.result()
    yield "an abstract, while its worker links documents of a million characters", _waits(seconds)


def _crowd(url: str, path: Path, titles: list[str], abstracts: list[str], seconds: float) -> Iterator[Row]:
    """Each reply must equal what Python gives on the generation that the reply names."""
    expected: dict[tuple[str, Call], bytes] = {}
    for kb in (conceptary.open(path), conceptary.open(path, at="previous")):
        name = kb.info().generation
        for title, text in zip(titles[:100], abstracts, strict=False):
            expected[name, Call(f"/api/search?{urlencode({'q': title})}")] = _encode(kb.search(title))
            expected[name, Call(f"/api/concepts/{quote(title)}")] = _encode(kb.show(title))
            expected[name, Call(_FAST_LINK, _encode({"text": text}))] = _encode(kb.link(text, fast=True))
    calls, deadline = list({call for _, call in expected}), time.monotonic() + seconds

    def keep_calling(seed: int) -> list[tuple[str, float]]:
        chance, outcomes = random.Random(seed), []
        with closing(Client(url)) as client:
            while (started := time.monotonic()) < deadline:
                try:
                    generation, reply = client.send(call := chance.choice(calls))
                    outcome = generation if reply == expected.get((generation, call)) else "wrong"
                except (OSError, HTTPException):
                    client.close()
                    outcome = "failed"
                outcomes.append((outcome, time.monotonic() - started))
        return outcomes

    with ThreadPoolExecutor(_CLIENTS) as pool:
        each = pool.map(keep_calling, range(_CLIENTS))
        time.sleep(seconds / 2)
        conceptary.open(path).rollback()
        outcomes = [outcome for own in each for outcome in own]
    counts = Counter(outcome for outcome, _ in outcomes)
    failed, wrong = counts.pop("failed", 0), counts.pop("wrong", 0)
    yield (
        f"{_CLIENTS} clients for {seconds:.0f} s, across a switch of generation",
        f"{len(outcomes):,} replies from {len(counts)} generations, {failed} failed, {wrong} wrong; "
        + _waits([wait for _, wait in outcomes]),
    )


def _measure(path: Path, abstracts: list[str], calls: int, seconds: float) -> Iterator[Row]:
    kb = conceptary.open(path)
    # Much linked concepts have the heaviest pages, and are the ones that people open.
    concepts = random.Random(1).sample([hit.concept for hit in kb.search(limit=4 * calls).hits], calls)
    with running("serve", path, "--port", 0, "--workers", 1) as served:
        yield from _one_client(served.url, concepts, abstracts)
        yield from _batches(served.url, kb, abstracts)
        yield from _beside_long_documents(served.url, abstracts)
    # A term that most abstracts use makes the two generations answer differently.
    (terms := path.with_name("terms.csv")).write_text("id,name\nX:1,patients\n", encoding="utf-8")
    conceptary.build(path, vocabularies=[terms])
    with running("serve", path, "--port", 0) as served:
        yield from _crowd(served.url, path, [concept.id for concept in concepts], abstracts, seconds)
        workers = [one.memory_full_info() for one in psutil.Process(served.process.pid).children()]
        own, shared = (
            statistics.mean(sizes) / 1e6
            for sizes in zip(*((m.uss, m.rss - m.uss) for m in workers), strict=True)
        )
        yield (
            f"memory of each of {len(workers)} workers after that",
            f"{own:.0f} MB its own, {shared:.0f} MB shared",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures conceptary serve.")
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds linking/")
    parser.add_argument("--kb", type=Path, required=True, help="a knowledge base with the embedded engine")
    parser.add_argument("--calls", type=int, default=500, help="of each kind, by one client")
    parser.add_argument("--seconds", type=float, default=60, help="how long the many clients call")
    options = parser.parse_args()
    abstracts = [one.text for one in conceptary.read([options.data / "linking" / "bc5cdr-dev.pubtator.gz"])]
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(options.kb, Path(folder, "kb")))
        print("| measure | result |\n|---|---|")
        for name, result in _measure(copy, abstracts, options.calls, options.seconds):
            print(f"| {name} | {result} |", flush=True)


if __name__ == "__main__":
    main()
