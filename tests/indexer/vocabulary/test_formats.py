import gzip

import pytest
import rdflib

import conceptary
from indexer.vocabulary.table import table_terms
from indexer.vocabulary.term import identifier
from tests.wikis import build_kb

COMMENTED_TABLE = """# Fields:
# DiseaseName\tDiseaseID\tAltDiseaseIDs\tDefinition\tParentIDs\tTreeNumbers\tSynonyms
#
Diseases\tMESH:C\t\t\t\tC\t
Infections\tMESH:D007239\t\t\tMESH:C\tC01\t
Influenza, Human\tMESH:D007251\tDO:DOID:8469|OMIM:614680\t"Viral".\tMESH:D007239\t\tFlu, Human|Grippe
"""
OBO = r"""format-version: 1.2

[Term]
id: DOID:4
name: disease

[Term]
id: DOID:8469
name: influenza ! a comment
def: "A \"viral\" illness." [url:http\://example.org]
synonym: "flu" EXACT []
synonym: "bird flu" NARROW []
synonym: "illness" BROAD []
xref: MESH:D007251 {source="x"}
xref: UMLS_CUI:C0021400 "Influenza"
is_a: DOID:4 {is_inferred="true"} ! disease

[Term]
id: DOID:1
name: vapours
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""
PREFIXES = """
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix o: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix : <http://example.org/> .
"""
OWL = """
obo:DOID_4 a owl:Class ; rdfs:label "disease" ; rdfs:subClassOf owl:Thing .
obo:DOID_8469 a owl:Class ; rdfs:label "influenza"@en ; obo:IAO_0000115 "A \\"viral\\" illness." ;
    o:hasExactSynonym "flu" ; o:hasNarrowSynonym "bird flu" ; o:hasBroadSynonym "illness" ;
    o:hasDbXref "MESH:D007251", "UMLS_CUI:C0021400" ;
    rdfs:subClassOf obo:DOID_4, [ a owl:Restriction ; owl:someValuesFrom obo:DOID_1 ] .
obo:DOID_1 a owl:Class ; rdfs:label "vapours" ; owl:deprecated true .
:part_of a owl:ObjectProperty ; rdfs:label "part of" .
"""
SKOS = """
:ill a skos:Concept ; skos:prefLabel "Krankheit"@de, "Illness"@en-GB ; skos:narrower :flu .
:flu a skos:Concept ; skos:prefLabel "Grippe"@de ; xl:prefLabel [ xl:literalForm "Flu"@en ] ;
    skos:altLabel "Influenza", "Virusgrippe"@de ; skos:exactMatch <http://id.nlm.nih.gov/mesh/D007251> .
"""


def built(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return conceptary.build(folder / "kb", vocabularies=[folder / name])


def names(concept):
    return {name.text: name.source for name in concept.names}


def of_type(kb, label):
    return {hit.concept.title for hit in kb.search(types=label).hits}


def test_a_table_with_a_commented_header_gives_identifiers_and_a_hierarchy(tmp_path):
    kb = built(tmp_path, "diseases.tsv.gz", gzip.compress(COMMENTED_TABLE.encode()))
    flu = kb.show("omim:614680")
    assert (flu.id, flu.url, flu.description) == ("MESH:D007251", None, '"Viral".')
    assert flu.identifiers == {"mesh": ["D007251"], "doid": ["DOID:8469"], "omim": ["614680"]}
    assert names(flu) == {"Influenza, Human": "title", "Flu, Human": "alias", "Grippe": "alias"}
    assert of_type(kb, "disease") == {"Diseases", "Infections", "Influenza, Human"}
    assert of_type(kb, "MESH:D007239") == {"Infections", "Influenza, Human"}
    assert kb.show("infections").types == ["Diseases"]
    assert [hit.concept.id for hit in kb.search(where="parent=MESH:C").hits] == ["MESH:D007239"]
    assert kb.vocabularies() == ["diseases"]


def test_a_table_may_repeat_ids_name_parents_and_have_a_column_for_a_scheme(tmp_path):
    table = """ID,Label,Type,Parents,MeSH
a,Analgesic,drug,,
n,NSAID,,analgesic,
x,Aspirin,,"a; n",D001241
x,Acetylsalicylic acid,,,
p,Placebo,,Sham,
"""
    kb = built(tmp_path, "drugs.csv", table)
    aspirin = kb.show("mesh:D001241")
    assert (aspirin.types, [*names(aspirin)]) == (["Analgesic", "NSAID"], ["Aspirin", "Acetylsalicylic acid"])
    assert of_type(kb, "drug") == {"Analgesic", "NSAID", "Aspirin"}
    assert of_type(kb, "sham") == {"Placebo"}


@pytest.mark.parametrize(
    ("cell", "synonyms"),
    [
        ("Ph; t(9;22)", ["Ph", "t(9;22)"]),
        ('"Flu\nGrippe"', ["Flu", "Grippe"]),
        ('"Flu, Human; A|"', ["Flu, Human; A"]),
        ("\x1b[32mFlu\x1b[0m\x00", ["Flu"]),
        ("NA", []),
        ("NA|", ["NA"]),
    ],
)
def test_synonyms_are_read_as_people_write_them(tmp_path, cell, synonyms):
    (tmp_path / "v.csv").write_text(f"id,name,synonyms\n1,Name,{cell}\n")
    assert [term.synonyms for term in table_terms(tmp_path / "v.csv")] == [synonyms]


def test_parents_may_form_a_cycle(tmp_path):
    assert of_type(built(tmp_path, "v.csv", "id,name,parents\na,Hen,b|a\nb,Egg,a\n"), "hen") == {"Hen", "Egg"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("doid.obo", OBO),
        ("doid.owl", "\ufeff" + PREFIXES + OWL),
        ("doid.owl", rdflib.Graph().parse(data=PREFIXES + OWL).serialize(format="xml")),
        ("doid.nt", rdflib.Graph().parse(data=PREFIXES + OWL).serialize(format="nt")),
    ],
    ids=["obo", "turtle", "xml", "ntriples"],
)
def test_an_ontology_reads_the_same_in_each_syntax(tmp_path, name, content):
    kb = built(tmp_path, name, content)
    flu = kb.show("DOID:8469")
    assert (flu.id, flu.description, flu.types) == ("DOID:8469", 'A "viral" illness.', ["disease"])
    assert names(flu) == {"influenza": "title", "flu": "alias", "bird flu": "broader"}
    assert flu.identifiers == {"doid": ["DOID:8469"], "mesh": ["D007251"], "umls": ["C0021400"]}
    assert kb.info().counts["concepts"] == 2


def test_a_thesaurus_is_read_in_one_language(tmp_path):
    flu = built(tmp_path, "terms.ttl", PREFIXES + SKOS).show("mesh:D007251")
    assert (flu.id, [*names(flu)], flu.types) == ("http://example.org/flu", ["Flu", "Influenza"], ["Illness"])


def test_a_thesaurus_alone_sets_the_language_and_a_wiki_keeps_its_own(tmp_path):
    kb = built(tmp_path, "terms.ttl", PREFIXES + SKOS.replace('"@en', '"@fr').replace("@fr-GB", "@it"))
    assert (kb.info().language, kb.show("mesh:D007251").title) == ("de", "Grippe")
    (tmp_path / "terms.ttl").write_text(PREFIXES + SKOS)
    kb = build_kb(tmp_path, {"Fever": "A sign."}, vocabularies=[tmp_path / "terms.ttl"])
    assert (kb.info().language, kb.show("mesh:D007251").title) == ("en", "Flu")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.csv", "id,name\n", "no named rows"),
        ("v.csv", "id,name\n1,Flu\n,Cold\n", "Line 3 .* no id"),
        ("v.csv", "id,name\n1,Flu\n2,\n", "Line 3 .* no name"),
        ("v.csv", "id,name,xrefs\n1,Flu,7251\n", "Line 2 .* no identifier"),
        ("v.obo", "[Term]\nid: A:1\nsynonym: flu\n", "Line 3 .* double quotes"),
        ("v.csv", 'id,name,synonyms\n1,Flu,"Grippe, Influenza"\n', "Line 2 .* one synonym or several"),
        ("v.csv", "id,name\n1,2-Sep\n", "Line 2 .* date"),
        ("v.obo", "[Term]\nname: flu\n", "no id"),
        ("v.obo", b"[Term]\nid: A:1\nname: Barr\xe9\n", "not in UTF-8"),
        ("v.ttl", PREFIXES + ":a a skos:Concept ; skos:prefLabel", "Cannot read .* as Turtle"),
        ("v.owl", '<?xml version="1.0"?><Ontology><Declaration/></Ontology>', "Save it as Turtle or RDF/XML"),
        ("v.ttl.gz", gzip.compress((PREFIXES + SKOS).encode(), mtime=0)[:-30], "Cannot read"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_explained_and_leaves_no_folder(tmp_path, name, content, message):
    with pytest.raises(conceptary.InputError, match=message):
        built(tmp_path, name, content)
    assert not (tmp_path / "kb").exists()


@pytest.mark.parametrize(
    ("id_", "pair"),
    [
        ("MSH:d007251", ("mesh", "D007251")),
        ("D007251", ("mesh", "D007251")),
        ("C0021400", ("umls", "C0021400")),
        ("CHEBI:15365", ("chebi", "15365")),
        ("http://purl.obolibrary.org/obo/NCBITaxon_9606", ("ncbitaxon", "9606")),
        ("https://identifiers.org/doid/DOID:8469", ("doid", "DOID:8469")),
        ("http://www.wikidata.org/entity/Q2840", ("wikidata", "Q2840")),
        ("Q1", None),
        ("http://example.org/flu", None),
    ],
)
def test_an_identifier_has_one_spelling(id_, pair):
    assert identifier(id_) == pair
