"""`update` against a real MediaWiki that is being edited."""

import json
import os
import pty
import subprocess
import sys

import pytest

import conceptary
from tests.indexer.harvest import field
from tests.indexer.harvest.trials import contents, ids, store_of, texts_fetched
from tests.servers.proxy import Reply

pytestmark = pytest.mark.servers


@pytest.fixture
def wiki(start_wiki):
    return start_wiki(field.PAGES)


@pytest.fixture
def wiki_proxy(start_proxy, wiki):
    return start_proxy(wiki.url)


def edit_much(wiki):
    wiki.edit("Fever", field.PAGES["Fever"].replace("[[Yersinia pestis]]", "[[measles]] and a [[crown]]"))
    wiki.edit("Remdesivir", field.PAGES["Remdesivir"] + " It fails against [[measles]] and [[flu]].")
    wiki.edit("Measles", "'''Measles''' gives a [[cough]]. [[Category:Rashes]]")
    wiki.edit("Pyrexia", "#REDIRECT [[Fever]]")
    wiki.edit("Tussis", "#REDIRECT [[Fever#Signs]]")
    wiki.edit("Astronomy", "Its students catch [[Influenza|the grippe]].")
    wiki.edit("Category:Viruses", "[[Category:Parasites]]")
    wiki.edit("Category:Reflexes", "__HIDDENCAT__")
    wiki.move("Coronavirus", "Orthocoronavirinae")
    wiki.delete("Ebola")
    wiki.delete("Long COVID")
    wiki.delete("Paracetamol")


@pytest.mark.parametrize("thorough", [False, True])
def test_an_update_equals_a_fresh_build_and_fetches_only_what_changed(harvest, wiki, wiki_proxy, thorough):
    kb = harvest()
    key = kb.show("Coronavirus").key
    edit_much(wiki)
    wiki_proxy.requests.clear()
    found = kb.update(thorough=thorough)
    fetched = set(texts_fetched(wiki_proxy.requests))

    assert contents(kb) == contents(harvest("fresh"))
    assert fetched >= {"Fever", "Measles", "Astronomy"}
    assert fetched.isdisjoint({"COVID-19", "SARS-CoV-2", "Influenza", "Corona"})
    assert set(found.added) == {"Measles", "Crown"}
    assert "Yersinia pestis" in found.removed
    assert [(move.old, move.new) for move in found.moved] == [("Coronavirus", "Orthocoronavirinae")]
    assert "text" in next(change.parts for change in found.changed if change.id == "Fever")
    assert kb.show("Coronavirus").key == key
    assert "Measles" in {mention.concept.id for mention in kb.link("Measles gives a cough.").mentions}
    assert kb.show("Pyrexia").id == kb.show("Tussis").id == "Fever"
    assert "the grippe" in {name.text for name in kb.show("Flu").names}


def test_an_unchanged_wiki_costs_a_few_requests_even_after_other_generations(tmp_path, harvest, wiki_proxy):
    kb = harvest()
    kb.refilter(min_links=2)
    (tmp_path / "terms.csv").write_text("id,name\nX1,Our own thing\n")
    conceptary.build(tmp_path / "kb", vocabularies=[tmp_path / "terms.csv"])
    wiki_proxy.requests.clear()
    assert not kb.update()
    assert len(wiki_proxy.requests) <= 3
    assert kb.show("X1").title == "Our own thing"


def test_a_move_without_a_redirect_keeps_the_key_the_old_title_and_the_seed(harvest, wiki):
    kb = harvest(seeds=["Fever", "Remdesivir"], depth=0)
    wiki.move("Fever", "Pyrexia", leave_redirect=False)
    assert [(move.old, move.new) for move in kb.update().moved] == [("Fever", "Pyrexia")]
    assert kb.show("Fever").id == "Pyrexia"
    assert store_of(kb).number_of_key("Fever") == store_of(kb).number_of_id("Pyrexia")


def test_facts_are_refreshed(harvest, start_sparql, sparql_proxy, start_proxy):
    kb = harvest(depth=1)
    changed = field.wikidata(Fever='wdt:P31 wd:Q112965645 ; wdt:P486 "D005334"', Boeing="wdt:P31 wd:Q16521")
    later = start_proxy(start_sparql(changed).removesuffix("/query"))
    sparql_proxy.hooks.append(lambda request, forward: later._forward(request))
    assert kb.update().added == ["Boeing"]
    assert kb.show("mesh:D005334").id == "Fever"


def test_the_old_generation_answers_during_an_update_and_after_a_failed_one(harvest, wiki, sparql_proxy):
    kb = harvest(depth=1)
    before, answers = contents(kb), []
    wiki.edit("Fever", "Changed.")

    def search_then_fail(request, forward):
        answers.append(kb.search("fever").hits[0].concept.id)
        return Reply(403)

    sparql_proxy.hooks.append(search_then_fail)
    with pytest.raises(conceptary.SourceError):
        kb.update()
    assert (answers, contents(kb)) == (["Fever"], before)
    sparql_proxy.hooks.clear()
    kb.update(confirm=True)
    assert kb.show("Fever").text == "Changed."


def test_a_wider_update_equals_a_wider_build(harvest):
    kb = harvest(depth=1)
    kb.update(depth=2, profile="everything")
    assert contents(kb) == contents(harvest("fresh", profile="everything"))
    assert kb.info().profile == "everything"


def test_a_tagged_generation_is_not_updated(tmp_path, harvest):
    harvest(depth=0).tag("paper")
    with pytest.raises(conceptary.InputError, match="tagged generation"):
        conceptary.open(tmp_path / "kb", at="paper").update()


def run(*arguments, typed=None):
    """With `typed`, on a terminal. Gives the exit status, the output and the messages."""
    command = [sys.executable, "-m", "conceptary", *arguments]
    if typed is None:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout, done.stderr
    ours, theirs = pty.openpty()
    with subprocess.Popen(command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, text=True) as process:
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        with pytest.raises(OSError, match="Input/output"):  # how a terminal ends  # noqa: PT012
            while True:
                shown += os.read(ours, 1 << 16)
        os.close(ours)
        output = process.stdout.read()
    return process.returncode, output, shown.decode()


def test_the_commands_ask_for_a_contact_once_and_before_a_large_removal(
    tmp_path, wiki, wiki_proxy, field_endpoint
):
    path = tmp_path / "kb"
    online = ["--wiki", f"{wiki_proxy.url}/api.php", "--wikidata", field_endpoint]
    status, _, shown = run(
        "build", path, "--seed", "COVID-19", "--depth", "1", *online, typed="me\nme@example.org\n"
    )
    assert (status, "no way to reach you" in shown) == (0, True)
    before = ids(kb := conceptary.open(path))
    wiki.edit("COVID-19", "Blanked but for [[fever]].")

    status, _, message = run("update", path)
    assert (status, ids(kb)) == (1, before)
    assert f"of {len(before)} concepts" in message
    assert "--yes" in message
    status, output, shown = run("update", path, typed="y\n")
    assert (status, "Go on?" in shown, "e-mail" in shown) == (0, True, False)
    assert {"change": "removed", "id": "Remdesivir"} in map(json.loads, output.splitlines())
    assert all("(me@example.org)" in request.headers["user-agent"] for request in wiki_proxy.requests)
