import csv
import gzip
import json
import os
import pty
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

import conceptary
from conceptary import Document, InputError
from conceptary.cli import make_app
from linker import extras, readers, writers
from tests.pdfs import pdf_of


@pytest.fixture
def link(starter_kb, tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(
        make_app(), ["link", str(starter_kb), *arguments], catch_exceptions=False
    )


@pytest.fixture
def command(starter_kb):
    return [sys.executable, "-m", "conceptary", "link", starter_kb, "--fast"]


def concepts(linked):
    return [mention.concept and mention.concept.id for mention in linked.mentions]


def found(output):
    documents = map(json.loads, output.splitlines())
    return [(one["id"], [mention["concept"]["id"] for mention in one["mentions"]]) for one in documents]


def test_the_method_takes_one_document_or_many(starter):
    assert concepts(starter.link("Flu causes fever.", types="symptom")) == ["Fever"]
    assert concepts(starter.link({"text": "Flu, xqz", "spans": [[5, 8]]})) == [None]
    given = ["Flu", {"pmid": 7, "title": "Pneumonia", "abstract": float("nan")}, Document("Fever", "d")]
    assert [(one.id, concepts(one)) for one in starter.link(iter(given))] == [
        (None, ["Influenza"]),
        ("7", ["Pneumonia"]),
        ("d", ["Fever"]),
    ]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (b"Flu", "not bytes"),
        (Path("a.txt"), "link_files"),
        (["Flu", None], "At index 1"),
        ({"a": 1}, "no 'title'"),
    ],
)
def test_the_method_refuses_what_is_no_document(starter, given, message):
    with pytest.raises(InputError, match=message):
        list(starter.link(given))


def test_read_link_and_write(starter, tmp_path):
    (tmp_path / "in.csv").write_text("title,year\nFlu,1918\n")
    documents = conceptary.read(tmp_path / "in.csv", conceptary.ReadOptions(keep=["year"]))
    conceptary.write(starter.link(documents), tmp_path / "out.tsv.gz", keep="year")
    (row,) = csv.DictReader(
        gzip.decompress((tmp_path / "out.tsv.gz").read_bytes()).decode().splitlines(), delimiter="\t"
    )
    assert (row["concept"], row["year"]) == ("Influenza", "1918")
    with pytest.raises(InputError, match="exists"):
        conceptary.write([], tmp_path / "out.tsv.gz")


def test_a_folder_with_a_bad_record_is_linked_to_the_end(link):
    Path("in").mkdir()
    Path("in/a.jsonl").write_text('{"id": "a", "text": "Flu"}\n{"text": \n{"text": "Fever"}\n')
    Path("in/b.pdf").write_bytes(pdf_of("Pneumonia"))
    Path("in/c.xml").write_text("<article>\n<body>\n</article>")
    Path("in/d.png").touch()
    result = link("in", "--text", "Malaria", "-o", "in/out.jsonl", "--summary", "summary.csv")
    assert result.exit_code == 3
    assert found(Path("in/out.jsonl").read_text()) == [
        ("text#1", ["Malaria"]),
        ("a", ["Influenza"]),
        ("in/a.jsonl#3", ["Fever"]),
        ("in/b.pdf", ["Pneumonia"]),
    ]
    for said in ("in/a.jsonl, line 2: This is not JSON", "in/c.xml, line 3:", "(.png)", "2 bad records"):
        assert said in result.stderr
    assert len(Path("summary.csv").read_text().splitlines()) == 5
    assert "4 documents" in link("in", "--text", "Malaria", "-o", "in/out.jsonl", "--overwrite").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("in.txt -o old.csv", "--overwrite"),
        ("in.txt -o new.csv --summary old.csv", "--overwrite"),
        ("old.csv -o old.csv --overwrite", "one of the inputs"),
        ("bad.jsonl -o old.csv --overwrite", "No document could be read"),
        ("in.txt -o old.csv --overwrite --type nonsense", "nonsense"),
        ("in.txt -o . --format brat --overwrite", "not empty"),
        ("in.txt -o mine.csv", "no unfinished run"),
        ("in.txt -o missing/out.csv", "no folder"),
        ("in.txt -o out.xlsx", "names no format"),
        ("in.txt --format docx", "no output format"),
        ("in.txt --summary new.csv", "add -o"),
        ("in.txt --identifier mseh", "mseh"),
        ("in.txt --workers 0", "at least one"),
        ("in.txt missing.txt -o new.csv", "missing.txt"),
    ],
)
def test_a_refusal_changes_no_file(link, arguments, message):
    files = {"in.txt": "Flu", "old.csv": "text\nFlu", "bad.jsonl": "{", "mine.csv.partial": "my notes " * 99}
    for name, content in files.items():
        Path(name).write_text(content)
    with pytest.raises(conceptary.ConceptaryError, match=message):
        link(*arguments.split())
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_brat_goes_to_a_folder_and_a_device_is_written_to(link):
    assert link("--text", "Flu", "--format", "brat", "-o", "out", "--identifier", "MeSH").exit_code == 0
    assert "T1 mesh:D007251" in Path("out/text_1.ann").read_text()
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    link("--text", "Flu", "-o", "pipe")
    assert found(os.read(reader, 9999)) == [("text#1", ["Influenza"])]
    os.close(reader)


def test_a_missing_extra_says_how_to_get_it(link, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    for option, extra in (("--format=parquet", "parquet"), ("--scheduler=127.0.0.1:1", "dask")):
        with pytest.raises(InputError, match=rf'pip install "\.\[{extra}\]"'):
            link("--text", "Flu", option)


def test_the_help_and_the_manual_name_every_format(link):
    manual = (Path(__file__).parents[2] / "docs/documents.md").read_text()
    help = link("--help").stdout
    assert [
        name for name in (*readers.FORMATS, *writers.FORMATS) if f"`{name}`" not in manual or name not in help
    ] == []


@pytest.mark.parametrize("line", ["{}\n", '{{"text": "{}"}}\n'])
def test_a_line_on_standard_input_is_answered_at_once(command, line):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for number, name in enumerate(["Pneumonia", "Malaria"], 1):
            process.stdin.write(line.format(name))
            process.stdin.flush()
            assert found(process.stdout.readline()) == [(f"stdin#{number}", [name])]
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"Flu\nand fever\n", [("stdin", ["Influenza", "Fever"])]),
        (gzip.compress(b"id,text\n1,Flu\n", mtime=0), [("1", ["Influenza"])]),
        (b"", []),
    ],
    ids=["text", "packed table", "nothing"],
)
def test_standard_input_is_read_as_a_file_would_be(command, content, expected):
    assert found(subprocess.run(command, input=content, capture_output=True, check=True).stdout) == expected


def test_one_fast_text_imports_no_reader_library_and_starts_no_worker(command):
    command = [command[0], "-X", "importtime", *command[1:], "--text", "Flu"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in said.splitlines()}
    heavy = {"lxml", "rdflib", "xopen", "ijson", "pypdfium2", "Bio", "loky", "pyarrow", "jinja2", "torch"}
    assert ("numpy" in imported, imported & heavy) == (True, set())


def test_a_terminal_gets_a_table(command):
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen([*command, "--text", "Flu \x1b[2J"], stdout=theirs), suppress(OSError):
        os.close(theirs)
        while piece := os.read(ours, 9999):
            shown += piece
    os.close(ours)
    assert b"0-3" in shown
    assert b"Influenza" in shown
    assert b"{" not in shown


@pytest.mark.servers
def test_the_report_shows_in_a_browser_and_loads_nothing(link):
    link("--text", "Flu, flu\nand <b>fever</b>", "-o", "report.html")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(url := Path("report.html").absolute().as_uri())
        assert page.locator("article p").text_content() == "Flu, flu\nand <b>fever</b>"
        assert page.locator("article mark").all_text_contents() == ["Flu", "flu", "fever"]
        longer, shorter = (bar.bounding_box()["width"] for bar in page.locator(".bar div").all())
        assert (round(longer / shorter, 1), asked) == (2, [url])
