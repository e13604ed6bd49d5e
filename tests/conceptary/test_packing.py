import hashlib
import json
import random
import sqlite3
import zipfile
from contextlib import closing

import pytest

import conceptary
from kb.folder import KBFolder
from linker.learning.labelled import LabelledDocument, store_documents
from tests.wikis import build_kb

PAGES = {"Flu": "An illness with [[fever]].", "Fever": "A sign."}
FILES = {
    "models/active.json": "{}",
    "models/m1/weights.safetensors": "weights",
    "models/m1/old.pkl": "pickled",
    "models/cache/c.json": "zzcached",
    "models/training/t.json": "zztraining",
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packing")
    (folder / "licensed.csv").write_text("id,name,type\nzzid,Zzname,zztype\nMESH:D005334,Zzheat,\n")
    kb = build_kb(folder, PAGES, ':Fever wdt:P486 "D005334" .', vocabularies=[folder / "licensed.csv"])
    kb.tag("v1")
    kb.pin("zzpinned", "zzid")
    kb.pin("bug", "Flu")
    kb.corpus("notes").add({"id": "n1", "text": "zzpatient"})
    for name, content in FILES.items():
        (folder / "kb" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "kb" / name).write_text(content)
    kb.pack(folder / "plain.zip")
    return folder


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repacked(home, folder, change, relist=True):
    """The pack with other files, and unless told otherwise with checksums that fit them."""
    files = members(home / "plain.zip")
    contents = json.loads(files.pop("pack.json"))
    change(files, contents)
    if relist:
        contents["files"] = {
            name: {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
            for name, data in files.items()
        }
    with zipfile.ZipFile(folder / "changed.zip", "w") as archive:
        for name, data in (files | {"pack.json": json.dumps(contents)}).items():
            archive.writestr(name, data)
    return folder / "changed.zip"


def assert_refused(archive, message):
    with pytest.raises(conceptary.ConceptaryError, match=message):
        conceptary.unpack(archive, archive.parent / "kb")
    assert list(archive.parent.iterdir()) == [archive]


def test_anyone_may_read_the_files_of_a_pack_that_another_tool_unzips(home):
    with zipfile.ZipFile(home / "plain.zip") as archive:
        assert {member.external_attr >> 16 for member in archive.infolist()} == {0o644}


def test_by_default_a_pack_holds_no_trace_of_vocabularies_corpora_or_paths(home, tmp_path):
    files = members(home / "plain.zip")
    for trace in (
        "zzid",
        "zzname",
        "zzheat",
        "zztype",
        "zzpinned",
        "zzpatient",
        "licensed",
        str(home).lower(),
    ):
        assert [name for name, data in files.items() if trace.encode() in data.lower()] == []
    assert {name for name in files if not name.startswith("generations/")} == {
        *("pack.json", "ATTRIBUTION.txt", "corrections.json"),
        *("models/active.json", "models/m1/weights.safetensors"),
    }
    assert b"by-sa/4.0" in files["ATTRIBUTION.txt"]
    assert b"https://en.wikipedia.org/wiki/Flu\n" in files["ATTRIBUTION.txt"]
    kb = conceptary.unpack(home / "plain.zip", tmp_path / "kb")
    assert [hit.concept.id for hit in kb.search("illness").hits] == ["Flu"]
    assert [correction.name for correction in kb.corrections()] == ["bug"]
    assert kb.info().generation != conceptary.open(home / "kb").info().generation


def test_when_asked_everything_goes_in_and_the_copy_can_be_built_on(home, tmp_path):
    original = conceptary.open(home / "kb")
    pack = original.pack(tmp_path / "all.zip", vocabularies=True, corpora=True)
    assert original.pack(tmp_path / "again.zip", vocabularies=True, corpora=True).sha256 == pack.sha256
    kb = conceptary.unpack(tmp_path / "all.zip", tmp_path / "kb", sha256=pack.sha256)
    assert (kb.info(), kb.corrections()) == (original.info(), original.corrections())
    assert kb.search("zzheat fever") == original.search("zzheat fever")
    assert [(corpus.name, corpus.documents) for corpus in kb.corpora()] == [("notes", 1)]
    assert build_kb(tmp_path, PAGES).show("zzid").title == "Zzname"


def test_what_was_learnt_from_labelled_documents_goes_in_only_with_the_corpora(tmp_path):
    build_kb(tmp_path, PAGES)
    store_documents(KBFolder(tmp_path / "kb"), [LabelledDocument("Zzjargon today.", [(0, 8, "Flu")])])
    kb = build_kb(tmp_path, PAGES)
    kb.pack(tmp_path / "plain.zip")
    kb.pack(tmp_path / "all.zip", corpora=True)
    (tmp_path / "other").mkdir()
    build_kb(tmp_path / "other", PAGES).pack(tmp_path / "never.zip")

    def compiled(name):
        files = members(tmp_path / name).items()
        return {name.split("/", 2)[2]: data for name, data in files if name.count("/") > 2}

    assert compiled("plain.zip") == compiled("never.zip") != compiled("all.zip")
    assert ["labelled.json" in members(tmp_path / name) for name in ("plain.zip", "all.zip")] == [False, True]


def test_corrections_can_be_left_out(home, tmp_path):
    conceptary.open(home / "kb").pack(tmp_path / "pack.zip", vocabularies=True, corrections=False)
    assert conceptary.unpack(tmp_path / "pack.zip", tmp_path / "kb").corrections() == []


def test_a_vocabulary_alone_is_packed_only_when_asked(home, tmp_path):
    kb = conceptary.build(tmp_path / "kb", vocabularies=[home / "licensed.csv"])
    with pytest.raises(conceptary.InputError, match="--with-vocabularies"):
        kb.pack(tmp_path / "pack.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["kb"]


def test_unpack_overwrites_nothing_and_checks_the_given_checksum(home, tmp_path):
    with pytest.raises(conceptary.StorageError, match="exists already"):
        conceptary.unpack(home / "plain.zip", home / "kb")
    with pytest.raises(conceptary.InputError, match="checksum"):
        conceptary.unpack(home / "plain.zip", tmp_path / "kb", sha256="0" * 64)


@pytest.mark.parametrize(
    "name",
    ["../a.json", "models/../../a.json", "corpora/..\\a", "corpora/C:a", "conceptary.json", "models/m.pkl"],
)
def test_a_file_that_has_no_place_in_a_pack_is_refused(home, tmp_path, name):
    assert_refused(repacked(home, tmp_path, lambda files, _: files.update({name: b"x"})), "no place")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda files, _: files.update({"models/active.json": b"[]"}), "checksum"),
        (lambda files, _: files.update({"models/active.json": b"longer"}), "size"),
        (lambda files, _: files.update({"models/more.json": b"{}"}), "not listed"),
        (lambda files, _: files.pop("models/active.json"), "missing"),
        (lambda _, contents: contents.update(format=99), "Upgrade"),
        (lambda _, contents: contents["generation"].update(name="../x"), "no generation's name"),
    ],
)
def test_a_pack_that_differs_from_its_list_is_refused(home, tmp_path, change, message):
    assert_refused(repacked(home, tmp_path, change, relist=False), message)


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE VIEW extra AS SELECT 1",
        "DROP TABLE meta",
        "UPDATE concepts SET record = x'00'",
        "UPDATE concepts SET record = 7",
    ],
)
def test_a_store_that_is_not_sound_data_is_refused(home, tmp_path, statement):
    def change(files, _):
        [name] = [name for name in files if name.endswith("store.sqlite")]
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.deserialize(files[name])
            connection.executescript(statement)
            files[name] = connection.serialize()

    assert_refused(repacked(home, tmp_path, change), "no sound knowledge base")


def test_a_cluster_that_a_pack_names_is_ignored(home, tmp_path):
    index = {"nodes": ["nowhere"], "name": f"conceptary-{'0' * 32}-1-{'0' * 8}"}
    archive = repacked(home, tmp_path, lambda _, contents: contents["generation"].update(cluster_index=index))
    assert conceptary.unpack(archive, tmp_path / "kb").info().engine == "embedded"


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_download_is_refused(home, tmp_path, seed):
    content, dice = bytearray((home / "plain.zip").read_bytes()), random.Random(seed)
    start = dice.randrange(len(content) - 100)
    content[start : start + 100 if seed % 2 else None] = dice.randbytes(100)
    (tmp_path / "damaged.zip").write_bytes(content)
    assert_refused(tmp_path / "damaged.zip", "damaged or is no pack")
