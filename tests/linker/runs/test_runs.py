"""Long runs, in real processes that are really killed."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress

import psutil
import pytest

import conceptary
from conceptary import InputError, RunProgress, StorageError
from conceptary.building import build_starter
from linker.runs import cluster, estimate, pools
from linker.writers import FORMATS
from tests.servers import free_port, wait_for_port

SIZE = 12_000
TEXTS = ["Flu causes fever.", "Pneumonia and its vaccine.", "", "Tuberculosis of the lung."]


def lines(size):
    return [json.dumps({"id": id, "text": TEXTS[id % len(TEXTS)]}) + "\n" for id in range(size)]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.jsonl"
    path.write_text("".join(lines(SIZE)))
    return path


@pytest.fixture(scope="module")
def expected(starter, corpus):
    """What one process writes."""
    path = corpus.with_name("expected.jsonl")
    starter.link_files(corpus, path, fast=True, workers=1)
    assert [json.loads(line)["id"] for line in path.read_bytes().splitlines()] == [*map(str, range(SIZE))]
    return path.read_bytes()


@pytest.fixture
def no_head_start(monkeypatch):
    """The starter wiki links so fast that no worker would be started."""
    monkeypatch.setattr(pools, "_SECONDS_ALONE", -1)


class At(RunProgress):
    """Does something once, after so many documents."""

    def __init__(self, documents=0, action=None):
        self.documents, self.action, self.notes, self.bad = documents, action, [], []

    def linked(self, totals, fraction):
        if self.action and totals.documents >= self.documents:
            action, self.action = self.action, None
            action()

    def note(self, message):
        self.notes.append(message)

    def bad_record(self, record):
        self.bad.append(record.line)


def stop():
    raise KeyboardInterrupt


def interrupted(kb, corpus, output, **options):
    with pytest.raises(KeyboardInterrupt):
        kb.link_files(corpus, output, fast=True, progress=At(3000, stop), **options)
    assert not output.exists()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def workers_of(process):
    return [one for one in process.children(recursive=True) if "popen_loky" in " ".join(one.cmdline())]


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.usefixtures("no_head_start")
def test_workers_are_new_interpreters_and_keep_the_order(starter, corpus, expected, tmp_path):
    before, workers = workers_of(psutil.Process()), []
    progress = At(2000, lambda: workers.extend({*workers_of(psutil.Process())} - {*before}))
    starter.link_files(corpus, tmp_path / "out.jsonl", fast=True, workers=2, progress=progress)
    assert (tmp_path / "out.jsonl").read_bytes() == expected
    assert [is_gone(worker) for worker in workers] == [True, True]
    assert [path.name for path in tmp_path.iterdir()] == ["out.jsonl"]


@pytest.mark.usefixtures("no_head_start")
def test_an_endless_iterable_is_read_only_a_little_ahead(starter):
    taken = 0

    def endless():
        nonlocal taken
        while True:
            taken += 1
            yield {"id": taken, "text": "Flu"}

    linked = starter.link(endless(), fast=True, workers=2)
    assert taken == 0
    assert (next(linked).id, taken) == ("1", 1)
    assert [next(linked).id for _ in range(10_000)] == [*map(str, range(2, 10_002))]
    assert 12_000 < taken < 18_000
    linked.close()


def test_a_killed_run_leaves_no_output_and_no_workers_and_resumes(starter_kb, corpus, expected, tmp_path):
    output = tmp_path / "out.jsonl"
    script = """
import sys, time, conceptary
from linker.runs import journal, pools
pools._SECONDS_ALONE = -1
journal._SECONDS_BETWEEN_COMMITS = 0
class Stall(conceptary.RunProgress):
    def linked(self, totals, fraction):
        if totals.documents > 4000:
            print(flush=True)
            time.sleep(600)
conceptary.open(sys.argv[1]).link_files(*sys.argv[2:], fast=True, workers=2, progress=Stall())
"""
    command = [sys.executable, "-c", script, starter_kb, corpus, output]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        try:
            assert run.stdout.readline()
            workers = workers_of(run)
            with pytest.raises(StorageError, match="Another run"):
                conceptary.open(starter_kb).link_files(corpus, output, fast=True)
        finally:
            run.send_signal(signal.SIGKILL)
    assert len(workers) == 2
    wait_until(lambda: all(map(is_gone, workers)))
    assert not output.exists()
    (tmp_path / ".draft-0123abcd-out.jsonl").write_text("from a kill while writing")
    totals = conceptary.open(starter_kb).link_files(corpus, output, fast=True)
    assert (totals.resumed, totals.documents, output.read_bytes()) == (4000, SIZE, expected)
    assert list(tmp_path.iterdir()) == [output]


@pytest.mark.usefixtures("no_head_start")
def test_a_killed_worker_stops_the_run_with_advice(starter, corpus, expected, tmp_path):
    before = workers_of(psutil.Process())
    progress = At(1, lambda: ({*workers_of(psutil.Process())} - {*before}).pop().kill())
    with pytest.raises(conceptary.ConceptaryError, match="fewer --workers"):
        starter.link_files(corpus, tmp_path / "out.jsonl", fast=True, workers=2, progress=progress)
    assert starter.link_files(corpus, tmp_path / "out.jsonl", fast=True, workers=1).resumed
    assert (tmp_path / "out.jsonl").read_bytes() == expected


@pytest.mark.parametrize("format", sorted({*FORMATS} - {"brat"}))
def test_every_format_resumes(starter, tmp_path, format):
    (corpus := tmp_path / "in.jsonl").write_text("".join(["bad\n", *lines(3200)]))
    with pytest.raises(KeyboardInterrupt):
        starter.link_files(corpus, tmp_path / "a", format=format, fast=True, progress=At(1500, stop))
    resumed = starter.link_files(
        corpus, tmp_path / "a", format=format, fast=True, progress=(progress := At())
    )
    starter.link_files(corpus, tmp_path / "b", format=format, fast=True, workers=1)
    assert (resumed.resumed, resumed.bad_records, progress.bad) == (999, 1, [1])
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_a_run_resumes_on_the_generation_that_it_began_with(starter_kb, corpus, expected, tmp_path):
    kb = conceptary.open(shutil.copytree(starter_kb, tmp_path / "kb"))
    for name in ("a.jsonl", "b.jsonl"):
        interrupted(kb, corpus, tmp_path / name)
    build_starter(tmp_path / "kb")
    assert kb.link("Flu").generation.encode() not in expected
    kb.link_files(corpus, tmp_path / "a.jsonl", fast=True)
    assert (tmp_path / "a.jsonl").read_bytes() == expected
    build_starter(tmp_path / "kb")
    with pytest.raises(InputError, match=r"is gone\. Add --restart"):
        kb.link_files(corpus, tmp_path / "b.jsonl", fast=True)
    assert kb.link_files(corpus, tmp_path / "b.jsonl", fast=True, restart=True).resumed == 0


@pytest.mark.usefixtures("no_head_start")
@pytest.mark.parametrize("workers", [1, 2])
def test_a_run_resumes_with_the_corrections_that_it_began_with(starter_kb, corpus, tmp_path, workers):
    kb = conceptary.open(shutil.copytree(starter_kb, tmp_path / "kb"))
    kb.block("fever")
    kb.link_files(corpus, tmp_path / "whole.jsonl", fast=True, workers=1)
    interrupted(kb, corpus, tmp_path / "out.jsonl", workers=1)
    kb.remove_corrections("fever")
    kb.block("flu")
    assert [mention.text for mention in kb.link(TEXTS[0], fast=True).mentions] == ["fever"]
    assert kb.link_files(corpus, tmp_path / "out.jsonl", fast=True, workers=workers).resumed
    assert (tmp_path / "out.jsonl").read_bytes() == (tmp_path / "whole.jsonl").read_bytes()


def test_a_stored_run_without_its_corrections_resumes_with_those_in_force(starter_kb, corpus, tmp_path):
    kb = conceptary.open(shutil.copytree(starter_kb, tmp_path / "kb"))
    kb.block("fever")
    interrupted(kb, corpus, tmp_path / "out.jsonl", workers=1)
    with closing(sqlite3.connect(tmp_path / "out.jsonl.partial")) as journal, journal:
        pin = json.loads(journal.execute("SELECT pin FROM run").fetchone()[0])
        del pin["corrections"]
        journal.execute("UPDATE run SET pin = ?", [json.dumps(pin).encode()])
    assert kb.link_files(corpus, tmp_path / "out.jsonl", fast=True, workers=1).resumed
    assert '"Fever"' not in (tmp_path / "out.jsonl").read_text()


def test_other_input_or_options_neither_resume_nor_discard_a_run(starter, corpus, expected, tmp_path):
    output, changed = tmp_path / "out.jsonl", tmp_path / "changed.jsonl"
    interrupted(starter, corpus, output)
    changed.write_text(corpus.read_text().replace('"id": 1500,', '"id": "x",'))
    with pytest.raises(InputError, match="other input, from about document 1,001"):
        starter.link_files(changed, output, fast=True)
    with pytest.raises(InputError, match="other options"):
        starter.link_files(corpus, output, fast=True, min_score=0.9)
    assert starter.link_files(corpus, output, fast=True).resumed == 2000
    assert output.read_bytes() == expected


def test_a_file_that_appears_during_the_run_is_not_replaced(starter, corpus, expected, tmp_path):
    output = tmp_path / "out.jsonl"
    with pytest.raises(InputError, match="--overwrite"):
        starter.link_files(corpus, output, fast=True, progress=At(1, lambda: output.write_text("mine")))
    assert output.read_text() == "mine"
    assert starter.link_files(corpus, output, fast=True, overwrite=True).resumed == SIZE
    assert output.read_bytes() == expected


def test_a_long_run_says_first_how_long_it_will_take(starter, corpus, tmp_path, monkeypatch):
    starter.link_files(corpus, tmp_path / "a.jsonl", progress=(short := At()))
    monkeypatch.setattr(estimate, "SECONDS_WORTH_SAYING", 0)
    with pytest.raises(KeyboardInterrupt):
        starter.link_files(corpus, tmp_path / "b.jsonl", progress=(long := At(1, stop)))
    assert short.notes == []
    assert long.notes[0].startswith("This will take about")
    assert long.notes[0].endswith("with --fast.")


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_output(starter, corpus, expected, tmp_path):
    from distributed import Client

    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:

        def start(role, *arguments):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "distributed.cli." + role, *arguments, *local]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        scheduler = start("dask_scheduler", "--port", str(port))
        options = ["--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
        first, _ = (start("dask_worker", address, *options) for _ in range(2))
        wait_for_port(port, scheduler)
        with Client(address) as client:
            client.wait_for_workers(2, timeout=60)
            output = tmp_path / "out.jsonl"
            starter.link_files(corpus, output, fast=True, scheduler=address, progress=At(3000, first.kill))
            assert output.read_bytes() == expected
            loaded = client.run(lambda: len(sys.modules["linker.runs.work"]._loaded))
            assert list(loaded.values()) == [1]
        output = tmp_path / "again.jsonl"
        with pytest.raises(conceptary.ConceptaryError, match="scheduler is gone"):
            starter.link_files(corpus, output, fast=True, scheduler=address, progress=At(1, scheduler.kill))


def test_a_scheduler_that_does_not_answer(starter, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with pytest.raises(InputError, match="No Dask scheduler"):
        starter.link_files(corpus, tmp_path / "out.csv", scheduler=f"tcp://127.0.0.1:{free_port()}")
    assert list(tmp_path.iterdir()) == []
