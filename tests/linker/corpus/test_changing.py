import shutil
import signal
import subprocess
import sys
import threading
import zipfile

import pytest
import urllib3

import conceptary
from conceptary import EngineError, InputError, NotFoundError, StorageError

KILLED_ADD = """
import os, signal, sys, conceptary
from linker.corpus.shelf import Shelf
from linker.corpus.writing import CorpusWriter

path, corpus, step = sys.argv[1:]
owner = Shelf if hasattr(Shelf, step) else CorpusWriter
original = getattr(owner, step)

def then_die(self, *arguments, **options):
    original(self, *arguments, **options)
    os.kill(os.getpid(), signal.SIGKILL)

setattr(owner, step, then_die)
conceptary.open(path).corpus(corpus).add([{"id": "rust", "text": "Zebras"}, {"id": "new", "text": "Zebras"}])
"""


def found(corpus, text="", **options):
    result = corpus.search(text, method="words", **options)
    assert result.total == len(result.hits)
    return sorted(hit.id for hit in result.hits)


def traces(folder, word):
    return [path.name for path in folder.rglob("*") if path.is_file() and word in path.read_bytes().lower()]


def cluster_indexes(kb, url):
    pattern = f"conceptary-{kb._live.folder.manifest().uuid}-0-*"
    return list(urllib3.request("GET", f"{url}/{pattern}").json())


def killed_add(path, corpus, step):
    assert (
        subprocess.run([sys.executable, "-c", KILLED_ADD, path, corpus, step]).returncode == -signal.SIGKILL
    )


def test_an_id_again_replaces_and_removal_leaves_no_trace(kb, tmp_path):
    corpus = kb.corpus()
    change = corpus.add([{"id": "rust", "text": "first"}, {"id": "rust", "text": "Zebras"}, "No id here."])
    assert (change.added, change.replaced, change.documents) == (1, 1, 6)
    assert (found(corpus, "zebra"), found(corpus, "bridges first")) == (["rust"], [])
    assert corpus.add("No id here.").documents == 6
    with pytest.raises(NotFoundError, match="no document 'nope', so nothing was removed"):
        corpus.remove(["rust", "nope"])
    assert traces(tmp_path / "kb/corpora", b"zebra")
    assert corpus.remove(["rust", "lay"]).documents == 4
    assert found(corpus, "zebra attack") == traces(tmp_path / "kb/corpora", b"zebra") == []


def test_a_corpus_can_be_emptied_filled_again_and_deleted(kb, nodes, documents, tmp_path):
    corpus = kb.corpus()
    corpus.remove(one["id"] for one in documents)
    assert corpus.search("winter", facets=True).total == 0
    corpus.add(documents)
    assert found(corpus, "winter") == ["flu", "lay"]
    assert [len(cluster_indexes(kb, url)) for url in nodes] == [1] * len(nodes)
    corpus.delete()
    assert (kb.corpora(), (tmp_path / "kb/corpora/default").exists()) == ([], False)
    assert not any(cluster_indexes(kb, url) for url in nodes)


def test_a_failed_add_changes_nothing(kb, tmp_path):
    def failing():
        yield from ({"id": str(number), "text": "Zebras"} for number in range(1_200))
        raise InputError("It broke.")

    for name in ("default", "fresh"):
        with pytest.raises(InputError, match="It broke"):
            kb.corpus(name).add(failing(), workers=1)
    assert [(one.name, one.documents) for one in kb.corpora()] == [("default", 5)]
    assert found(kb.corpus(), "zebra") == traces(tmp_path / "kb/corpora", b"zebra") == []


@pytest.mark.parametrize(("step", "is_done"), [("stage", False), ("_change_index", False), ("switch", True)])
def test_a_kill_leaves_all_of_an_add_or_none(kb, tmp_path, step, is_done):
    killed_add(tmp_path / "kb", "default", step)
    expected = (["new", "rust"], []) if is_done else ([], ["rust"])
    assert (found(kb.corpus(), "zebra"), found(kb.corpus(), "bridges")) == expected
    assert kb.corpus().add({"id": "later", "text": "Giraffes"}).documents == 6 + is_done
    assert (found(kb.corpus(), "zebra"), found(kb.corpus(), "bridges")) == expected
    assert len(found(kb.corpus())) == 6 + is_done


def test_a_kill_in_the_first_add_leaves_no_corpus(kb, nodes, tmp_path):
    killed_add(tmp_path / "kb", "fresh", "_change_index")
    assert [one.name for one in kb.corpora()] == ["default"]
    assert kb.corpus("fresh").add("Giraffes").documents == len(found(kb.corpus("fresh"))) == 1
    assert all(len(cluster_indexes(kb, url)) == 2 for url in nodes)


def test_readers_see_whole_changes_and_a_second_writer_is_refused(kb, tmp_path):
    kb.corpus().add({"id": str(number), "text": "Zebras"} for number in range(3))
    seen, done = [], threading.Event()

    def read():
        while not done.is_set():
            seen.append(found(kb.corpus(), "zebra"))

    def again():
        with pytest.raises(StorageError, match="Another command is changing"):
            conceptary.open(tmp_path / "kb").corpus().remove("0")
        yield from ({"id": str(number), "text": "More zebras"} for number in range(3))

    reader = threading.Thread(target=read)
    reader.start()
    try:
        for _ in range(4):
            kb.corpus().add(again())
    finally:
        done.set()
        reader.join()
    assert {tuple(ids) for ids in seen} == {("0", "1", "2")}


def test_it_survives_a_rebuild_with_a_moved_page_and_new_types(kb, build, nodes, tmp_path):
    moved = {"Influenza": "#REDIRECT [[Grippe]]", "Grippe": "'''Grippe''' is catching.", "Aspirin": "A drug."}
    build(tmp_path, moved, facts='t:new rdfs:label "novel"@en . :Grippe a t:new .', elasticsearch=nodes)
    assert found(kb.corpus(), concepts="Grippe") == found(kb.corpus(), types="novel") == ["both", "flu"]
    assert {mention.concept.id for mention in kb.corpus().document("flu").mentions} == {"Grippe"}


def test_relinking_brings_in_corrections(kb):
    kb.pin("salty air", "Cough")
    assert found(kb.corpus(), concepts="Cough") == []
    assert kb.corpus().relink().replaced == 5
    assert found(kb.corpus(), concepts="Cough") == ["rust"]


def test_a_lost_index_is_named_and_reindex_brings_it_back(kb, nodes, tmp_path):
    for url in nodes:
        urllib3.request("DELETE", f"{url}/{cluster_indexes(kb, url)[0]}")
    for folder in (tmp_path / "kb/corpora/default").glob("index-*"):
        shutil.rmtree(folder)
    for call in (kb.corpus().search, kb.corpus().add):
        with pytest.raises(EngineError, match="conceptary reindex"):
            call("winter")
    kb.reindex()
    assert found(kb.corpus(), "winter") == ["flu", "lay"]


def test_changing_a_copy_of_the_folder_leaves_the_original_alone(kb, tmp_path):
    copy = conceptary.open(shutil.copytree(tmp_path / "kb", tmp_path / "copy"))
    copy.corpus().remove("lay")
    assert (found(copy.corpus(), "winter"), found(kb.corpus(), "winter")) == (["flu"], ["flu", "lay"])


@pytest.mark.servers
def test_it_follows_reindex_between_engines(build, documents, opensearch_url, tmp_path):
    kb = build(tmp_path)
    kb.corpus().add(documents)
    before = kb.corpus().search("heart attack", facets=True)
    kb.reindex(elasticsearch=opensearch_url)
    assert (kb.corpora()[0].engine, kb.corpus().search("heart attack", facets=True)) == (
        opensearch_url,
        before,
    )
    assert not list((tmp_path / "kb/corpora/default").glob("index-*"))
    kb.reindex(embedded=True)
    assert (kb.corpora()[0].engine, kb.corpus().search("heart attack", facets=True)) == ("embedded", before)
    assert cluster_indexes(kb, opensearch_url) == []


def test_a_pack_has_it_only_when_asked_and_as_plain_lines(kb, tmp_path):
    kb.pack(tmp_path / "plain.zip")
    assert conceptary.unpack(tmp_path / "plain.zip", tmp_path / "plain").corpora() == []
    kb.pack(tmp_path / "all.zip", corpora=True)
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert [name for name in archive.namelist() if "corpora" in name] == [
            "corpora/default/documents.jsonl"
        ]
    copy = conceptary.unpack(tmp_path / "all.zip", tmp_path / "copy")
    assert copy.corpus().search("heart attack", facets=True) == kb.corpus().search(
        "heart attack", facets=True
    )


def test_a_damaged_file_gets_a_clear_error(build, tmp_path):
    kb = build(tmp_path)
    kb.corpus().add("Zebras")
    (tmp_path / "kb/corpora/default/documents.sqlite").write_bytes(b"rubbish" * 100)
    with pytest.raises(StorageError, match="Cannot use the corpus 'default'"):
        kb.corpus().search("zebra")
