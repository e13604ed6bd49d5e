import json

import pytest
from lxml import etree, html
from pynif import NIFCollection
from rdflib import Graph

TEXT = "🙂 Influenza causes fever."


def annotate(client, path="annotate", accept="application/json", **form):
    return client.post(f"/rest/{path}", data={"text": TEXT, **form}, headers={"Accept": accept})


def forms(reply):
    return [(one["@surfaceForm"], one["@offset"]) for one in reply.json.get("Resources", [])]


def test_spotlight_gives_only_strings_and_leaves_out_what_is_empty(client):
    reply = annotate(client)
    assert forms(reply) == [("Influenza", "2"), ("fever", "19")]
    assert all(isinstance(value, str) for one in reply.json["Resources"] for value in one.values())
    assert forms(annotate(client, offsets="utf16")) == [("Influenza", "3"), ("fever", "20")]
    assert "Resources" not in annotate(client, text="of the").json
    assert annotate(client, "spot", text="of the").json == {"annotation": {"@text": "of the"}}


def test_spotlight_filters_by_type_and_support(client):
    assert forms(annotate(client, types="DBpedia:ViralDisease")) == [("Influenza", "2")]
    assert forms(annotate(client, types="DBpedia:Disease", policy="blacklist")) == [("fever", "19")]
    assert forms(annotate(client, types="DBpedia:Symptom,DBpedia:Species")) == [("fever", "19")]
    support = int(annotate(client, text="fever").json["Resources"][0]["@support"])
    assert [len(forms(annotate(client, text="fever", support=n))) for n in (support - 1, support)] == [1, 0]


def test_only_a_wikipedia_concept_has_a_dbpedia_address(client, odd):
    def uri(client, **form):
        return annotate(client, text="fever", **form).json["Resources"][0]["@URI"]

    assert uri(odd) == "http://dbpedia.org/resource/Fever"
    assert uri(odd, uris="own") == "https://en.wikipedia.org/wiki/Fever"
    assert uri(client) == "http://localhost/concepts/Fever"


def test_spotlight_disambiguates_given_spans(client):
    spots = '<annotation text="🙂 a cell and flu"><surfaceForm name="cell" offset="5"/></annotation>'
    assert forms(annotate(client, "disambiguate", text=spots, offsets="utf16", confidence=0.01)) == [
        ("cell", "5")
    ]
    assert annotate(client, "disambiguate", text=spots).status_code == 400
    given = {"text": spots, "spotter": "SpotXmlParser", "offsets": "utf16", "confidence": 0.01}
    [form] = annotate(client, "candidates", alternatives="true", **given).json["annotation"]["surfaceForm"]
    assert len(form["resource"]) > 1


def test_spotlight_speaks_xml_html_and_nif(client):
    text = "<b>\x01fever"
    assert etree.fromstring(annotate(client, accept="text/xml", text=text).data).xpath("//@offset") == ["4"]
    shown = html.fromstring(annotate(client, accept="text/html", text="<b>fever").text)
    assert (shown.xpath("//div")[0].text_content(), shown.xpath("//a/text()")) == ("<b>fever", ["fever"])
    [context] = NIFCollection.loads(annotate(client, accept="text/turtle").text, format="turtle").contexts
    assert {(one.beginIndex, one.endIndex) for one in context.phrases} == {(2, 11), (19, 24)}
    for media, syntax in [("application/rdf+xml", "xml"), ("application/n-triples", "nt")]:
        assert len(Graph().parse(data=annotate(client, accept=media).text, format=syntax)) > 10


@pytest.mark.parametrize(
    "form",
    [
        {"text": ""},
        {"text": "", "url": "http://127.0.0.1/"},
        {"sparql": "x"},
        {"spotter": "x"},
        {"types": "Zzz"},
    ],
)
def test_spotlight_refuses_in_a_plain_line(client, form):
    reply = annotate(client, **form)
    assert (reply.status_code, reply.mimetype, reply.text.count("\n")) == (400, "text/plain", 1)


def nif(client, text, spans=(), **request):
    collection = NIFCollection(uri="http://www.aksw.org/gerbil/NifWebService")
    context = collection.add_context(f"{collection.uri}/request_0#char=0,{len(text)}", text)
    for start, end in spans:
        context.add_phrase(start, end)
    reply = client.post("/nif", data=collection.dumps(format="turtle").encode(), **request)
    assert reply.mimetype_params == {"charset": "utf-8"}
    [answer] = NIFCollection.loads(reply.text, format="turtle").contexts
    assert (str(answer.uri), answer.mention) == (str(context.uri), text)
    return {(one.beginIndex, one.endIndex): one.taIdentRef for one in answer.phrases}


def test_nif_annotates_with_or_without_a_content_type(odd):
    gerbil = {"Content-Type": "application/x-turtle;charset=UTF-8", "Accept": "application/x-turtle"}
    for headers in ({}, gerbil, {"Content-Type": "application/x-www-form-urlencoded"}):
        assert nif(odd, '🙂 "a"\nfever', headers=headers) == {(6, 11): "https://en.wikipedia.org/wiki/Fever"}
    assert nif(odd, "of the") == {}


def test_nif_disambiguates_given_spans_even_if_they_overlap(client):
    found = nif(client, TEXT, [(2, 11), (2, 18), (12, 18)], query_string={"identifier": "wikidata"})
    assert set(found) == {(2, 11), (2, 18), (12, 18)}
    assert (found[2, 11], found[12, 18]) == ("http://www.wikidata.org/entity/Q2840", None)
    assert client.post("/nif", data="<a> <b>").json["field"] == "body"


def reconcile(client, query=None, **more):
    asked = {"0": {**({"query": query} if query is not None else {}), **more}}
    return client.post("/reconcile", data={"queries": json.dumps(asked)}).json["0"]["result"]


def best(results):
    return results[0]["id"], results[0]["match"]


@pytest.mark.parametrize("cell", ["Influenza", " INFLUENZA ", "flu", "Q2840", "mesh:D007251"])
def test_a_sure_name_or_an_identifier_matches(client, cell):
    assert best(reconcile(client, cell)) == ("Influenza", True)


def test_a_typo_or_an_ambiguous_name_is_only_offered(client):
    assert best(reconcile(client, "influensa")) == ("Influenza", False)
    senses = reconcile(client, "MS")
    assert len(senses) > 1
    assert not any(sense["match"] for sense in senses)
    assert reconcile(client, "") == reconcile(client, "x" * 5000) == reconcile(client, 12345) == []


def test_a_type_or_a_property_settles_the_sense(client):
    assert best(reconcile(client, "MS", type="disease", type_strict="should")) == ("Multiple sclerosis", True)
    assert best(reconcile(client, "MS", properties=[{"pid": "type", "v": "disease"}])) == (
        "Multiple sclerosis",
        True,
    )
    assert best(reconcile(client, properties=[{"pid": "P486", "v": "D007251"}])) == ("Influenza", True)
    assert best(reconcile(client, "flu", properties=[{"pid": "mesh", "v": "D000000"}])) == (
        "Influenza",
        False,
    )


def test_the_manifest_names_working_services(client):
    manifest = client.get("/reconcile").json

    def ask(service, **query):
        return client.get(service["service_url"] + service["service_path"], query_string=query).json

    for kind, prefix, name in [
        ("entity", "influ", "Influenza"),
        ("type", "dise", "disease"),
        ("property", "me", "mesh"),
    ]:
        assert name in [one["name"] for one in ask(manifest["suggest"][kind], prefix=prefix)["result"]]
    proposed = ask(manifest["extend"]["propose_properties"], type=manifest["defaultTypes"][0]["id"])
    assert {"id": "mesh", "name": "mesh"} in proposed["properties"]
    preview = client.get(manifest["preview"]["url"].replace("{{id}}", "Influenza"))
    assert "D007251" in preview.text
    assert "frame-ancestors http://127.0.0.1:*" in preview.headers["Content-Security-Policy"]
    assert client.get(manifest["view"]["url"].replace("{{id}}", "Influenza")).status_code == 200


def test_a_flyout_is_escaped(odd):
    for kind, id_ in [("entity", "Fever"), ("type", "urn:test:odd"), ("property", "<img>")]:
        path = odd.get("/reconcile").json["suggest"][kind]["flyout_service_path"].replace("${id}", id_)
        assert "&lt;img" in odd.get(f"/reconcile{path}").json["html"]


def test_extension_gives_a_row_for_every_id(client):
    asked = {"ids": ["Influenza", "Gone"], "properties": [{"id": "mesh"}, {"id": "names"}]}
    rows = client.post("/reconcile", data={"extend": json.dumps(asked)}).json["rows"]
    assert rows["Influenza"]["mesh"] == [{"str": "D007251"}]
    assert {"str": "Flu"} in rows["Influenza"]["names"]
    assert rows["Gone"] == {"mesh": [], "names": []}


@pytest.mark.parametrize(
    ("queries", "status", "field"),
    [
        ("{", 400, "queries"),
        ('{"q0": {}}', 400, "queries.q0"),
        ('{"q0": {"query": "a", "limit": "x"}}', 400, "queries.q0.limit"),
        ('{"q0": {"query": "a", "type": "zzz"}}', 400, "queries.q0.type"),
        (json.dumps({n: {"query": "a"} for n in range(101)}), 413, "queries"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_batch_names_its_field(client, queries, status, field):
    reply = client.post("/reconcile", data={"queries": queries})
    assert (reply.status_code, reply.json["field"]) == (status, field)


@pytest.mark.parametrize(("cell", "matched"), [("mesh:D007251", ["Influenza"]), ("D007251", [])])
def test_a_cell_is_an_identifier_only_with_its_scheme(client, cell, matched):
    reply = client.post("/reconcile", data={"queries": json.dumps({"q": {"query": cell}})})
    assert [one["id"] for one in reply.json["q"]["result"] if one["match"]] == matched
