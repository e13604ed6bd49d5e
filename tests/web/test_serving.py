"""The real servers, started as users start them."""

import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
import pytest

import conceptary
from tests.servers.serving import eventually
from tests.wikis import build_kb
from web.limits import LIMITS

# With torch imported, `serve` takes the way that it takes on Windows.
THREADED = "import sys, conceptary; sys.modules['torch'] = None; conceptary.open(sys.argv[1]).serve(port=0)"
ONE_WORKER = ("--port", 0, "--workers", 1)


def connected(url):
    return socket.create_connection(("127.0.0.1", httpx.URL(url).port))


def test_demo_builds_serves_and_opens_the_browser_without_torch(start_serving, tmp_path):
    (tmp_path / "torch.py").write_text("raise SystemExit('torch was imported')")
    env = {"PYTHONPATH": str(tmp_path), "BROWSER": f"sh -c 'echo $0 > {tmp_path}/opened' %s"}
    served = start_serving("demo", "--port", 0, env=env, cwd=tmp_path)
    assert served.http.post("/api/link", json={"text": "flu"}).json()["mentions"]
    assert eventually(lambda: "".join(map(Path.read_text, tmp_path.glob("opened")))).strip() == served.url
    assert conceptary.open(tmp_path / "starter-kb").show("flu").id == "Influenza"


def test_demo_never_builds_over_a_knowledge_base(start_serving, odd_kb):
    served = start_serving("demo", odd_kb, "--no-browser", "--port", 0)
    assert served.http.get("/api/info").json()["wiki"] == "Wikipedia"


def test_workers_share_the_lexicon_and_their_metrics_and_log_no_text(start_serving, starter_kb):
    served = start_serving("serve", starter_kb, "--port", 0, "--workers", 2, "--access-log")

    def map_the_lexicon():
        maps = (worker.memory_maps() for worker in psutil.Process(served.process.pid).children())
        return (
            sum(any("/linker/" in area.path and not area.private_dirty for area in one) for one in maps) == 2
        )

    eventually(map_the_lexicon)
    for _ in range(10):
        served.http.get("/rest/spot", params={"text": "Jane has flu"}, headers={"Connection": "close"})
    with connected(served.url) as malformed:
        malformed.sendall(b"GET /rest/spot?text=Jane has flu HTTP/1.1\r\n\r\n")
        assert b" 400 " in malformed.recv(100)
    assert "conceptary_linked_documents_total 10.0" in served.http.get("/metrics").text
    assert "GET /rest/spot 200" in served.log
    assert "Jane" not in served.log


@pytest.mark.parametrize("is_forked", [True, False], ids=["gunicorn", "waitress"])
def test_sigterm_lets_a_request_finish(start_serving, starter_kb, is_forked):
    if is_forked:
        served = start_serving("serve", starter_kb, *ONE_WORKER)
    else:
        served = start_serving(starter_kb, program=("-c", THREADED))
    too_long = (b" " * 1_000_000 for _ in range(LIMITS.body_bytes // 1_000_000 + 1))
    chunked = served.http.post("/api/link", content=too_long, headers={"Content-Type": "text/plain"})
    assert (chunked.status_code, chunked.json()["field"]) == (413, "body")
    with connected(served.url) as caller, caller.makefile("rb") as reply:
        head = "POST /api/link HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\nContent-Length: 9"
        caller.sendall(f"{head}\r\nExpect: 100-continue\r\nConnection: close\r\n\r\n".encode())
        assert b"100 Continue" in reply.readline()
        served.process.send_signal(signal.SIGTERM)
        with pytest.raises(subprocess.TimeoutExpired):
            served.process.wait(1)
        caller.sendall(b"influenza")
        assert b'"id":"Influenza"' in reply.read()
    assert served.process.wait(60) == 0
    assert "Traceback" not in served.log


def test_128_clients_get_right_replies_across_a_new_generation(start_serving, tmp_path):
    def build(title):
        pages = {title: f"'''{title}''' is also '''grippe'''.", "Cough": f"It comes with [[{title}|grippe]]."}
        return build_kb(tmp_path, pages).info().generation

    titles = {build("Flu"): "Flu"}
    served, seen = start_serving("serve", tmp_path / "kb", *ONE_WORKER), set()

    def call_until_switched(number):
        text = " " * number + "grippe"
        # A pool that so many threads share closes connections that are in use.
        with httpx.Client(base_url=served.url, timeout=60, trust_env=False, verify=False) as http:
            while True:
                reply = http.post("/api/link", json={"text": text, "spans": [[number, number + 6]]}).json()
                assert reply["text"] == text
                seen.add((reply["generation"], reply["mentions"][0]["concept"]["id"]))
                if not reply["generation"].startswith("1-"):
                    return

    with ThreadPoolExecutor(128) as pool:
        calls = [pool.submit(call_until_switched, number) for number in range(128)]
        try:
            eventually(lambda: seen)
        finally:
            titles[build("Influenza")] = "Influenza"
    assert [call.result() for call in calls] == [None] * 128
    assert seen == set(titles.items())


def test_it_serves_a_folder_that_it_cannot_write(start_serving, starter_kb, tmp_path):
    copy = shutil.copytree(starter_kb, tmp_path / "kb")
    subprocess.run(["chmod", "-R", "a-w", copy], check=True)
    # Root writes anywhere, unless it gives that up.
    launcher = ["setpriv", "--bounding-set=-dac_override"] if psutil.Process().uids().effective == 0 else []
    assert subprocess.run([*launcher, "touch", copy / "x"], capture_output=True).returncode
    served = start_serving("serve", copy, *ONE_WORKER, launcher=launcher)
    assert (
        served.http.get("/search?q=flu").status_code == served.http.get("/link?text=flu").status_code == 200
    )
    subprocess.run(["chmod", "-R", "u+w", copy], check=True)


def test_a_bad_start_is_one_line(starter_kb, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, said in [
            ([starter_kb, "--port", str(taken.getsockname()[1])], "--port"),
            ([starter_kb, "--base-url", "https://kb.example"], "CONCEPTARY_TOKEN"),
            ([tmp_path / "none"], "no knowledge base"),
        ]:
            command = [sys.executable, "-m", "conceptary", "serve", *arguments]
            ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
            assert (ended.returncode, ended.stderr.count("\n"), said in ended.stderr) == (1, 1, True)


def test_python_starts_a_server_in_the_background(starter, monkeypatch):
    monkeypatch.setenv("CONCEPTARY_TOKEN", token := "a-token-of-enough-length")
    with starter.start_server() as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        assert http.get("/api/concepts/flu").status_code == 401
        assert http.get("/api/concepts/flu", auth=("", token)).json()["id"] == "Influenza"
    with pytest.raises(ConnectionRefusedError):
        connected(server.url)


@pytest.mark.servers
def test_a_dead_or_hung_cluster_gives_503_until_it_is_back(
    start_serving, start_proxy, opensearch_url, tmp_path
):
    cluster = start_proxy(opensearch_url)
    build_kb(
        tmp_path, {"Flu": "'''Flu''' is an illness.", "Cough": "As in [[flu]]."}, elasticsearch=[cluster.url]
    )
    served = start_serving(
        "serve", tmp_path / "kb", *ONE_WORKER, env={"CONCEPTARY_ELASTICSEARCH_TIMEOUT": "2"}
    )
    http = served.http

    cluster.stop()
    down = http.get("/api/search?q=flu")
    assert (down.status_code, down.headers["Retry-After"], cluster.url in down.text) == (503, "1", False)
    paths = ["/readyz", "/healthz", "/concepts/Flu", "/api/concepts/Nothing", "/link?text=flu&fast=true"]
    assert [http.get(path).status_code for path in paths] == [503, 200, 200, 404, 200]
    cluster.start()
    eventually(lambda: http.get("/api/search?q=flu").status_code == 200)

    cluster.hooks.append(lambda request, forward: cluster.stopped.wait() and None)
    assert http.get("/api/search?q=flu").status_code == 503
    asked = len(cluster.requests)
    assert (http.get("/api/search?q=flu").status_code, len(cluster.requests)) == (503, asked)
    cluster.hooks.clear()
    eventually(lambda: http.get("/readyz").status_code == 200)
