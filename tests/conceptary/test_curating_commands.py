import json

from typer.testing import CliRunner

from conceptary.cli import make_app
from tests.wikis import write_dump


def run(*arguments):
    result = CliRunner().invoke(make_app(), [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_knowledge_base_is_curated_compared_and_shared_from_the_command_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_dump(tmp_path / "wiki.xml", {"Flu": "An illness with [[fever]].", "Fever": "A sign."})
    (tmp_path / "terms.csv").write_text("id,name\nt1,Vapours\n")
    (tmp_path / "fixes.csv").write_text("name,concept\nbug,Flu\n")
    run("build", "kb", "--dump", "wiki.xml", "--corrections", "fixes.csv")
    assert run("tag", "kb", "v1")[0]["tags"] == ["v1"]

    assert run("vocabulary", "add", "kb", "terms.csv")[0]["vocabularies"] == ["terms"]
    assert run("diff", "kb", "v1") == [{"change": "added", "id": "t1"}]
    assert run("show", "kb", "t1")[0]["title"] == "Vapours"
    assert run("search", "kb", "vapours", "--at", "v1") == []
    assert [line["id"] for line in run("export", "kb", "--at", "v1")] == ["Fever", "Flu"]

    run("corrections", "pin", "kb", "blues", "t1")
    run("corrections", "block", "kb", "sign", "lead")
    run("corrections", "remove", "kb", "lead")
    assert [line["concept"] for line in run("corrections", "list", "kb")] == ["Flu", "t1", None]

    [pack] = run("pack", "kb", "kb.zip", "--with-vocabularies")
    run("unpack", "kb.zip", "copy", "--sha256", pack["sha256"])
    assert run("vocabulary", "list", "copy") == [{"name": "terms"}]
    assert run("vocabulary", "remove", "copy", "terms")[0]["counts"]["concepts"] == 2

    assert run("rollback", "kb")[0]["tags"] == ["v1"]
    assert [line["engine"] for line in run("reindex", "kb", "--embedded")] == ["embedded"] * 2
    assert run("tag", "kb", "v1", "--delete")[0]["tags"] == []
