import csv
import gzip
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.errors import InputError
from kb.tables import read_table

COLUMNS = {"id": ["code"], "name": ["label"], "note": []}
ROWS = [{"id": "1", "name": "Guillain-Barré"}, {"id": "2", "name": "Flu"}]
CLEAN = "id,name\n1,Guillain-Barré\n2,Flu\n"


def read(folder, content, name="table.csv"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_table(path, COLUMNS, ["id", "name"]))


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n\n,,\n"),
        CLEAN.rstrip(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        gzip.compress(CLEAN.encode(), mtime=0),
        "sep=,\nOur terms, 2026\n\n" + CLEAN,
        "# Terms\n# ID\tName\n#\n1\tGuillain-Barré\n# more\n2\tFlu\n",
        ' Label , CODE ,Other\n"Guillain-Barré","1"\nFlu,2,x\n',
        "id,name\n1,Guillain-Barré\nid,name\n2,Flu\n",
        workbook(
            about=[["Read me"]], terms=[["Terms"], [], ["id", "name"], [1, "Guillain-Barré"], [2.0, "Flu"]]
        ),
        workbook(
            a=[["id", "name"], [1, "Guillain-Barré"]],
            hidden=[["id", "name"], [9, "Old"]],
            b=[["name", "id"], ["Flu", 2]],
        ),
    ],
    ids=range(17),
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    assert [row.cells for row in read(tmp_path, content)] == ROWS


def test_stray_quotes_in_a_tab_separated_file_swallow_no_rows(tmp_path):
    rows = read(tmp_path, 'id\tname\n1\t"Flu\n2\tSize 5"\n3\t"Stiff" man\n4\t"a\nb"\n5\t"open')
    assert [(row.line, row.cells["name"]) for row in rows] == [
        (2, '"Flu'),
        (3, 'Size 5"'),
        (4, '"Stiff" man'),
        (5, "a\nb"),
        (7, '"open'),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("key,word\n1,Flu\n", "'id' and 'name', but it begins with 'key,word'"),
        ("id,name,Name\n1,a,b\n", "two columns"),
        ("id,name\n1,Influenza, Human\n", "Line 2 .* more cells"),
        ('id,name\n1,a\n2,"Flu\n3,Cold\n', "Line 3 .* quote"),
        (CLEAN.encode("cp1252"), "not in UTF-8"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "Cannot read"),
        (b"PK\x03\x04 cut off", "as a workbook"),
    ],
    ids=range(8),
)
def test_a_table_that_cannot_be_read_names_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_a_workbook_gives_merged_cells_to_each_row_and_shows_failed_formulas(tmp_path):
    book = openpyxl.Workbook()
    for row in ([], [None, "id", "name", "note"], [None, 1, "Flu", "viral"], [None, 2, "#N/A"]):
        book.active.append(row)
    book.active.merge_cells("D3:D4")
    book.save(content := io.BytesIO())
    assert read(tmp_path, content.getvalue())[1] == (4, {"id": "2", "name": "#N/A", "note": "viral"})


def test_a_cell_may_be_long(tmp_path):
    assert len(read(tmp_path, f'id,name\n1,"{"a" * 1_000_000}"\n')[0].cells["name"]) == 1_000_000


@given(st.lists(st.text('ab ,;|"\né', max_size=12), max_size=6), st.sampled_from(",;\t|"), st.booleans())
def test_what_a_spreadsheet_writes_comes_back(tmp_path_factory, names, delimiter, quote_all):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([("id", "name", "note"), *((place, name, name) for place, name in enumerate(names))])
    rows = read(tmp_path_factory.getbasetemp(), text.getvalue())
    assert [(row.cells["name"], row.cells["note"]) for row in rows] == [(name, name) for name in names]
