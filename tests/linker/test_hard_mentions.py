"""Model-written inputs, each for a kind of fault that linkers are known to have."""

import json
from pathlib import Path

import pytest

import conceptary

CASES = Path(__file__).with_name("cases")


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    return conceptary.build(tmp_path_factory.mktemp("cases") / "kb", vocabularies=[CASES / "vocabulary.tsv"])


@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.parametrize(
    "case",
    [json.loads(line) for line in (CASES / "hard-mentions.jsonl").read_text(encoding="utf-8").splitlines()],
    ids=lambda case: case["id"],
)
def test_hard_mention(kb, case, fast):
    found = [[m.start, m.end, m.concept.id] for m in kb.link(case["text"], fast=fast).mentions]
    assert found in (case["expected"], case.get("also_accepted"))
