"""Types and facts from a SPARQL endpoint, and from a JSON dump."""

import gzip
import json

import pytest

import conceptary
from tests.indexer.harvest import field
from tests.indexer.harvest.trials import contents
from tests.wikis import PREFIXES, write_dump

servers = pytest.mark.servers
PAGES = {"Crohn's disease": "It gives [[pain]], said [[Burrill Crohn]].", "Pain": "It hurts."}


@servers
@pytest.mark.parametrize(
    ("type_", "expected"),
    [
        ("disease", {"COVID-19", "Influenza"}),
        ("Q12136", {"COVID-19", "Influenza"}),
        ("medication", {"Remdesivir", "Paracetamol", "COVID-19 vaccine"}),
        ("symptom", {"Fever", "Cough"}),
        ("virus", {"SARS-CoV-2", "Coronavirus"}),
    ],
)
def test_types_are_found_through_metaclasses_roles_taxa_and_cycles(harvested, type_, expected):
    assert {hit.concept.id for hit in harvested.search(types=type_).hits} == expected


@servers
def test_names_descriptions_identifiers_and_relations_arrive(harvested):
    covid = harvested.show("DOID:0080600")
    assert covid.identifiers == {
        "doid": ["DOID:0080600"],
        "icd10": ["U07.1", "U07.2"],
        "mesh": ["D000086382"],
        "umls": ["C5203670"],
        "wikidata": [field.QIDS["COVID-19"]],
    }
    assert {name.text for name in covid.names if name.source == "alias"} == {"2019-nCoV disease", "Covid 19"}
    assert harvested.show("drugbank:DB14761").identifiers["chebi"] == ["145994"]
    assert harvested.show("ncbitaxon:632").id == "Yersinia pestis"
    assert harvested.show("Cough").description == "sudden expulsion of air"
    assert [hit.concept.id for hit in harvested.search(where="symptoms and signs=fever").hits] == ["COVID-19"]


def claim(value, rank="normal"):
    if value is None:
        return {"mainsnak": {"snaktype": "somevalue"}, "rank": rank}
    value = {"entity-type": "item", "numeric-id": value} if isinstance(value, int) else value
    return {"mainsnak": {"snaktype": "value", "datavalue": {"value": value}}, "rank": rank}


ENTITIES = [
    {
        "id": "Q1472",
        "labels": {"mul": {"value": "Morbus Crohn"}, "fr": {"value": "maladie de Crohn"}},
        "aliases": {"en": [{"value": "regional enteritis"}]},
        "descriptions": [],
        "claims": {
            "P279": [claim(2, "preferred"), claim(5)],
            "P31": [claim(5, "deprecated"), claim(None)],
            "P486": [claim("D003424")],
        },
        "sitelinks": {"enwiki": {"title": "Crohn's disease"}, "frwiki": {"title": "Pain"}},
    },
    {"id": "Q2", "labels": {"en": {"value": "bowel disease"}}, "claims": {"P279": [claim(12136)]}},
    {"id": "Q12136", "labels": {"en": {"value": "disease"}}, "claims": {"P279": [claim(2)]}},
    {"id": "Q3", "claims": {"P31": [claim(5)]}, "sitelinks": {"enwiki": {"title": "Burrill Crohn"}}},
]
SAME_AS_RDF = """
    <https://en.wikipedia.org/wiki/Crohn%27s_disease> <http://schema.org/about> wd:Q1472 .
    <https://en.wikipedia.org/wiki/Burrill_Crohn> <http://schema.org/about> wd:Q3 . wd:Q3 wdt:P31 wd:Q5 .
    wd:Q1472 rdfs:label "Morbus Crohn"@mul, "maladie de Crohn"@fr ; skos:altLabel "regional enteritis"@en ;
        wdt:P279 wd:Q2 ; wdt:P31 [] ; wdt:P486 "D003424" .
    wd:Q2 rdfs:label "bowel disease"@en ; wdt:P279 wd:Q12136 .
    wd:Q12136 rdfs:label "disease"@en ; wdt:P279 wd:Q2 .
"""
DUMP = "[\n" + ",\n".join(map(json.dumps, ENTITIES)) + "\n]\n"


def build(folder, wikidata, seeds="Crohn's disease", name="kb"):
    dump = write_dump(folder / "wiki.xml", PAGES)
    return conceptary.build(folder / name, seeds=seeds, dumps=[dump], wikidata=wikidata)


@pytest.fixture
def entities(tmp_path):
    path = tmp_path / "entities.json.gz"
    path.write_bytes(gzip.compress(DUMP.encode()))
    return path


@pytest.mark.parametrize("seeds", ["Crohn's disease", ()])
def test_a_json_dump_gives_the_statements_of_the_best_rank(tmp_path, entities, seeds):
    kb = build(tmp_path, entities, seeds)
    crohn = kb.show("mesh:D003424")
    assert crohn.all_types == ["bowel disease", "disease"]
    assert {name.text for name in crohn.names} == {"Crohn's disease", "Morbus Crohn", "regional enteritis"}
    assert kb.info().removed == ({"people": 1} if seeds else {})
    assert not list((tmp_path / "kb").rglob("*.tmp"))


@servers
def test_a_json_dump_and_an_endpoint_agree(tmp_path, entities, start_sparql):
    online = build(tmp_path, start_sparql(PREFIXES + SAME_AS_RDF), name="online")
    assert contents(online) == contents(build(tmp_path, entities))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (DUMP.removesuffix("]\n"), "cut off after line 5"),
        (DUMP[:-30], "damaged at line 5"),
        (PREFIXES, "no Wikidata JSON dump"),
    ],
    ids=["between entities", "within one", "RDF"],
)
def test_a_faulty_json_dump_is_refused(tmp_path, content, message):
    (tmp_path / "entities.json").write_text(content)
    with pytest.raises(conceptary.InputError, match=message):
        build(tmp_path, tmp_path / "entities.json")
    assert not (tmp_path / "kb").exists()


def test_an_update_asks_for_the_json_dump_again(tmp_path, entities):
    kb = build(tmp_path, entities)
    with pytest.raises(conceptary.InputError, match=r"types come from entities.json.gz"):
        kb.update(dumps=[tmp_path / "wiki.xml"])
    assert not kb.update(dumps=[tmp_path / "wiki.xml"], wikidata=entities)
