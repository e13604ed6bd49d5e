"""Knowledge bases that released versions wrote from the starter wiki. Never make these files again."""

import tarfile
from pathlib import Path

import pytest

import conceptary


@pytest.mark.parametrize("archive", ["format-1.tar.xz"])
def test_a_released_knowledge_base_opens_whole(archive, tmp_path):
    with tarfile.open(Path(__file__).with_name("released") / archive) as files:
        files.extractall(tmp_path, filter="data")
    kb = conceptary.open(tmp_path / "kb")
    assert kb.show("mesh:D007251").id == "Influenza"
    assert kb.search("flu", types="disease").hits[0].concept.id == "Influenza"
    mentions = kb.link("Influenza, zorb fever and the great sniffles").mentions
    assert [mention.concept.id for mention in mentions] == ["Influenza", "lab:1", "Common cold"]
    assert [hit.id for hit in kb.corpus().search("influenza").hits] == ["d1"]
    assert conceptary.open(tmp_path / "kb", at="first").link("zorb fever").mentions[0].concept.id == "Fever"
