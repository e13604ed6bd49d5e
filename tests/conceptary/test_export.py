import gzip
import io
import json

import pyoxigraph
import pytest
import rdflib

import conceptary
from kb.sharing.rdf import concept_turtle
from tests.wikis import build_kb

AWKWARD = 'Crohn\'s "disease" 100% (A/B) é?'
PAGES = {
    AWKWARD: "An illness with [[fever]] and a \\ sign.\n\n[[Category:Gut & bowel]]",
    "Fever": "A sign. [[Common cold|Common cold]]-like signs are mild.",
    "Common cold": "An illness.",
}


def exported(kb, **options):
    kb.export(stream := io.BytesIO(), **options)
    return stream.getvalue()


def in_oxigraph(content, syntax):
    store = pyoxigraph.Store()
    store.load(content, syntax)
    return store


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    (folder / "terms.csv").write_text(
        "id,name,parents\na <b>,Sign,\na_<b>,Omen,\nMESH:D005334,Pyrexia,a <b>\n"
    )
    return build_kb(
        folder, PAGES, ':Fever wdt:P486 "D005334" ; a :Sign .', vocabularies=[folder / "terms.csv"]
    )


@pytest.mark.parametrize("which", ["starter", "awkward"])
def test_turtle_and_ntriples_are_one_graph_to_two_parsers(request, which):
    kb = request.getfixturevalue(which)
    turtle, ntriples = exported(kb, format="turtle"), exported(kb, format="N-Triples")
    store = in_oxigraph(turtle, pyoxigraph.RdfFormat.TURTLE)
    assert set(store) == set(in_oxigraph(ntriples, pyoxigraph.RdfFormat.N_TRIPLES))
    assert set(rdflib.Graph().parse(data=turtle)) == set(rdflib.Graph().parse(data=ntriples, format="nt"))
    in_scheme = "SELECT ?c { ?c <http://www.w3.org/2004/02/skos/core#inScheme> <urn:conceptary:concepts> }"
    assert len(list(store.query(in_scheme))) == kb.info().counts["concepts"]


def test_sparql_finds_what_search_finds(starter):
    store = in_oxigraph(exported(starter, format="ttl"), pyoxigraph.RdfFormat.TURTLE)
    query = """PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
               PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
               SELECT ?id { ?c skos:notation ?id ; a/rdfs:subClassOf*/rdfs:label "disease"@en }"""
    diseases = {hit.concept.id for hit in starter.search(types="disease", limit=100).hits}
    assert {row["id"].value for row in store.query(query)} == diseases > {"Influenza"}


def test_one_concept_is_described_as_in_the_whole(starter):
    generation = starter._live.generation()
    one = set(in_oxigraph(concept_turtle(generation, generation.find("Flu")), pyoxigraph.RdfFormat.TURTLE))
    whole = in_oxigraph(exported(starter, format="ttl"), pyoxigraph.RdfFormat.TURTLE)
    subject = pyoxigraph.NamedNode("urn:conceptary:concept/Influenza")
    assert one == set(whole.quads_for_pattern(subject, None, None)) != set()


def test_the_skos_loads_as_a_vocabulary(awkward, tmp_path):
    awkward.export(tmp_path / "all.ttl.gz", base_iri="https://example.org/kb/")
    fever = conceptary.build(tmp_path / "kb", vocabularies=[tmp_path / "all.ttl.gz"]).show("mesh:D005334")
    assert fever.id == "https://example.org/kb/concept/Fever"
    assert {name.text for name in fever.names} == {"Fever", "Pyrexia"}
    assert [fact.value for fact in fever.facts] == ["Sign"]


def test_json_lines_hold_all_that_show_does(awkward, tmp_path):
    awkward.export(tmp_path / "all.jsonl.gz")
    lines = [
        json.loads(line) for line in gzip.decompress((tmp_path / "all.jsonl.gz").read_bytes()).splitlines()
    ]
    assert {line["id"] for line in lines} == {*PAGES, "a <b>", "a_<b>"}
    assert {line["id"]: line["links_out"] for line in lines}[AWKWARD] == ["Fever"]


def test_sentences_have_exact_offsets_and_the_same_links_in_conll(starter):
    sentences = [json.loads(line) for line in exported(starter, sentences=True).splitlines()]
    mentions = [(s["text"][m["start"] : m["end"]], m) for s in sentences for m in s["mentions"]]
    assert len(mentions) > 100
    assert all(text == mention["text"] for text, mention in mentions)
    rows = [line.split("\t") for line in exported(starter, format="conll").decode().splitlines() if line]
    labels = [tag[2:].replace("_", " ") for _, tag in rows if tag.startswith("B-")]
    assert labels == [mention["concept"]["id"] for _, mention in mentions]
    tokens = "".join(token for token, _ in rows if token != "-DOCSTART-")
    assert tokens == "".join("".join(sentence["text"].split()) for sentence in sentences)


def test_conll_tags_each_token_of_a_link(awkward):
    assert b"\nCommon\tB-Common_cold\ncold\tI-Common_cold\n-\tO\nlike\tO\n" in exported(
        awkward, format="conll"
    )


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.txt", {}, "Cannot tell a format"),
        ("out.txt", {"format": "xml"}, "Unknown format"),
        ("out.ttl", {"sentences": True}, "no RDF form"),
        ("out.ttl", {"base_iri": "not an iri/"}, "no base"),
    ],
)
def test_a_refused_export_leaves_the_file_as_it_was(starter, tmp_path, name, options, message):
    (tmp_path / name).write_text("Mine.")
    with pytest.raises(conceptary.InputError, match=message):
        starter.export(tmp_path / name, overwrite=True, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine."]


def test_an_export_cannot_overwrite_the_knowledge_base(starter, starter_kb):
    with pytest.raises(conceptary.InputError, match="inside the knowledge base"):
        starter.export(starter_kb / "conceptary.json", format="jsonl")
