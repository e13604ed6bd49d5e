import gzip
import json

import pytest

from kb.errors import InputError
from linker.readers import ReadOptions, read_annotated, read_documents, read_upload
from linker.readers.nif import parse_nif

PUBTATOR = """
7|t|Flu in ferrets.
7|a|Breast and ovarian cancer, then fever.
7\t0\t3\tFlu\tDisease\t D007251
7\t16\t41\tBreast and ovarian cancer\tDisease\tD001943|D010051\tbreast cancer|ovarian cancer
7\t48\t53\tfever\tDisease\t-1
7\t7\t14\tferrets\tSpecies
7\tCID\tD1\tD2

8|t|C++ and OMIM
8|a|
8\t0\t3\tC++\tLanguage\tC++
8\t8\t12\tOMIM\tDisease\tD1+OMIM:2
"""
NIF = """@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix its: <http://www.w3.org/2005/11/its/rdf#> .
<urn:d#char=0,13> a nif:Context; nif:isString "😷 Flu and Zed" .
<urn:s> a nif:Sentence; nif:referenceContext <urn:d#char=0,13>; nif:beginIndex 0; nif:endIndex 13 .
<urn:b> nif:referenceContext <urn:d#char=0,13>; nif:beginIndex 10; nif:endIndex 13;
    its:taIdentRef <http://aksw.org/notInWiki/Zed> .
<urn:a> nif:referenceContext <urn:d#char=0,13>; nif:beginIndex 2; nif:endIndex 5;
    its:taIdentRef <http://dbpedia.org/resource/Influenza>; its:taClassRef <urn:type:Disease> .
"""


def seen(annotated):
    text = annotated.document.text
    return [(text[one.start : one.end], one.type, one.references) for one in annotated.annotations]


def annotated(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_annotated([path]))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.pubtator", PUBTATOR),
        ("CDR.PubTator.txt", PUBTATOR.replace("\n", "\r\n")),
        ("a.pubtator.gz", gzip.compress(PUBTATOR.encode(), mtime=0)),
        ("no blank line", PUBTATOR.replace("\n\n", "\n")),
    ],
    ids=lambda value: value[:16] if len(value) < 20 else "",
)
def test_pubtator_splits_composite_ids_and_drops_nil(tmp_path, name, content):
    first, second = annotated(tmp_path / name, content)
    assert (first.document.id, [section.name for section in first.document.sections]) == (
        "7",
        ["title", "abstract"],
    )
    assert seen(first) == [
        ("Flu", "Disease", ("D007251",)),
        ("Breast and ovarian cancer", "Disease", ("D001943", "D010051")),
        ("fever", "Disease", ()),
        ("ferrets", "Species", ()),
    ]
    assert seen(second) == [("C++", "Language", ("C++",)), ("OMIM", "Disease", ("D1", "OMIM:2"))]


def test_annotations_are_no_spans_to_link_and_a_wrong_one_matters_only_to_scoring(tmp_path):
    path = tmp_path / "a.pubtator"
    with pytest.raises(InputError, match=r"a\.pubtator, line 4: The annotation \[0, 300\]"):
        annotated(path, PUBTATOR.replace("7\t0\t3", "7\t0\t300"))
    assert [document.spans for document in read_documents([path])] == [None, None]


@pytest.mark.parametrize(("offset", "passage_offset"), [(14, 10), (15, 10), (4, 0)])
def test_bioc_offsets_in_characters_in_bytes_and_of_overlapping_passages(tmp_path, offset, passage_offset):
    (found,) = annotated(
        tmp_path / "a.xml",
        f"""<!DOCTYPE collection SYSTEM "BioC.dtd"><collection><document><id>9</id>
        <passage><infon key="type">title</infon><offset>0</offset><text>A title</text></passage>
        <passage><offset>{passage_offset}</offset><text>β a flu</text><annotation id="1">
        <infon key="type">Disease</infon><infon key="MESH">D007251</infon>
        <location offset="{offset}" length="3"/><text>flu</text></annotation></passage>
        </document></collection>""",
    )
    assert seen(found) == [("flu", "Disease", ("D007251",))]


@pytest.mark.parametrize("shape", ["collection", "indented", "list", "lines", "pubtator3"])
def test_bioc_json_in_each_wrapping(tmp_path, shape):
    mention = {"infons": {"identifier": "MESH:D1"}, "text": "flu", "locations": [{"offset": 8, "length": 3}]}
    sentences = [{"offset": 0, "text": "One."}, {"offset": 6, "text": "A flu.", "annotations": [mention]}]
    references = {"offset": 20, "infons": {"section_type": "REF"}, "text": "Flu 1999"}
    document = {"id": 5, "passages": [{"offset": 0, "sentences": sentences}, references]}
    collection = {"source": "", "infons": {}, "documents": [document] * 2}
    content = {
        "collection": json.dumps(collection),
        "indented": json.dumps(collection, indent=1),
        "list": json.dumps([collection]),
        "lines": f"{json.dumps(document)}\n" * 2,
        "pubtator3": json.dumps({"PubTator3": [document] * 2}, indent=1),
    }[shape]
    found = annotated(tmp_path / "a.json", content)
    assert [seen(one) for one in found] == [[("flu", "", ("MESH:D1",))]] * 2
    assert [section.linked for section in found[0].document.sections] == [True, False]


def test_brat_keeps_line_ends_and_joins_pieces(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"One\r\nlung\r\ncancer, flu")
    (tmp_path / "a.ann").write_text(
        "T2\tDisease 19 22\tflu\nT1\tDisease 5 9;11 17\tlung cancer\nN1\tReference T1 MeSH:D008175\tx\n"
        "R1\tCauses Arg1:T1 Arg2:T2\n"
    )
    (tmp_path / "b.txt").write_text("Nothing.")
    (tmp_path / "b.ann").touch()
    (tmp_path / "README.md").write_text("About.")
    first, second = read_annotated([tmp_path])
    assert seen(first) == [("lung\r\ncancer", "Disease", ("MeSH:D008175",)), ("flu", "Disease", ())]
    assert (first.document.id, second.document.text, second.annotations) == ("a", "Nothing.", [])
    assert [*read_annotated([tmp_path / "a.txt"]), *read_annotated([tmp_path / "a.ann"])] == [first] * 2


def test_an_uploaded_ann_file_reads_no_file_on_the_server(tmp_path):
    (tmp_path / "a.txt").write_text("private")
    with pytest.raises(InputError, match="beside them"):
        list(read_upload(str(tmp_path / "a.ann"), b"T1\tX 0 1\tp"))


def test_nif_counts_code_points():
    (found,) = parse_nif(NIF)
    assert found.document.id == "urn:d#char=0,13"
    assert seen(found) == [("Flu", "Disease", ("http://dbpedia.org/resource/Influenza",)), ("Zed", "", ())]


@pytest.mark.parametrize(
    "turtle", ["", "hello", NIF[:-30], NIF.replace("beginIndex 2", 'beginIndex "x"'), "<a> <b> " + "(" * 9999]
)
def test_bad_nif_is_refused(turtle):
    with pytest.raises(InputError):
        parse_nif(turtle)


def test_elevant_labels_without_coreference(tmp_path):
    labels = [
        {"entity_reference": "Washington, D.C.", "start_char": 0, "end_char": 2},
        {"entity_reference": "<NIL>", "start_char": 3, "end_char": 6},
        {"entity_reference": "Q61", "start_char": 7, "end_char": 9, "coref": True},
    ]
    (found,) = annotated(
        tmp_path / "a.jsonl", json.dumps({"title": "T", "text": "DC Zed it", "labels": labels})
    )
    assert seen(found) == [("DC", "", ("Washington, D.C.",)), ("Zed", "", ())]


def test_a_file_without_annotations_is_no_gold(tmp_path):
    with pytest.raises(InputError, match="has no annotations"):
        annotated(tmp_path / "a.txt", "Flu.")


@pytest.mark.parametrize("name", ["note", "note.ANN"])
def test_a_brat_file_of_any_name_finds_its_text(tmp_path, name):
    (tmp_path / name).write_text("T1\tDisease 0 3\tFlu\n")
    (tmp_path / "note.txt").write_text("Flu spreads.")
    [document] = read_documents([tmp_path / name], ReadOptions(format="brat"))
    assert (document.id, document.text) == ("note", "Flu spreads.")
