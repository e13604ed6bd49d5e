"""SIGKILL at random moments. Each kill meets what the ones before it have left."""

import random
import shutil
import signal

import pytest
import urllib3

import conceptary
from tests.faults.commands import IN_FULL, run, succeed
from tests.faults.conftest import PAGES
from tests.wikis import build_kb, write_dump

KILLS = 50 if IN_FULL else 4


class Embedded:
    nodes = ()

    def indexes(self, kb):
        """Those of the generations and of the corpora."""
        return [*kb.glob("generations/*/index*"), *kb.glob("corpora/*/index-*")]


class Cluster:
    """Other tests share the server, so only the indexes made through this proxy count."""

    def __init__(self, proxy):
        self.nodes = (proxy.url,)
        self._proxy = proxy

    def indexes(self, kb):
        made = {request.path.split("/")[1] for request in self._proxy.requests if request.method == "PUT"}
        held = urllib3.request("GET", f"{self._proxy.url}/_cat/indices?format=json").json()
        return [index["index"] for index in held if index["index"] in made]


@pytest.fixture(params=["embedded", pytest.param("cluster", marks=pytest.mark.servers)])
def engine(request, start_proxy):
    if request.param == "embedded":
        return Embedded()
    return Cluster(start_proxy(request.getfixturevalue("opensearch_url")))


@pytest.fixture
def kb(engine, tmp_path):
    build_kb(tmp_path, PAGES, elasticsearch=engine.nodes)
    return tmp_path / "kb"


def kills(*command):
    """Runs the command to its end, yields after each kill, and runs it to its end again."""
    seconds, chance, landed = succeed(*command).seconds, random.Random(0), 0
    yield
    while landed < KILLS:
        outcome = run(*command, killed_after=seconds * (landed + chance.random()) / KILLS)
        if outcome.code == -signal.SIGKILL:
            landed += 1
        else:
            assert outcome.code == 0, outcome.errors
            seconds *= 0.9
        yield
    succeed(*command)


def drafts(kb):
    return [*kb.rglob(".draft-*"), *kb.rglob(".tmp*")]


def test_a_killed_first_build_leaves_nothing_or_all(engine, tmp_path):
    kb, dump = tmp_path / "kb", write_dump(tmp_path / "wiki.xml", PAGES)
    finished = 0
    for _ in kills("build", kb, "--dump", dump, *(f"--elasticsearch={node}" for node in engine.nodes)):
        if (kb / "conceptary.json").exists():
            assert conceptary.open(kb).search().total == len(PAGES)
            assert conceptary.open(kb).link("Influenza").mentions[0].concept.id == "Influenza"
            finished += 1
            shutil.move(kb, tmp_path / f"finished-{finished}")
        else:
            with pytest.raises(conceptary.StorageError, match="no knowledge base"):
                conceptary.open(kb)
    assert conceptary.open(kb).search().total == len(PAGES)
    assert len([*kb.glob("generations/*")]) == 1
    assert len(engine.indexes(kb)) == 1 + (finished if engine.nodes else 0)
    assert drafts(kb) == []


@pytest.mark.parametrize("command", ["build", "update"])
def test_a_killed_build_or_update_leaves_the_old_or_the_new(kb, engine, command, tmp_path):
    def write_next_dump(number):
        write_dump(tmp_path / "next.xml", {**PAGES, "Rash": f"A sign of [[fever]], in edition{number}."})

    write_next_dump(0)
    old = "edition0"
    nodes = [f"--elasticsearch={node}" for node in engine.nodes if command == "build"]
    for number, _ in enumerate(kills(command, kb, "--dump", tmp_path / "next.xml", *nodes)):
        opened = conceptary.open(kb)
        edition = opened.show("Rash").text.split()[-1].rstrip(".")
        assert edition in (old, f"edition{number}")
        assert [hit.concept.id for hit in opened.search(edition, fuzzy=False).hits] == ["Rash"]
        assert opened.link("Influenza").mentions[0].concept.id == "Influenza"
        assert len([*kb.glob("generations/*")]) <= 3  # what kills leave does not pile up
        old = edition
        write_next_dump(number + 1)
    assert len([*kb.glob("generations/*")]) == 2
    assert len(engine.indexes(kb)) == 2
    assert drafts(kb) == []


def test_a_killed_training_leaves_a_whole_model(trained, tiny_encoder):
    kb = trained
    for _ in kills("train", kb, "--encoder", tiny_encoder, "--epochs", 1, "--device", "cpu", "--force"):
        assert conceptary.open(kb).link("Influenza", device="cpu").model.startswith("tagger-")
    assert len([*kb.glob("models/tagger-*")]) == 2
    assert not (kb / "models/training").exists()
    assert drafts(kb) == []


def test_a_killed_add_leaves_all_of_its_documents_or_none(kb, engine, notes):
    first, old = notes.read_text(), 0
    for number, _ in enumerate(kills("corpus", "add", kb, notes, "--fast", "--workers", 1)):
        corpus = conceptary.open(kb).corpus()
        assert corpus.search("influenza").total == 1200
        [edition] = {corpus.document(f"note {n}").text.count("!") for n in (0, 600, 1199)}
        assert edition in (old, number)
        old = edition
        notes.write_text(first.replace("fever,", "fever" + "!" * (number + 1)))
    assert len(engine.indexes(kb)) == 2  # the concepts' and the corpus's
    assert drafts(kb) == []


def test_the_draft_of_a_killed_commit_is_cleared(trained, tiny_encoder):
    for name in ("conceptary.json", "corrections.json", "harvest-in-progress.sqlite"):
        (trained / f".draft-0123abcd-{name}").write_text("{")
    (trained / "models/.draft-0123abcd-active.json").write_text("{")
    opened = conceptary.open(trained)
    opened.refilter(min_links=1)
    opened.block("lead")
    opened.train(tiny_encoder, epochs=1, device="cpu", force=True)
    assert drafts(trained) == []
