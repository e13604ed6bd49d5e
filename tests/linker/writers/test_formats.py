"""Each output is read back with its own format's library."""

import csv
import io
import json
import zipfile
from itertools import pairwise

import bioc
import pytest
from bioc import biocjson, biocxml, brat, pubtator
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from pyarrow import parquet
from pynif import NIFCollection

from kb.concept import Concept
from linker.document import Candidate, LinkedDocument, Mention, Method, Section
from linker.readers import ReadOptions, read_annotated, read_upload
from linker.readers.nif import parse_nif
from linker.writers import FORMATS, WriteOptions, report, write_documents, writer_for
from linker.writers.nif import nif_turtle

FLU = Concept(
    "Influenza A",
    "Flu",
    "https://w.test/Influenza_A",
    ["viral disease"],
    {"mesh": ["D1"], "wikidata": ["Q2"]},
)
BARE = Concept("my:1", "<b>Bare</b>", "javascript:alert(1)", [], {})


def linked(text, *spans, id="d1", concept=FLU, **rest):
    mentions = [Mention(start, end, text[start:end], 0.5, Method.RANKER, concept) for start, end in spans]
    return LinkedDocument(id, text, mentions, "1-abc", "ranker", **rest)


def written(format, *documents, **options):
    stream = io.BytesIO()
    write_documents(documents, writer_for(format, WriteOptions(**options)), stream)
    return stream.getvalue()


def rows(content, **options):
    return list(csv.DictReader(io.StringIO(content.decode(), newline=""), **options))


@st.composite
def documents(draw):
    """With what moves offsets or ends lines elsewhere, and with mentions across lines and sections."""
    pieces = [
        "flu",
        "β",
        "😷",
        " ",
        "\n",
        "\r\n",
        "\t",
        "\x0c",
        "\u2028",
        "\xa0",
        "|t|",
        '"',
        "<&",
        "\\",
        "e\u0301",
    ]
    parts = draw(st.lists(st.lists(st.sampled_from(pieces), max_size=3).map("".join), min_size=1, max_size=7))
    text, spans = "", []
    for place, part in enumerate(parts):
        if place % 2:
            spans.append((len(text), len(text) + len(part) + 2))
        text += f"a{part}z" if place % 2 else part
    edges = sorted(draw(st.sets(st.integers(0, len(text)), max_size=4)))
    return linked(text, *spans, sections=[Section(start, end, "part") for start, end in pairwise(edges)])


def agrees(document, text, spans):
    """The offsets are the same, and so are the letters at them."""
    assert spans == [(mention.start, mention.end) for mention in document.mentions]
    for (start, end), mention in zip(spans, document.mentions, strict=True):
        assert [*map(str.isalpha, text[start:end])] == [*map(str.isalpha, mention.text)]


quick = settings(max_examples=60)


@quick
@given(documents().filter(lambda document: document.mentions))
def test_pubtator_offsets(document):
    (back,) = pubtator.loads(written("pubtator", document).decode())
    agrees(document, back.text, [(one.start, one.end) for one in back.annotations])
    assert all(back.text[one.start : one.end] == one.text for one in back.annotations)


@pytest.mark.parametrize(("format", "library"), [("bioc", biocxml), ("bioc-json", biocjson)])
@quick
@given(documents())
def test_bioc_offsets(format, library, document):
    collection = library.loads(written(format, document).decode())
    bioc.validate(collection)
    places = [one.annotation.total_span for one in bioc.annotations(collection.documents[0])]
    assert [(one.offset, one.end) for one in places] == [(one.start, one.end) for one in document.mentions]
    (own,) = read_upload("a", written(format, document), ReadOptions())
    agrees(document, own.text, [(one.offset, one.end) for one in places])


@quick
@given(documents())
def test_brat_offsets(document):
    archive = zipfile.ZipFile(io.BytesIO(written("brat", document)))
    text = archive.read("d1.txt").decode()
    entities = brat.loads_ann(archive.read("d1.ann").decode()).entities
    agrees(document, text, [entity.total_span for entity in entities])
    for entity in entities:
        assert " ".join(text[piece.begin : piece.end] for piece in sorted(entity.locations)) == entity.text


@quick
@given(documents())
def test_nif_offsets(document):
    (context,) = NIFCollection.loads(written("nif", document).decode(), format="turtle").contexts
    assert (context.mention or "") == document.text
    agrees(document, document.text, sorted((one.beginIndex, one.endIndex) for one in context.phrases))
    assert all(one.taIdentRef == FLU.url for one in context.phrases)


@quick
@given(documents())
def test_tables_and_the_report_hold_the_exact_text(document):
    expected = [(one.start, one.end, one.text) for one in document.mentions]
    for table in (
        rows(written("csv", document)),
        rows(written("tsv", document), delimiter="\t"),
        parquet.read_table(io.BytesIO(written("parquet", document))).to_pylist(),
    ):
        assert [(int(row["start"]), int(row["end"]), row["text"]) for row in table] == expected
    page = html.fromstring(written("html", document))
    shown = [one.text_content() for one in page.xpath("//article/p | //article//mark")]
    assert [one.split() for one in shown] == [
        one.split() for one in (document.text, *(e[2] for e in expected))
    ]


@pytest.mark.parametrize(
    ("format", "name", "default", "mesh"),
    [
        ("pubtator", "a.pubtator", "Influenza A", "D1"),
        ("bioc", "a.xml", "Influenza A", "D1"),
        ("bioc-json", "a.json", "Influenza A", "D1"),
        ("brat", "folder", "Influenza_A", "mesh:D1"),
        ("nif", "a.ttl", FLU.url, "https://identifiers.org/mesh:D1"),
    ],
)
def test_an_output_serves_as_gold_with_the_chosen_identifiers(tmp_path, format, name, default, mesh):
    batches = [[linked("a flu", (2, 5))], [], [linked("b zed", (2, 5), id="d2", concept=None)]]
    for identifier, expected in ((None, default), ("mesh", mesh)):
        writer = writer_for(format, WriteOptions(identifier=identifier))
        writer.save(map(writer.encode, batches), path := tmp_path / f"{identifier}-{name}")
        found = [(one.document.id, one.annotations[0].references) for one in read_annotated([path])]
        assert found == [("d1", (expected,)), ("d2", ())]


@pytest.mark.parametrize("format", FORMATS)
def test_the_output_does_not_depend_on_the_batches(format):
    documents = [linked("a flu", (2, 5)), linked("", id="d2"), linked("flu flu", (0, 3), (4, 7), id="d3")]
    writer, stream = writer_for(format), io.BytesIO()
    writer.write(map(writer.encode, [[], documents[:1], [], documents[1:]]), stream)
    content = {
        "parquet": lambda data: parquet.read_table(io.BytesIO(data)).to_pylist(),
        "brat": lambda data: [
            (one.filename, one.CRC) for one in zipfile.ZipFile(io.BytesIO(data)).infolist()
        ],
    }.get(format, bytes)
    assert content(stream.getvalue()) == content(written(format, *documents)) != content(written(format))


def test_elevant_has_a_line_for_each_document():
    mention = Mention(0, 3, "flu", 0.5, Method.RANKER, FLU, [Candidate(BARE, 0.1)])
    content = written("elevant", linked(""), LinkedDocument("d", "flu", [mention], "1", "ranker"))
    prediction = {"entity_reference": "Q2", "start_char": 0, "end_char": 3, "candidates": ["Q2", "my:1"]}
    assert [*map(json.loads, content.splitlines())] == [{"predictions": []}, {"predictions": [prediction]}]


def test_csv_has_sections_and_metadata_and_no_formulas():
    metadata = {"authors": ["A", "B"], "url": "@u"}
    document = linked("x =flu", (2, 6), id="=1+1", sections=[Section(2, 6, "abstract")], metadata=metadata)
    (row,) = rows(written("csv", document, metadata=["authors", "url"], identifier="mesh"))
    assert (row["document"], row["text"], row["document_url"]) == ("'=1+1", "'=flu", "'@u")
    assert (row["section"], row["authors"], row["mesh"], row["url"]) == ("abstract", "A|B", "D1", FLU.url)


def test_the_summary_counts_mentions_and_documents():
    documents = [linked("x", (0, 1), concept=BARE), linked("ab", (0, 1), (1, 2)), linked("a", (0, 1))]
    summary = rows(written("summary", *documents, linked("x", (0, 1), concept=None)))
    assert [(row["concept"], row["types"], row["mentions"], row["documents"]) for row in summary] == [
        ("Influenza A", "viral disease", "3", "2"),
        ("my:1", "", "1", "1"),
    ]


def test_brat_names_are_distinct_and_no_paths():
    ids = ["../../a", "a", "A", "con", "", None]
    names = zipfile.ZipFile(io.BytesIO(written("brat", *(linked("x", id=id) for id in ids)))).namelist()
    assert names[:-1:2] == ["a.txt", "a-2.txt", "A-3.txt", "_con.txt", "document.txt", "6.txt"]


def test_nif_keeps_apart_documents_of_one_id_and_answers_about_the_context_it_was_sent():
    sent = ["http://g.test/r#char=0,3", "http://g.test/r#char=4,7"]
    documents = [linked("one", (0, 3), id=id) for id in ("d", *sent)] + [linked("two", (0, 3), id="d")]
    turtle = nif_turtle(documents, topics=[[(FLU, 1.0)]])
    found = sorted((one.document.id, one.document.text, len(one.annotations)) for one in parse_nif(turtle))
    assert found == [("d", "one", 1), ("d", "two", 1), (sent[0], "one", 1), (sent[1], "one", 1)]
    assert turtle.count("nif:topic") == 1


def test_the_report_keeps_text_as_text_and_says_when_it_shows_only_some(monkeypatch):
    monkeypatch.setattr(report, "MOST_DOCUMENTS_SHOWN", 2)
    hostile = linked('<script>"flu', (8, 12), id="<img src=x>", concept=BARE, metadata={"<i>": "<u>"})
    page = html.fromstring(written("html", hostile, hostile, linked("flu", (0, 3))))
    assert page.xpath("//script | //img | //b | //i | //u | //link") == []
    assert page.xpath("//@href") == [FLU.url]
    assert "the first 2 of 3 documents" in page.text_content()
    assert page.xpath("//td[@class='bar']/div/@style") == ["width: 100.0%", "width: 50.0%"]
