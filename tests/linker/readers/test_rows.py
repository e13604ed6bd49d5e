import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.errors import InputError
from linker.readers import FORMATS, ReadOptions, read_documents, read_upload

ROWS = [
    ["cord_uid", "doi", "pubmed_id", "Title", "Abstract", "journal"],
    ["u1", "", "", "Flu", 'A "bad"; long,\nfever', "J1"],
    ["", "10.1/x", "12.0", "Polio", "NA", "J2"],
    ["", "", "", "", "Measles", ""],
]
EXPECTED = [("u1", 'Flu\n\nA "bad"; long,\nfever'), ("12", "Polio"), ("#3", "Measles")]


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def read(name, content, **options):
    """The documents, and the lines of the bad records."""
    bad = []
    content = content if isinstance(content, bytes) else content.encode()
    documents = list(read_upload(name, content, ReadOptions(**options), bad.append))
    return [(one.id.removeprefix(name), one.text) for one in documents], [one.line for one in bad]


FORMS = {
    "plain.csv": table(ROWS),
    "semicolons.csv": "\ufeff" + table([["My export"], [], *ROWS, [""] * 6], ";"),
    "tabs.txt": table(ROWS, "\t").encode("utf-16"),
    "book.xlsx": workbook([["My export"], *ROWS]),
    "rows.jsonl": "\n\n".join(json.dumps(dict(zip(ROWS[0], row, strict=True))) for row in ROWS[1:]),
    "rows.json": json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]], indent=1),
}


@pytest.mark.parametrize("name", FORMS)
def test_columns_are_found_by_their_usual_names(name):
    assert read(name, FORMS[name]) == (EXPECTED, [])


def test_columns_can_be_named():
    options = ReadOptions(text_columns=["JOURNAL", "title"], id_column="doi", keep=["cord_uid"])
    document = list(read_upload("a.csv", table(ROWS).encode(), options))[1]
    assert (document.id, document.text, document.metadata) == ("10.1/x", "J2\n\nPolio", {"cord_uid": ""})


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("a,b\n1,2", {}, "begins with 'a,b'.*--text-column"),
        (table(ROWS), {"keep": ["year"]}, "no column 'year'. Choose from 'cord_uid'"),
        (table(ROWS), {"format": "docx"}, "no input format"),
        (table(ROWS), {"encoding": "klingon"}, "no encoding"),
    ],
)
def test_a_wrong_name_is_refused(content, options, message):
    with pytest.raises(InputError, match=message):
        list(read_upload("a.csv", content.encode(), ReadOptions(**options)))


def test_a_bad_row_spoils_only_itself():
    content = b'id,text\n1,flu\n2,a,b\n3,"open\n4,polio\n5,Sj\xf6gren\n6,"two\nlines"\n7,"open again\n8,end\n'
    assert read("a.csv", content) == (
        [("1", "flu"), ("4", "polio"), ("6", "two\nlines"), ("8", "end")],
        [3, 4, 6, 9],
    )
    assert ("5", "Sjögren") in read("a.csv", content, encoding="cp1252")[0]


def test_a_bad_line_spoils_only_itself():
    lines = [
        '{"id": 1, "text": "flu", "year": NaN}',
        '{"text": "cut',
        '{"id": "x"}',
        '{"text": 5}',
        '{"text": "flu", "spans": [[0, 9]]}',
        r'{"text": "\ud83d"}',
        "7",
        "[" * 100_000,
        '{"id": 0, "title": "A title", "text": "NA"}',
    ]
    assert read("a.jsonl", "\n".join(lines)) == ([("1", "flu"), ("0", "NA")], [2, 3, 4, 5, 6, 7, 8])


def test_spans_sections_and_metadata_pass_through():
    given = {"text": "flu x", "spans": [[0, 3]], "metadata": {"a": 1}, "year": 2020}
    given["sections"] = [{"start": 4, "end": 5, "name": "references", "linked": False}]
    (document,) = read_upload("a.jsonl", json.dumps(given).encode(), ReadOptions(keep=["year"]))
    assert (document.spans, document.metadata) == ([(0, 3)], {"a": 1, "year": 2020})
    assert not document.sections[0].linked


@pytest.mark.parametrize(
    "text", ["Title, abstract and text were read.\nFlu.", "[1] Flu", "<5% had flu", "{x} flu"]
)
def test_prose_is_not_mistaken_for_another_format(text):
    assert read("a.txt", text) == ([("", text)], [])


def test_a_folder_is_read_in_order_without_hidden_unknown_or_looping_entries(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ("c.TXT", "b/z.md", "a.txt", "a.ann", ".hidden.txt", "~$book.xlsx", "figure.png"):
        (tmp_path / name).write_text(name)
    (tmp_path / "b/up").symlink_to(tmp_path)
    assert [document.text for document in read_documents([tmp_path])] == ["a.txt", "b/z.md", "c.TXT"]
    with pytest.raises(InputError, match="no file or folder"):
        read_documents([tmp_path, tmp_path / "missing"])


_FRAGMENTS = [
    *(
        b"\n",
        b"\r",
        b"\t",
        b",",
        b'"',
        b"\xff",
        b"\0",
        b"flu",
        b"1",
        b"[",
        b"]",
        b"{",
        b"}",
        b":",
        b"<",
        b"</",
    ),
    *(
        b"id,text\n",
        b'"text"',
        b'"passages"',
        b'"body_text"',
        b"1|t|",
        b"1|a|",
        b"PMID- ",
        b"      ",
        b"AB  - ",
    ),
    *(
        b"TY  - ",
        b"ER  - ",
        b"KW  - ",
        b"UR  - ",
        b"ZZ  - ",
        b"<article>",
        b"<collection><document>",
        b"<h1>",
    ),
    *(b"&x;", b"<!--", b"<?xml ", b"PK\3\4", b"\x1f\x8b", b"@prefix", b"<footer>", b"\xef\xb7\x90"),
]


@pytest.mark.parametrize("format", [None, *FORMATS])
@settings(max_examples=60)
@given(st.lists(st.sampled_from(_FRAGMENTS), max_size=12).map(b"".join))
def test_any_bytes_give_documents_or_one_line_complaints(format, content):
    bad = []
    for document in read_upload("a", content, ReadOptions(format=format), bad.append):
        assert all(0 <= one.start <= one.end <= len(document.text) for one in document.sections)
        assert document.text == document.text.encode().decode()
    assert all("\n" not in str(record) for record in bad)
