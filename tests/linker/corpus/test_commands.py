import json

import pytest
from typer.testing import CliRunner

from conceptary import InputError
from conceptary.cli import make_app
from linker.corpus.judgements import read_judgements


def run(*arguments, status=0):
    result = CliRunner().invoke(make_app(), [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def folder(build, documents, tmp_path):
    build(tmp_path)
    (tmp_path / "documents.jsonl").write_text("\n".join(map(json.dumps, documents)))
    (tmp_path / "queries.jsonl").write_text(
        '{"id": "q1", "text": "heart attack"}\n{"id": "q2", "text": "zzz"}'
    )
    return tmp_path


def test_the_commands_keep_and_search_a_corpus(folder):
    kb = folder / "kb"
    (folder / "bad.jsonl").write_text('{"id": "z", "text": "Zebras"}\n{broken\n')
    assert (
        run("corpus", "add", kb, folder / "documents.jsonl", folder / "bad.jsonl", status=3)[0]["added"] == 6
    )
    hits = run("corpus", "search", kb, "--queries", folder / "queries.jsonl", "--limit", 2)
    assert [(hit["query"], hit["id"]) for hit in hits] == [("q1", "lay"), ("q1", "mi")]
    assert run("corpus", "search", kb, "--type", "drug", "--facets")[-1]["facets"][0]["id"] == "Aspirin"
    assert run("corpus", "show", kb, "z")[0]["text"] == "Zebras"
    assert run("corpus", "remove", kb, "z")[0]["removed"] == 1
    assert run("corpus", "relink", kb)[0]["replaced"] == 5
    with pytest.raises(InputError, match="Add --yes"):
        run("corpus", "delete", kb, "default")
    assert run("corpus", "list", kb)[0]["documents"] == 5
    assert run("corpus", "delete", kb, "default", "--yes") == run("corpus", "list", kb) == []


def test_eval_counts_a_query_without_hits_and_leaves_no_corpus(folder):
    (folder / "qrels").write_text("q1 0 lay 1\nq1 0 mi 1\nq2 0 rust 1\n")
    files = [
        folder / "documents.jsonl",
        "--queries",
        folder / "queries.jsonl",
        "--judgements",
        folder / "qrels",
    ]
    [report] = run("eval", "retrieval", folder / "kb", *files)
    maps = {one["method"]: one["map"] for one in report["runs"]}
    assert (maps["words"], maps["concepts"], maps["default"]) == (0.25, 0.5, 0.5)
    assert not (folder / "kb/corpora").exists()
    (folder / "qrels").write_text("q1 0 elsewhere 1\n")
    with pytest.raises(InputError, match="No relevant document is among"):
        run("eval", "retrieval", folder / "kb", *files)


@pytest.mark.parametrize(
    "content",
    [
        "q1 0 d1 2\r\n\r\nq1\t0\td2\t0\r\n",
        "query-id\tcorpus-id\tscore\nq1\td1\t2\nq1\td2\t0\n",
        "\ufeffMy judgements\nQuery;Document;Relevance\n\nq1;d1;2,0\nq1; d2;0\n",
    ],
)
def test_judgements_are_read_as_people_save_them(tmp_path, content):
    (tmp_path / "qrels").write_bytes(content.encode())
    assert read_judgements(tmp_path / "qrels") == {"q1": {"d1": 2, "d2": 0}}


def test_a_bad_judgement_is_named(tmp_path):
    (tmp_path / "qrels").write_text("q1 0 d1 1\nq1 0 d2 yes\n")
    with pytest.raises(InputError, match="Line 2"):
        read_judgements(tmp_path / "qrels")
