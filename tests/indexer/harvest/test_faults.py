"""Failing servers and killed harvests."""

import gzip
import json
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import replace

import pytest

import conceptary
from indexer.facts.sparql import SparqlEndpoint
from indexer.sources.etiquette import Etiquette
from kb.site import Site
from tests.indexer.harvest.trials import FAULTS, Notes, contents, faulty, form, texts_fetched
from tests.servers.proxy import Reply
from tests.wikis import PREFIXES

pytestmark = pytest.mark.servers


def test_a_fifth_of_the_replies_may_be_faulty(harvest, harvested, wiki_proxy, sparql_proxy):
    wiki_proxy.hooks.append(faulty(0.2, seed=1))
    sparql_proxy.hooks.append(faulty(0.2, seed=2))
    assert contents(harvest()) == contents(harvested)


def test_every_kind_of_fault_is_outlasted_on_both_servers(harvest, wiki_proxy, sparql_proxy):
    clean = contents(harvest("clean", depth=1))
    left = {wiki_proxy: list(FAULTS.values()), sparql_proxy: list(FAULTS.values())}
    for proxy, faults in left.items():
        proxy.hooks.append(
            lambda request, forward, f=faults: (f.pop() if f else lambda r: r)(forward(request))
        )
    assert contents(harvest(depth=1)) == clean
    assert not any(left.values())


def test_a_server_that_does_not_answer_is_asked_again(harvest, wiki_proxy, sparql_proxy, monkeypatch):
    monkeypatch.setenv("CONCEPTARY_HARVEST_TIMEOUT", "1")
    for proxy in (wiki_proxy, sparql_proxy):

        def hang_once(request, forward, proxy=proxy):
            proxy.hooks.clear()
            proxy.stopped.wait()

        proxy.hooks.append(hang_once)
    assert "disease" in harvest(depth=0).show("COVID-19").types


def test_a_query_that_times_out_is_split(harvest, harvested, sparql_proxy):
    def small_only(request, forward):
        query = form(request)["query"]
        is_heavy = query.count(" wd:Q") + query.count("/wiki/") > 6
        return FAULTS["cut off"](forward(request)) if is_heavy else forward(request)

    sparql_proxy.hooks.append(small_only)
    assert contents(harvest()) == contents(harvested)


def test_requests_name_the_operator_and_take_gzip(tmp_path, harvest, wiki_proxy, sparql_proxy):
    def packed(request, forward):
        reply = forward(request)
        return replace(reply, body=gzip.compress(reply.body), headers={"content-encoding": "gzip"})

    for proxy in (wiki_proxy, sparql_proxy):
        proxy.hooks.append(packed)
    harvest(depth=0, contact="zoë@example.org")
    for request in [*wiki_proxy.requests, *sparql_proxy.requests]:
        assert request.headers["user-agent"].split()[1] == "(zo%C3%AB@example.org)"
    assert {form(request)["maxlag"] for request in wiki_proxy.requests} == {"5"}
    assert not any(b"@example.org" in path.read_bytes() for path in tmp_path.glob("kb/**/*.*"))


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(503), "failed 10 times in a row"),
        (Reply(403), "refuses .HTTP 403"),
        (Reply(400), "refuses .QueryBadFormed"),
        (Reply(429, headers={"retry-after": "86400"}), "asks for a pause of 1,440 minutes"),
    ],
)
def test_a_failing_wikidata_fails_the_build(tmp_path, harvest, sparql_proxy, reply, message):
    sparql_proxy.hooks.append(lambda request, forward: reply)
    with pytest.raises(conceptary.SourceError, match=message):
        harvest()
    assert len(sparql_proxy.requests) == (10 if reply.status == 503 else 1)
    with pytest.raises(conceptary.StorageError, match="no knowledge base"):
        conceptary.open(tmp_path / "kb")


def test_an_endpoint_that_knows_nothing_fails_the_build(harvest, start_sparql):
    with pytest.raises(conceptary.SourceError, match="has no type for any of these pages"):
        harvest(wikidata=start_sparql(PREFIXES))
    assert "disease" in harvest(depth=0).show("COVID-19").types


def test_an_empty_answer_about_many_items_is_a_fault(sparql_proxy):
    faults = [Reply(200, b'{"results": {"bindings": []}}')]
    sparql_proxy.hooks.append(lambda request, forward: faults.pop() if faults else forward(request))
    endpoint = SparqlEndpoint(f"{sparql_proxy.url}/query", Site(), Etiquette(retry_seconds=0), Notes())
    [found] = endpoint.items([f"Q{number}" for number in range(9000, 9060)])
    assert found["Q9000"]


def test_a_server_that_is_down_is_named_at_once(harvest, wiki_proxy, sparql_proxy):
    sparql_proxy.stop()
    with pytest.raises(conceptary.SourceError, match="Cannot reach the SPARQL endpoint"):
        harvest()
    wiki_proxy.stop()
    with pytest.raises(conceptary.SourceError, match="Cannot reach the wiki"):
        harvest()


def test_a_lasting_error_under_200_is_not_repeated(harvest, wiki_proxy):
    error = {"error": {"code": "readapidenied", "info": "You need read permission."}}
    wiki_proxy.hooks.append(lambda request, forward: Reply(200, json.dumps(error).encode()))
    with pytest.raises(conceptary.SourceError, match="readapidenied: You need read permission"):
        harvest()
    assert len(wiki_proxy.requests) == 1


@pytest.mark.parametrize("fatal", ["Fever", "Ebola"], ids=["at depth 1", "among the backlinks"])
def test_a_killed_harvest_resumes_without_fetching_a_page_twice(
    tmp_path, harvest, harvested, wiki_proxy, sparql_proxy, fatal
):
    reached = threading.Event()

    def stop_at_fatal(request, forward):
        if fatal not in texts_fetched([request]):
            return forward(request)
        wiki_proxy.requests.pop()
        reached.set()
        wiki_proxy.stopped.wait()
        return None

    wiki_proxy.hooks.append(stop_at_fatal)
    command = [sys.executable, "-m", "conceptary", "build", tmp_path / "kb", "--seed", "COVID-19"]
    command += ["--wiki", f"{wiki_proxy.url}/api.php", "--wikidata", f"{sparql_proxy.url}/query"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as process:
        was_reached = reached.wait(120)
        process.kill()
    assert was_reached
    wiki_proxy.hooks.clear()
    assert contents(harvest()) == contents(harvested)
    assert set(Counter(texts_fetched(wiki_proxy.requests)).values()) == {1}
    assert not list((tmp_path / "kb").glob("harvest*"))
