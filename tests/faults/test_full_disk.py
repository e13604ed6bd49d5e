"""A limit on the size of files stands in for a full disk. Each limit stops another of the writes."""

import re

import pytest

import conceptary
from conceptary.building import STARTER_WIKI
from tests.faults.commands import run, succeed

CAUSE = re.compile("disk|too large", re.IGNORECASE)


def content(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("room", [2_000, 100_000])
def test_build(kb, room):
    before = content(kb)
    assert CAUSE.search(run("build", kb, "--dump", STARTER_WIKI / "viruses.xml", file_bytes=room).complaint())
    assert content(kb) == before


def test_train(trained, tiny_encoder):
    model = conceptary.open(trained).link("Fever", device="cpu").model
    command = ("train", trained, "--encoder", tiny_encoder, "--epochs", 1, "--device", "cpu", "--force")
    assert CAUSE.search(run(*command, file_bytes=100_000).complaint())
    assert conceptary.open(trained).link("Fever", device="cpu").model == model


def test_importing_a_model(trained):
    before = content(trained)
    command = ("train", trained, "--import", next(trained.glob("models/tagger-*")), "--force")
    assert CAUSE.search(run(*command, "--device", "cpu", file_bytes=100_000).complaint())
    assert content(trained) == before


@pytest.mark.parametrize("suffix", ["jsonl", "csv.gz", "parquet"])
def test_link_keeps_the_old_output_and_goes_on_once_there_is_room(kb, notes, tmp_path, suffix):
    output = tmp_path / "out" / f"mentions.{suffix}"
    output.parent.mkdir()
    output.write_text("earlier")
    command = ("link", kb, notes, "-o", output, "--overwrite", "--fast", "--workers", 1)
    assert CAUSE.search(run(*command, file_bytes=2_000).complaint())
    assert output.read_text() == "earlier"
    assert "in 1,200 documents" in succeed(*command).errors
    assert [*output.parent.iterdir()] == [output]


@pytest.mark.parametrize("room", [2_000, 100_000])
def test_corpus_add(kb, notes, room):
    conceptary.open(kb).corpus().add([conceptary.Document("Influenza", "first")], fast=True)
    command = ("corpus", "add", kb, notes, "--fast", "--workers", 1)
    assert CAUSE.search(run(*command, file_bytes=room).complaint())
    assert conceptary.open(kb).corpus().search("influenza").total == 1
    succeed(*command)
    assert conceptary.open(kb).corpus().search("influenza").total == 1201
