"""Input that no one means finishes or is refused, under caps on memory and on processor time."""

import gzip

import pytest

from tests.faults.commands import IN_FULL, run

SIZE = 10_000_000 if IN_FULL else 500_000
DEPTH = 100_000
CAPS = {"memory_bytes": 1_500_000_000, "cpu_seconds": 60 if IN_FULL else 20}

REPEATED = {
    "letter.txt": "a",
    "brackets.txt": "(a (b ",
    "name.txt": "influenza ",
    "definitions.txt": "high fever (HF) ",
    "accents.txt": "\u0301\u0323",
    "spaces.txt": " ",
    "comments.txt": "# ",
    "cells.csv": "text,",
}
NESTED = {
    "nested.json": '{"text": "fever", "a": ' + "[" * DEPTH + "]" * DEPTH + "}",
    "nested.jsonl": '{"text": "fever", "a": ' + '{"a": ' * DEPTH + "1" + "}" * DEPTH + "}",
    "nested.xml": "<article><body>" + "<sec>" * DEPTH + "fever" + "</sec>" * DEPTH + "</body></article>",
    "nested.html": "<html>" + "<div>" * DEPTH + "fever",
    "nested.md": ">" * DEPTH + " " + "[" * 5000 + "fever",
    "nested.ttl": "@prefix : <urn:a:> . :a :b " + "[ :b " * DEPTH + "1" + "]" * DEPTH + " .",
}


def link(kb, path):
    command = ("link", kb, path, "--workers", 1, "--format", "summary")
    outcome = run(*command, **CAPS)
    assert outcome.code in (0, 1), outcome.errors[-2000:]
    assert "Traceback" not in outcome.errors, outcome.errors[-2000:]
    assert outcome.code == 0 or path.name in outcome.errors
    return outcome


@pytest.mark.parametrize("name", REPEATED)
def test_one_huge_line(small_kb, tmp_path, name):
    (tmp_path / name).write_text(REPEATED[name] * (SIZE // len(REPEATED[name].encode())), encoding="utf-8")
    outcome = link(small_kb, tmp_path / name)
    assert outcome.code == 0 or not name.endswith(".txt")
    assert name != "name.txt" or str(SIZE // 10) in outcome.output


@pytest.mark.parametrize("name", NESTED)
def test_deep_nesting(small_kb, tmp_path, name):
    (tmp_path / name).write_text(NESTED[name])
    link(small_kb, tmp_path / name)


@pytest.mark.parametrize(
    ("suffix", "opening"),
    [
        ("txt", b""),
        ("jsonl", b'{"text": "'),
        ("json", b'[{"text": "'),
        ("csv", b"id,text\n1,"),
        ("xml", b"<article><body><p>"),
    ],
)
def test_a_compression_bomb_of_four_gigabytes_is_refused(small_kb, tmp_path, suffix, opening):
    path = tmp_path / f"bomb.{suffix}.gz"
    path.write_bytes(gzip.compress(opening) + gzip.compress(b"a" * 4_000_000) * 1000)
    assert link(small_kb, path).code == 1
