import pytest

import conceptary
from tests.wikis import build_kb, write_dump


@pytest.fixture
def cut_dump(tmp_path):
    dump = write_dump(tmp_path / "cut.xml", {"Measles": "An illness.", "Mumps": "Another illness."})
    dump.write_text(dump.read_text().partition("Another")[0])
    return dump


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_cut_off_dump_leaves_the_knowledge_base_as_it_was(tmp_path, cut_dump):
    kb = build_kb(tmp_path, {"Fever": "A sign."})
    before = files(tmp_path / "kb")
    with pytest.raises(conceptary.CutOffDumpError, match=r'"Measles".*--partial'):
        conceptary.build(tmp_path / "kb", dumps=[cut_dump])
    assert files(tmp_path / "kb") == before
    assert kb.show("Fever").text == "A sign."


def test_partial_builds_from_the_whole_pages_and_says_so(tmp_path, cut_dump):
    kb = conceptary.build(tmp_path / "kb", dumps=[cut_dump], partial=True)
    assert [hit.concept.id for hit in kb.search().hits] == ["Measles"]
    assert kb.info().partial


def test_partial_does_not_mark_a_whole_dump(tmp_path):
    assert not build_kb(tmp_path, {"Fever": "A sign."}, partial=True).info().partial
