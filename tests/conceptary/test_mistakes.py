"""The slips that a new user makes."""

import json
import zipfile

import pytest
from typer.testing import CliRunner

import conceptary
from conceptary import InputError, NotFoundError, ReadOptions, StorageError, cli
from tests.wikis import build_kb, write_dump


def test_one_path_stands_for_a_list_of_one(tmp_path):
    dump = write_dump(tmp_path / "wiki.xml", {"Flu": "An illness."})
    (terms := tmp_path / "terms.csv").write_text("id,name\nt1,Cough\n")
    kb = conceptary.build(tmp_path / "kb", dumps=str(dump), vocabularies=terms)
    assert kb.show("t1").title == "Cough"
    write_dump(dump, {"Flu": "An illness.", "Cold": "Another."})
    assert kb.update(dumps=dump).added == ["Cold"]


def test_one_column_stands_for_a_list_of_one(tmp_path):
    (table := tmp_path / "papers.csv").write_text("id,summary,journal\n1,Flu spreads.,Gut\n")
    [document] = conceptary.read(table, ReadOptions(text_columns="summary", keep="journal"))
    assert (document.text, document.metadata) == ("Flu spreads.", {"journal": "Gut"})


@pytest.mark.parametrize("command", [["export", "-o"], ["pack"]])
def test_an_existing_file_is_replaced_only_when_asked(starter_kb, tmp_path, command):
    (mine := tmp_path / "mine.jsonl").write_text("my work")
    arguments = [command[0], str(starter_kb), *command[1:], str(mine)]
    with pytest.raises(InputError, match="--overwrite"):
        CliRunner().invoke(cli.make_app(), arguments, catch_exceptions=False)
    assert mine.read_text() == "my work"
    CliRunner().invoke(cli.make_app(), [*arguments, "--overwrite"], catch_exceptions=False)
    assert zipfile.is_zipfile(mine) or mine.read_text().startswith('{"id"')


def test_a_mistyped_title_is_offered_before_its_relatives(tmp_path):
    pages = dict.fromkeys(["Hepatitis", "Hepatic tube status", "Hepatituba"], "An illness.")
    with pytest.raises(NotFoundError, match="Near it: 'Hepatitis'"):
        build_kb(tmp_path, pages).show("Hepatitus")


@pytest.mark.parametrize("name", ["", "zq " * 60, "zq" * 600], ids=["empty", "wordy", "long"])
def test_a_name_that_cannot_be_searched_is_just_not_found(starter, name):
    with pytest.raises(NotFoundError):
        starter.show(name)


def test_a_name_in_another_encoding_is_refused(starter):
    with pytest.raises(InputError, match="UTF-8"):
        starter.show("Sj\udcf6gren")


def test_a_file_in_the_place_of_the_knowledge_base_is_named_as_one(tmp_path):
    (paper := tmp_path / "paper.txt").write_text("Flu spreads.")
    with pytest.raises(StorageError, match="That is a file"):
        conceptary.open(paper)


def test_ctrl_c_while_the_commands_load_leaves_no_traceback(monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr(cli, "make_app", interrupted)
    monkeypatch.setattr(cli, "collect_seldom", lambda: None)
    with pytest.raises(SystemExit, match="130"):
        cli.main()


def test_a_file_named_json_is_one_json_value(starter, tmp_path):
    conceptary.write(starter.link(["Influenza", "COVID-19"]), tmp_path / "out.json")
    assert [linked["text"] for linked in json.loads((tmp_path / "out.json").read_text())] == [
        "Influenza",
        "COVID-19",
    ]


@pytest.mark.parametrize("text", ["Flu spreads.", "Flu spreads. " * 40], ids=["short", "too long for a path"])
def test_a_text_in_the_place_of_a_file_is_sent_to_its_option(starter_kb, text):
    with pytest.raises(InputError, match="put --text before it"):
        CliRunner().invoke(cli.make_app(), ["link", str(starter_kb), text], catch_exceptions=False)


def test_none_is_no_constraint(starter):
    assert starter.link("Flu spreads.", types=None) == starter.link("Flu spreads.")
    assert starter.search("flu", types=None, categories=None, where=None) == starter.search("flu")


def test_a_cluster_that_is_named_in_vain_gets_a_warning(starter_kb, caplog):
    conceptary.open(starter_kb)
    assert not caplog.text
    conceptary.open(starter_kb, elasticsearch="http://me:s3cret@127.0.0.1:9200")
    assert "conceptary reindex" in caplog.text
    assert "s3cret" not in caplog.text


@pytest.mark.parametrize("command", [[], ["search"], ["eval"], ["eval", "linking"]], ids=" ".join)
def test_the_help_gives_flags_no_value(command):
    shown = CliRunner().invoke(cli.make_app(), [*command, "--help"]).output
    assert "Show this message" in shown
    assert "<bool>" not in shown
    assert "list[str]" not in shown


def test_a_concept_is_shown_by_its_url_or_a_bare_identifier(tmp_path):
    facts = """
    <https://en.wikipedia.org/wiki/Flu> wdt:P486 "D007251" ; wdt:P492 "77" .
    <https://en.wikipedia.org/wiki/Cough> wdt:P685 "77" .
    """
    kb = build_kb(tmp_path, dict.fromkeys(["Flu", "Cough", "Ménière's disease"], "An illness."), facts)
    assert kb.show("D007251").id == kb.show("https://en.m.wikipedia.org/wiki/Flu?x=1#Signs").id == "Flu"
    assert kb.show("https://en.wikipedia.org/wiki/M%C3%A9ni%C3%A8re%27s_disease").id == "Ménière's disease"
    with pytest.raises(NotFoundError, match="ncbitaxon:77, omim:77"):
        kb.show("77")
    for other in ("https://de.wikipedia.org/wiki/Flu", "https://en.wikipedia.org/wiki/D007251", "https://["):
        with pytest.raises(NotFoundError):
            kb.show(other)
