import base64
import logging
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from conceptary import InputError
from linker.pipeline import Linker
from tests.servers.serving import eventually
from web.admission import LONG_BODY
from web.servers.forked import planned
from web.settings import ServerSettings

TOKEN = "a-token-of-enough-length"


@pytest.mark.parametrize(
    ("settings", "host", "status"),
    [
        ({}, "localhost:8000", 200),
        ({}, "[::1]:8000", 200),
        ({}, "127.0.0.1", 200),
        ({}, "kb.example", 400),
        ({}, "localhost.kb.example", 400),
        ({"allowed_hosts": ["KB.example"]}, "kb.example:8000", 200),
        ({"public": True}, "kb.example", 200),
        ({"public": True, "allowed_hosts": ["localhost"]}, "kb.example", 400),
    ],
)
def test_the_host_header_is_checked(client_for, starter_kb, settings, host, status):
    assert client_for(starter_kb, **settings).get("/api/info", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "settings",
    [
        {"host": "0.0.0.0"},
        {"host": ""},
        {"base_url": "https://kb.example/kb"},
        {"token": "short"},
        {"base_url": "kb"},
        {"workers": 0},
        {"device": "gpu"},
    ],
)
def test_unsafe_or_wrong_settings_are_refused(settings):
    with pytest.raises(InputError):
        ServerSettings(**settings)


def test_a_token_guards_all_but_the_probes(client_for, starter_kb):
    client = client_for(starter_kb, token=TOKEN)
    for rule in client.application.url_map.iter_rules():
        method = "GET" if "GET" in rule.methods else "POST"
        reply = client.open(
            rule.rule, method=method, headers={"Authorization": "Bearer wröng", "Accept": "text/html"}
        )
        assert (reply.status_code == 401) == (rule.rule not in ("/healthz", "/readyz")), rule
        assert "starter" not in reply.text
    basic = base64.b64encode(f"anyone:{TOKEN}".encode()).decode()
    for login in (f"Bearer {TOKEN}", f"Basic {basic}"):
        page = client.get("/link?text=flu", headers={"Authorization": login})
        assert (page.status_code, TOKEN in page.text, "$CONCEPTARY_TOKEN" in page.text) == (200, False, True)


@pytest.mark.parametrize(
    ("settings", "origin", "allowed"),
    [
        ({}, "http://127.0.0.1:3333", "http://127.0.0.1:3333"),
        ({}, "https://site.example", None),
        ({}, "null", None),
        ({"allowed_origins": ["https://site.example"]}, "https://site.example", "https://site.example"),
        ({"public": True}, "https://site.example", "*"),
    ],
)
def test_other_sites_cannot_read_a_private_server(client_for, starter_kb, settings, origin, allowed):
    reply = client_for(starter_kb, **settings).get("/reconcile?callback=f", headers={"Origin": origin})
    assert (reply.headers.get("Access-Control-Allow-Origin"), reply.mimetype) == (allowed, "application/json")


@pytest.mark.parametrize("path", ["/kb/search?q=flu", "/search?q=flu"], ids=["kept", "stripped"])
def test_a_path_prefix_is_in_every_address(client_for, starter_kb, path):
    client = client_for(starter_kb, base_url="https://kb.example/kb/", public=True)
    page = client.get(path).text
    assert page.count('="/kb/') == page.count('="/') > 10
    assert client.get("/kb/reconcile").json["view"]["url"] == "https://kb.example/kb/concepts/{{id}}"
    assert client.get("/kb").status_code == 200


def test_a_failure_quotes_no_document(client, monkeypatch, caplog):
    monkeypatch.setattr(Linker, "link", lambda _, documents, options: {}[documents[0].text])
    secret = "Jane has the flu"
    with caplog.at_level(logging.INFO):
        reply = client.get("/rest/annotate", query_string={"text": secret})
    assert reply.status_code == 500
    assert "KeyError" in caplog.text
    assert "GET /rest/annotate 500" in caplog.text
    assert "Jane" not in caplog.text + reply.text + client.get("/metrics").text


def test_readiness_waits_for_the_warming(client_for, starter_kb):
    client = client_for(starter_kb)
    assert (client.get("/healthz").status_code, client.get("/readyz").status_code) == (200, 503)
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        pool.submit(client.application.extensions["conceptary"].keep_warm, stop)
        try:
            eventually(lambda: client.get("/readyz").status_code == 200)
        finally:
            stop.set()


def test_long_documents_fill_only_their_own_queue(client_for, starter_kb, monkeypatch):
    app, release, link = client_for(starter_kb, queue=1).application, threading.Event(), Linker.link

    def stuck_on_long(linker, documents, options):
        assert len(documents[0].text) < LONG_BODY or release.wait(60)
        return link(linker, documents, options)

    def post(text):
        return app.test_client().post("/api/link", json={"text": text})

    monkeypatch.setattr(Linker, "link", stuck_on_long)
    with ThreadPoolExecutor(3) as pool:
        try:
            held = [pool.submit(post, " " * LONG_BODY) for _ in range(3)]
            eventually(lambda: 'in_lane{lane="long"} 3.0' in app.test_client().get("/metrics").text)
            refused = post(" " * LONG_BODY)
            assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
            assert post("flu").status_code == app.test_client().get("/api/search").status_code == 200
        finally:
            release.set()
    assert [one.result().status_code for one in held] == [200] * 3
    assert post(" " * LONG_BODY).status_code == 200


def test_a_fast_server_never_loads_its_tagger(client_for, starter_kb, tmp_path):
    copy = shutil.copytree(starter_kb, tmp_path / "kb")
    (copy / "models").mkdir(exist_ok=True)
    (copy / "models" / "active.json").write_text('{"name": "tagger-00000000"}')
    lost = client_for(copy).post("/api/link", json={"text": "flu"})
    assert (lost.status_code, str(copy) in lost.text) == (503, False)
    assert client_for(copy, fast=True).post("/api/link", json={"text": "flu"}).json["model"] == "ranker"


def test_a_gpu_holds_one_model():
    def plan(is_accelerated, **settings):
        settled = planned(ServerSettings(**settings), is_accelerated, cores=32)
        return settled.workers, settled.device

    assert plan(True) == (1, "auto")
    assert plan(False) == (8, "cpu")
    assert plan(False, device="cuda:1") == (1, "cuda:1")
    with pytest.raises(InputError, match="GPU"):
        plan(True, workers=2)
