"""Other people's clients, and schemathesis, against the real server."""

import json
import subprocess

import pytest

pytestmark = pytest.mark.servers

PYSPOTLIGHT = """
import spotlight
text = "🙂 Influenza causes fever."
result = {
    "annotate": spotlight.annotate(url + "/rest/annotate", text),
    "typed": spotlight.annotate(url + "/rest/annotate", text, filters={"types": "DBpedia:Symptom"}),
    "candidates": spotlight.candidates(url + "/rest/candidates", "fever"),
}
try:
    spotlight.annotate(url + "/rest/annotate", "of the")
except spotlight.SpotlightException:
    result["nothing"] = True
"""
SPACY = """
import spacy
result = {}
for process in ("annotate", "spot", "candidates"):
    nlp = spacy.blank("en")
    nlp.add_pipe("dbpedia_spotlight", config={"dbpedia_rest_endpoint": url + "/rest", "process": process})
    texts = ["🙂 Influenza causes fever.", "fever", "of the"] * 50
    result[process] = [[(one.text, one.kb_id_) for one in doc.ents] for doc in nlp.pipe(texts)]
"""
RECONCILER = """
import pandas, reconciler
cells = pandas.Series(["flu", "MS", "zzzzqq"])
found = reconciler.reconcile(cells, type_id="disease", reconciliation_endpoint=url + "/reconcile")
result = json.loads(found.to_json(orient="records"))
"""
# A type, a fact or a span can fit the schema and still be wrong for this knowledge base or text.
SCHEMATHESIS_SETTINGS = """
[checks.positive_data_acceptance]
expected-statuses = [200, 400, 404]

[checks.negative_data_rejection]
expected-statuses = [400, 404, 405, 406, 413, 415]
"""


@pytest.fixture
def run(clients_bin, starter_url):
    def run(script):
        whole = f"import json\nurl = {starter_url!r}\n{script}\nprint(json.dumps(result))"
        ended = subprocess.run([clients_bin / "python", "-I", "-c", whole], capture_output=True, text=True)
        assert ended.returncode == 0, ended.stderr
        return json.loads(ended.stdout.splitlines()[-1])

    return run


def test_pyspotlight(run):
    result = run(PYSPOTLIGHT)
    assert [(one["surfaceForm"], one["offset"]) for one in result["annotate"]] == [
        ("Influenza", 2),
        ("fever", 19),
    ]
    assert [one["surfaceForm"] for one in result["typed"]] == ["fever"]
    assert [one["resource"]["uri"] for one in result["candidates"]] == ["Fever"]
    assert result["nothing"]


def test_spacy_dbpedia_spotlight(run, starter_url):
    result = run(SPACY)
    for documents in result.values():
        assert [[text for text, _ in one] for one in documents] == [
            ["Influenza", "fever"],
            ["fever"],
            [],
        ] * 50
    assert result["annotate"][1] == [["fever", f"{starter_url}/concepts/Fever"]]


def test_reconciler(run):
    rows = {row["input_value"]: (row["id"], row["match"]) for row in run(RECONCILER)}
    assert rows == {"flu": ("Influenza", True), "MS": ("Multiple sclerosis", True), "zzzzqq": (None, False)}


def test_schemathesis_finds_no_fault(clients_bin, starter_url, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(SCHEMATHESIS_SETTINGS)
    command = [clients_bin / "schemathesis", "run", f"{starter_url}/api/openapi.json", "--url", starter_url]
    options = ["--checks", "all", "--max-examples", "25", "--seed", "1", "--no-color"]
    ended = subprocess.run([*command, *options], capture_output=True, text=True, cwd=tmp_path)
    assert ended.returncode == 0, "\n".join(line[:300] for line in (ended.stdout + ended.stderr).split("\n"))
