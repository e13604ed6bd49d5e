import gzip

import pytest

import conceptary
from tests.wikis import build_kb, write_dump

PAGES = {"Crohn's disease": "An illness.", "Fever": "A sign."}


@pytest.mark.parametrize(
    "statement",
    [
        "<https://en.wikipedia.org/wiki/Crohn%27s_disease> a t:disease .",
        "<http://en.wikipedia.org/wiki/crohn's_disease> a t:disease .",
        "<https://en.m.wikipedia.org/wiki/Crohn%27s%20disease> a t:disease .",
        "<http://dbpedia.org/resource/Crohn's_disease> a t:disease .",
        ":Crohn%27s_disease owl:sameAs wd:Q1472 . wd:Q1472 wdt:P31 t:disease .",
        ":Crohn%27s_disease <http://schema.org/about> wd:Q1472 . wd:Q1472 wdt:P279 t:disease .",
        "<https://www.wikidata.org/wiki/Q1472> owl:sameAs :Crohn%27s_disease . wd:Q1472 a t:disease .",
        "t:crohn <http://xmlns.com/foaf/0.1/isPrimaryTopicOf> :Crohn%27s_disease ; a t:disease .",
    ],
)
def test_each_style_of_iri_reaches_the_page(tmp_path, statement):
    kb = build_kb(tmp_path, PAGES, statement)
    assert [hit.concept.id for hit in kb.search(types="disease").hits] == ["Crohn's disease"]


@pytest.mark.parametrize(
    "iri", ["https://de.wikipedia.org/wiki/Fever", "https://en.wikipedia.org/wiki/Fever#Signs"]
)
def test_another_wiki_or_a_section_is_not_the_page(tmp_path, iri):
    assert build_kb(tmp_path, PAGES, f"<{iri}> a t:sign .").show("Fever").types == []


def test_facts_give_names_identifiers_and_ancestors(tmp_path):
    facts = """
        :Fever owl:sameAs wd:Q38933 ; t:seenIn :Crohn%27s_disease .
        wd:Q38933 skos:altLabel "pyrexia"@en, "febris"@mul, "Fieber"@de .
        wd:Q38933 wdt:P486 "D005334" ; wdt:P31 t:sign .
        t:sign rdfs:subClassOf t:finding . t:finding rdfs:label "clinical finding" ; rdfs:subClassOf t:sign .
    """
    kb = build_kb(tmp_path, PAGES, facts)
    fever = kb.show("mesh:D005334")
    assert {name.text for name in fever.names} == {"Fever", "pyrexia", "febris"}
    assert fever.identifiers == {"mesh": ["D005334"], "wikidata": ["Q38933"]}
    assert fever.all_types == ["sign", "clinical finding"]
    assert kb.search(where="seenIn=Crohn's disease").total == 1


def test_compressed_n_triples_load(tmp_path):
    facts = tmp_path / "facts.nt.gz"
    triple = '<https://en.wikipedia.org/wiki/Fever> <http://www.wikidata.org/prop/direct/P486> "D005334" .\n'
    facts.write_bytes(gzip.compress(triple.encode()))
    kb = conceptary.build(tmp_path / "kb", dumps=[write_dump(tmp_path / "wiki.xml", PAGES)], facts=[facts])
    assert kb.show("mesh:D005334").id == "Fever"


@pytest.mark.parametrize("facts", [":Fever a .", ':Fever rdfs:label "cut'])
def test_broken_rdf_is_refused_and_leaves_no_folder(tmp_path, facts):
    with pytest.raises(conceptary.InputError, match=r"Cannot read .*facts.ttl as RDF"):
        build_kb(tmp_path, PAGES, facts)
    assert not (tmp_path / "kb").exists()
