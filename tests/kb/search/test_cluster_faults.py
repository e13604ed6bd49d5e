"""A cluster that fails gives an error of one line, never a shorter result."""

import json
import shutil
from dataclasses import replace

import pytest
from tenacity import wait_none

import conceptary
from conceptary import EngineError
from kb.search import cluster_loading
from tests.servers import free_port
from tests.servers.proxy import Reply

REJECTED = {"type": "rejected_execution_exception", "reason": "the queue is full"}
UNPARSED = {"type": "mapper_parsing_exception", "reason": "failed to parse\nat line 1"}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(cluster_loading, "_PAUSE", wait_none())


@pytest.fixture(scope="module")
def built(cluster_url, build_sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    build_sample(folder, elasticsearch=[cluster_url])
    return folder / "kb"


@pytest.fixture
def proxy(start_proxy, cluster_url):
    return start_proxy(cluster_url)


@pytest.fixture
def kb(built, proxy):
    return conceptary.open(built, elasticsearch=proxy.url)


def on(ending, hook):
    return lambda request, forward: (
        hook(request, forward) if request.path.endswith(ending) else forward(request)
    )


def changing(change):
    def hook(request, forward):
        reply = forward(request)
        change(content := reply.json())
        return reply.with_json(content)

    return hook


def answering(status, body, content_type="application/json"):
    def hook(request, forward):
        reply = forward(request)
        return Reply(status, body, reply.headers | {"content-type": content_type})

    return hook


def first_item(**values):
    return changing(lambda content: content["responses"][0].update(values))


def fails(call, message):
    with pytest.raises(EngineError, match=message) as caught:
        call()
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (first_item(timed_out=True), "only in part .the search timed out"),
        (
            first_item(
                _shards={"total": 2, "successful": 1, "failed": 1, "failures": [{"reason": REJECTED}]}
            ),
            "a shard failed: rejected_execution_exception",
        ),
        (first_item(_shards={"total": 2, "successful": 1, "failed": 0}), "a shard failed"),
        (first_item(error={"root_cause": [REJECTED]}, status=429), "too busy .*the queue is full"),
        (changing(lambda content: content["responses"].pop()), "0 answers to 1 searches"),
        (answering(500, json.dumps({"error": UNPARSED}).encode()), "answered 500 .*failed to parse at line"),
        (answering(502, b"<h1>Bad\ngateway</h1>", "text/html"), "answered 502"),
        (answering(200, b"<h1>Log in</h1>", "text/html"), "does not answer like"),
        (answering(200, b'{"responses": ['), "does not answer like"),
        (answering(403, b"{}"), "rights on the indexes"),
        (lambda request, forward: None, "unreachable"),
    ],
)
def test_a_faulty_answer_is_an_error_and_the_next_search_works(kb, proxy, fault, message):
    proxy.hooks = [on("/_msearch", fault)]
    fails(lambda: kb.search("liver"), message)
    proxy.hooks = []
    assert kb.search("liver").hits[0].concept.id == "Liver"


def test_each_server_is_asked_by_its_own_client_once_a_search(kb, proxy, cluster_url, request):
    kb.search("liver", facets=True)
    _greeting, search = proxy.requests
    assert search.headers["user-agent"].startswith(request.node.callspec.params["cluster_url"] + "-py/")


def test_after_a_time_out_only_the_short_greeting_is_tried(kb, proxy, monkeypatch):
    monkeypatch.setenv("CONCEPTARY_ELASTICSEARCH_TIMEOUT", "1")
    assert kb.search("liver").total
    proxy.hooks = [lambda request, forward: proxy.stopped.wait() and None]
    fails(lambda: kb.search("liver"), "no answer in 1 s")
    fails(lambda: kb.search("liver"), "unreachable")
    assert proxy.requests[-1].path == "/"


def test_service_resumes_when_the_cluster_is_back(kb, proxy):
    proxy.stop()
    fails(lambda: kb.search("liver"), "unreachable .Connection refused")
    proxy.start()
    before = kb.search("liver")
    proxy.stop()
    fails(lambda: kb.search("liver"), "unreachable .Connection refused")
    assert kb.show("Flu").id == "Influenza"
    proxy.start()
    assert kb.search("liver") == before


def test_one_live_node_is_enough(built, proxy):
    kb = conceptary.open(built, elasticsearch=[f"http://127.0.0.1:{free_port()}", proxy.url])
    assert [kb.search("flu").hits[0].concept.id for _ in range(4)] == ["Influenza"] * 4


def test_a_missing_index_says_to_build(kb, proxy):
    proxy.hooks = [lambda r, forward: forward(replace(r, path=r.path.replace("conceptary-", "conceptary-x")))]
    fails(lambda: kb.search("liver"), "lacks this knowledge base's index. Run `conceptary reindex`")


def test_loading_sends_again_what_a_busy_cluster_refused(build_sample, built, proxy, tmp_path):
    sizes = []

    def busy(request, forward):
        lines = request.body.splitlines(keepends=True)
        sizes.append(len(lines) // 2)
        if len(sizes) == 1:
            return Reply(429).with_json({"error": REJECTED})
        if len(sizes) > 2:
            return forward(request)
        reply = forward(replace(request, body=b"".join(lines[6:])))
        refused = [{"index": {"status": 429, "error": REJECTED}}] * 3
        return reply.with_json({"errors": True, "items": refused + reply.json()["items"]})

    proxy.hooks = [on("/_bulk", busy)]
    result = build_sample(tmp_path, elasticsearch=[proxy.url]).search(limit=100)
    assert sizes == [result.total, result.total, 3]
    assert result == conceptary.open(built).search(limit=100)


def test_many_batches_all_arrive(build_sample, proxy, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_loading, "_BATCH_BYTES", 1)
    total = build_sample(tmp_path, elasticsearch=[proxy.url]).search().total
    assert sum(request.path.endswith("/_bulk") for request in proxy.requests) == total > 10


def last_item(status, error):
    return changing(lambda content: content["items"][-1]["index"].update(status=status, error=error))


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (on("/_bulk", last_item(400, UNPARSED)), "answered 400 .mapper_parsing_exception"),
        (on("/_bulk", last_item(429, REJECTED)), "too busy"),
        (on("/_bulk", changing(lambda content: content["items"].pop())), "confirmed 13 of 14"),
        (on("/_bulk", lambda request, forward: None), "unreachable"),
        (on("/_count", changing(lambda content: content.update(count=3))), "holds 3 of 14"),
    ],
)
def test_a_failed_load_leaves_the_old_kb_and_no_index(build_sample, built, proxy, tmp_path, fault, message):
    shutil.copytree(built, tmp_path / "kb")
    proxy.hooks = [fault]
    fails(lambda: build_sample(tmp_path, {"Flu": "#REDIRECT [[Liver]]"}, elasticsearch=[proxy.url]), message)
    assert conceptary.open(tmp_path / "kb").search("flu").hits[0].concept.id == "Influenza"
    made, dropped = ([r.path for r in proxy.requests if r.method == method] for method in ("PUT", "DELETE"))
    assert made == dropped != []


def test_an_unreachable_cluster_leaves_the_kb_as_it_was(build_sample, tmp_path):
    def content():
        return {path: path.read_bytes() for path in (tmp_path / "kb").rglob("*") if path.is_file()}

    dead = [f"http://reader:s3cret@127.0.0.1:{free_port()}"]
    message = r"^The cluster at http://127.0.0.1:\d+ is unreachable \(Connection refused\)"
    fails(lambda: build_sample(tmp_path, elasticsearch=dead), message)
    assert not (tmp_path / "kb").exists()
    build_sample(tmp_path)
    before = content()
    fails(lambda: build_sample(tmp_path, elasticsearch=dead), message)
    assert content() == before


@pytest.mark.parametrize("reply", [Reply(200, b"<html>"), Reply(200, b'{"version": "1"}'), Reply(404)])
def test_another_kind_of_server_is_named_as_such(build_sample, start_proxy, tmp_path, reply):
    server = start_proxy("", lambda request, forward: reply)
    fails(lambda: build_sample(tmp_path, elasticsearch=[server.url]), "does not answer like Elasticsearch")
