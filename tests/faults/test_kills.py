"""SIGKILL at random moments. Each kill meets what the ones before it have left."""

import random
import signal

import conceptary
from tests.faults.commands import IN_FULL, run, succeed
from tests.faults.conftest import PAGES
from tests.wikis import write_dump

KILLS = 50 if IN_FULL else 4


def kills(*command):
    """Runs the command to its end, yields after each kill, and runs it to its end again."""
    seconds, chance, landed = succeed(*command).seconds, random.Random(0), 0
    yield
    while landed < KILLS:
        outcome = run(*command, killed_after=seconds * (landed + chance.random()) / KILLS)
        if outcome.code == -signal.SIGKILL:
            landed += 1
        else:
            assert outcome.code == 0, outcome.errors
            seconds *= 0.9
        yield
    succeed(*command)


def drafts(kb):
    return [*kb.rglob(".draft-*"), *kb.rglob(".tmp*")]


def test_a_killed_update_leaves_the_old_or_the_new(kb, tmp_path):
    def write_next_dump(number):
        write_dump(tmp_path / "next.xml", {**PAGES, "Rash": f"A sign of [[fever]], in edition{number}."})

    write_next_dump(0)
    old = "edition0"
    for number, _ in enumerate(kills("update", kb, "--dump", tmp_path / "next.xml")):
        opened = conceptary.open(kb)
        edition = opened.show("Rash").text.split()[-1].rstrip(".")
        assert edition in (old, f"edition{number}")
        assert [hit.concept.id for hit in opened.search(edition, fuzzy=False).hits] == ["Rash"]
        assert opened.link("Influenza").mentions[0].concept.id == "Influenza"
        old = edition
        write_next_dump(number + 1)
    assert len([*kb.glob("generations/*")]) == 2
    assert drafts(kb) == []


def test_a_killed_training_leaves_a_whole_model(trained, tiny_encoder):
    kb = trained
    for _ in kills("train", kb, "--encoder", tiny_encoder, "--epochs", 1, "--device", "cpu", "--force"):
        assert conceptary.open(kb).link("Influenza", device="cpu").model.startswith("tagger-")
    assert len([*kb.glob("models/tagger-*")]) == 2
    assert not (kb / "models/training").exists()
    assert drafts(kb) == []


def test_a_killed_add_leaves_all_of_its_documents_or_none(kb, notes):
    first, old = notes.read_text(), 0
    for number, _ in enumerate(kills("corpus", "add", kb, notes, "--fast", "--workers", 1)):
        corpus = conceptary.open(kb).corpus()
        assert corpus.search("influenza").total == 1200
        [edition] = {corpus.document(f"note {n}").text.count("!") for n in (0, 600, 1199)}
        assert edition in (old, number)
        old = edition
        notes.write_text(first.replace("fever,", "fever" + "!" * (number + 1)))
    assert len([*kb.glob("corpora/*/index-*")]) == 1
    assert drafts(kb) == []


def test_the_draft_of_a_killed_commit_is_cleared(trained, tiny_encoder):
    (trained / ".draft-0123abcd-conceptary.json").write_text("{")
    (trained / "models/.draft-0123abcd-active.json").write_text("{")
    opened = conceptary.open(trained)
    opened.refilter(min_links=1)
    opened.train(tiny_encoder, epochs=1, device="cpu", force=True)
    assert drafts(trained) == []
