import json
import random
import subprocess
import sys

import pytest

import conceptary
from conceptary import ConceptaryError, Progress, StorageError
from tests.wikis import build_kb, write_dump

OLD, NEW = {"Flu": "An illness."}, {"Flu": "An illness.", "Cold": "Another illness."}

# Dies without any clean-up at the Nth thing that it does to a file in the knowledge base.
DYING_BUILD = """
import os, signal, sys
import conceptary
kb, dump, vocabulary, limit = sys.argv[1:]
steps = 0
def count(event, arguments):
    global steps
    if arguments and str(arguments[0]).removeprefix("file://").startswith(kb):
        steps += 1
        if steps == int(limit):
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
sys.addaudithook(count)
conceptary.build(kb, dumps=[dump], vocabularies=[vocabulary])
print(steps)
"""


class AtStage(Progress):
    def __init__(self, description, act):
        self._description, self._act = description, act

    def stage(self, description):
        if description == self._description:
            self._act()


def found(kb):
    return {hit.concept.id for hit in kb.search("illness").hits}


def generations(folder):
    return sorted(path.name for path in (folder / "kb/generations").iterdir())


def test_a_reader_sees_the_old_generation_until_the_commit_and_then_the_new(tmp_path):
    reader, seen = build_kb(tmp_path, OLD), []
    build_kb(tmp_path, NEW, progress=AtStage("Indexing", lambda: seen.append(found(reader))))
    assert [*seen, found(reader)] == [{"Flu"}, {"Flu", "Cold"}]


def test_only_the_current_and_the_previous_generation_are_kept(tmp_path):
    names = [build_kb(tmp_path, OLD).info().generation for _ in range(3)]
    assert generations(tmp_path) == names[1:]


def test_a_failed_build_leaves_nothing_behind(tmp_path):
    failing = AtStage("Indexing", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        build_kb(tmp_path, NEW, progress=failing)
    assert not (tmp_path / "kb").exists()
    kb = build_kb(tmp_path, OLD)
    with pytest.raises(ZeroDivisionError):
        build_kb(tmp_path, NEW, progress=failing)
    assert (found(kb), len(generations(tmp_path))) == ({"Flu"}, 1)


def test_a_build_that_is_killed_at_any_moment_leaves_the_old_or_the_new(tmp_path):
    dump = write_dump(tmp_path / "new.xml", NEW)
    (tmp_path / "terms.csv").write_text("id,name\nt1,Mystery illness\n")
    kb = build_kb(tmp_path, OLD)

    def build_until(limit):
        arguments = [tmp_path / "kb", dump, tmp_path / "terms.csv", str(limit)]
        return subprocess.run(
            [sys.executable, "-c", DYING_BUILD, *arguments], capture_output=True, check=False
        )

    steps = int(build_until(0).stdout)
    kb.rollback()
    outcomes = set()
    for limit in [*random.Random(1).sample(range(1, steps), 6), steps - 1]:
        assert build_until(limit).returncode != 0
        outcomes.add(outcome := (frozenset(found(kb)), *kb.vocabularies()))
        if "terms" in outcome:
            kb.rollback()
    assert outcomes == {(frozenset({"Flu"}),), (frozenset({"Flu", "Cold", "t1"}), "terms")}
    build_kb(tmp_path, OLD)
    assert len(generations(tmp_path)) == 2
    assert not list((tmp_path / "kb/vocabularies").iterdir())


def test_a_first_build_that_was_killed_can_be_repeated(tmp_path):
    (tmp_path / "kb/generations/1-0123abcd").mkdir(parents=True)
    (tmp_path / "kb/build.lock").touch()
    name = build_kb(tmp_path, OLD).info().generation
    assert generations(tmp_path) == [name]


def test_a_second_writer_is_refused_and_the_first_goes_on(tmp_path):
    kb, refusals = build_kb(tmp_path, OLD), []

    def write_too():
        for write in (lambda: build_kb(tmp_path, OLD), lambda: kb.tag("v1"), kb.reindex):
            with pytest.raises(StorageError, match="Another build") as refusal:
                write()
            refusals.append(refusal)

    build_kb(tmp_path, NEW, progress=AtStage("Indexing", write_too))
    assert (len(refusals), found(kb)) == (3, {"Flu", "Cold"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: json.dumps({"format": 99}), "format 99.*Upgrade"),
        (lambda manifest: manifest[:40], "damaged"),
        (lambda manifest: "", "damaged"),
        (lambda manifest: manifest.replace('"name": "', '"name": "../'), "damaged"),
    ],
)
def test_an_unreadable_manifest_is_named_and_nothing_is_deleted(tmp_path, change, message):
    build_kb(tmp_path, OLD)
    before, manifest = generations(tmp_path), tmp_path / "kb/conceptary.json"
    manifest.write_text(change(manifest.read_text()))
    for use in (lambda: conceptary.open(tmp_path / "kb"), lambda: build_kb(tmp_path, NEW)):
        with pytest.raises(StorageError, match=message):
            use()
    assert generations(tmp_path) == before


@pytest.mark.parametrize("file", ["store.sqlite", "index/meta.json"])
@pytest.mark.parametrize("damage", ["lost", "cut off", "overwritten"])
def test_a_damaged_file_is_named_and_building_again_mends_it(tmp_path, file, damage):
    path = tmp_path / "kb/generations" / build_kb(tmp_path, OLD).info().generation / file
    content = path.read_bytes()
    path.unlink()
    if damage != "lost":
        path.write_bytes(content[: len(content) // 9] if damage == "cut off" else b"x" * len(content))
    with pytest.raises(ConceptaryError, match="Cannot"):
        found(conceptary.open(tmp_path / "kb"))
    assert found(build_kb(tmp_path, NEW)) == {"Flu", "Cold"}


def test_a_build_over_a_damaged_generation_takes_the_keys_of_the_one_before(tmp_path):
    build_kb(tmp_path, {"Grippe": "An illness."})
    build_kb(tmp_path, OLD | {"Grippe": "#REDIRECT [[Flu]]"})
    damaged = build_kb(tmp_path, OLD).info().generation
    (tmp_path / "kb/generations" / damaged / "store.sqlite").write_bytes(b"x" * 5000)
    assert build_kb(tmp_path, OLD).show("Flu").key == "Grippe"


def test_generations_whose_manifest_is_lost_are_not_cleared_away(tmp_path):
    names = [build_kb(tmp_path, OLD).info().generation for _ in range(2)]
    (tmp_path / "kb/conceptary.json").unlink()
    with pytest.raises(StorageError, match="is lost"):
        build_kb(tmp_path, NEW)
    assert generations(tmp_path) == names


def test_a_foreign_folder_is_left_alone(tmp_path):
    (tmp_path / "kb").mkdir()
    (tmp_path / "kb/thesis.txt").write_text("Mine.")
    with pytest.raises(StorageError, match="is no knowledge base"):
        build_kb(tmp_path, OLD)
    with pytest.raises(StorageError, match="There is no knowledge base"):
        conceptary.open(tmp_path / "kb")
    assert [path.name for path in (tmp_path / "kb").iterdir()] == ["thesis.txt"]
