import csv
import gzip
import io
import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import SKOS, Graph

from conceptary import Document
from web.limits import LIMITS

TEXT = "🙂 Influenza causes fever.\r\nAspirin helps."


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def ids(document):
    return [mention["concept"] and mention["concept"]["id"] for mention in document["mentions"]]


def test_link_gives_what_python_gives(client, starter):
    reply = client.post("/api/link", json={"id": "d1", "text": TEXT})
    assert reply.json == as_json(starter.link(Document(TEXT, "d1")))
    assert ids(reply.json) == ["Influenza", "Fever", "Aspirin"]
    assert reply.headers["Conceptary-Generation"] == reply.json["generation"]


def test_a_batch_comes_back_in_its_own_shape_and_order(client):
    documents = [{"id": 7, "text": "fever", "metadata": {"year": 2020}}, {"text": ""}, {"text": "Aspirin"}]
    listed = client.post("/api/link", json=documents).json
    assert [(one["id"], ids(one)) for one in listed] == [("7", ["Fever"]), (None, []), (None, ["Aspirin"])]
    assert listed[0]["metadata"] == {"year": 2020}
    assert client.post("/api/link", json={"documents": documents}).json == {"documents": listed}


@pytest.mark.parametrize("charset", ["utf-8", "utf-16"])
def test_plain_text_is_taken_exactly(client, charset):
    reply = client.post("/api/link", data=TEXT.encode(charset), content_type=f"text/plain; charset={charset}")
    assert reply.json == client.post("/api/link", json={"text": TEXT}).json


def test_json_lines_and_files_are_batches(client):
    lines = client.post(
        "/api/link", data='{"text": "flu"}\n{"text": "fever"}', content_type="application/x-ndjson"
    )
    table = client.post("/api/link", data={"file": (io.BytesIO(b"id;text\na;flu\nb;fever\n"), "notes.csv")})
    for reply in (lines, table):
        assert [ids(one) for one in reply.json["documents"]] == [["Influenza"], ["Fever"]]


def test_options_come_from_the_query_or_the_body(client):
    def linked(query, **body):
        return client.post(f"/api/link?{query}", json={"text": TEXT, **body}).json

    assert ids(linked("type=medication")) == ["Aspirin"]
    assert ids(linked("type=medication", types=["symptom"])) == ["Fever"]
    assert ids(linked("", types="symptom")) == ["Fever"]
    assert ids(linked("min_score=1")) == []
    assert ids(linked("min_score=1", min_score=0.1)) == ids(linked(""))
    assert ids(linked("", spans=[[2, 11], [12, 18]])) == ["Influenza", None]
    [cell] = client.post("/api/link", json={"text": "a cell", "spans": [[2, 6]], "candidates": True}).json[
        "mentions"
    ]
    assert cell["candidates"]


def test_a_csv_reply_holds_no_formula(odd):
    reply = odd.post("/api/link?format=csv", json={"id": "@x", "text": "=SUM(A1)", "spans": [[0, 8]]})
    [row] = csv.DictReader(io.StringIO(reply.text))
    assert (row["document"], row["text"]) == ("'@x", "'=SUM(A1)")


@settings(max_examples=40)
@given(st.text(max_size=20), st.text(max_size=20))
def test_offsets_count_code_points(client, before, after):
    text = f"{before} influenza {after}"
    reply = client.post("/api/link", json={"text": text}).json
    assert reply["text"] == text
    assert all(text[one["start"] : one["end"]] == one["text"] for one in reply["mentions"])


@pytest.mark.parametrize(
    ("body", "status", "field"),
    [
        ({}, 400, "text"),
        ({"text": 5}, 400, "text"),
        ({"text": "a", "type": "disease"}, 400, "type"),
        ({"text": "a", "types": ["diseaze"]}, 400, "types"),
        ({"text": "a", "min_score": 2}, 400, "min_score"),
        ({"text": "a", "spans": [[0, 9]]}, 400, "spans"),
        (
            {"documents": [{"text": "a"}, {"text": "abc", "spans": [[0, 2], [1, 3]]}]},
            400,
            "documents[1].spans",
        ),
        ({"documents": [{"text": "a"}, {"id": "x"}]}, 400, "documents[1].text"),
        ({"text": "\ud83d"}, 400, "body"),
        ("flu", 400, "body"),
        ([{"text": ""}] * (LIMITS.batch_documents + 1), 413, "documents"),
        ({"text": "a" * (LIMITS.document_characters + 1)}, 413, "text"),
        ({"text": "a" * LIMITS.body_bytes}, 413, "body"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_is_a_problem_that_names_the_field(client, body, status, field):
    reply = client.post("/api/link", json=body)
    assert (reply.status_code, reply.mimetype) == (status, "application/problem+json")
    assert (reply.json["status"], reply.json["field"]) == (status, field)
    assert status != 413 or "000" in reply.json["detail"]


@pytest.mark.parametrize(
    ("data", "media", "status"),
    [
        (b"{", "application/json", 400),
        (b"[" * 100_000, "application/json", 400),
        (b'{"text": "\xff"}', "application/json", 400),
        (b"caf\xe9", "text/plain", 400),
        (b"a", "text/plain; charset=rot13", 415),
        (b'{"text": "a"}', "application/x-www-form-urlencoded", 415),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_body_is_refused(client, data, media, status):
    assert client.post("/api/link", data=data, content_type=media).status_code == status


def test_a_file_may_not_unpack_past_the_limit(client):
    packed = gzip.compress(b" " * 2 * LIMITS.body_bytes)
    reply = client.post("/api/link", data={"file": (io.BytesIO(packed), "big.txt.gz")})
    assert (reply.status_code, reply.json["field"]) == (400, "file")


def test_search_gives_what_python_gives(client, starter):
    reply = client.get("/api/search?q=lungs&type=disease&type=symptom&facets=true&limit=3&offset=1")
    assert reply.json == as_json(
        starter.search("lungs", types=["disease", "symptom"], facets=True, limit=3, offset=1)
    )
    assert reply.json["hits"]


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("type=diseaze", "type"),
        ("type=disease&category=Nothing", "category"),
        ("where=colour=red", "where"),
        ("weight=title", "weight"),
        ("types=disease", "types"),
        ("limit=-1", "limit"),
        ("limit=1001", "limit"),
        ("offset=9999&limit=5", "offset"),
        ("q=a&q=b", "q"),
        ("q=" + "a+" * 100, "q"),
    ],
)
def test_a_bad_parameter_is_named(client, query, field):
    reply = client.get(f"/api/search?{query}")
    assert (reply.status_code, reply.json["field"]) == (400, field)


def test_query_syntax_is_only_text(client):
    assert client.get("/api/search", query_string={"q": "title:*"}).json["total"] < 10
    assert (
        client.get("/api/search", query_string={"q": '"fever) AND'}).json["hits"][0]["concept"]["id"]
        == "Fever"
    )


def test_suggest_completes_and_describes(client):
    first = client.get("/api/suggest?q=influ").json["suggestions"][0]
    assert first["concept"]["id"] == "Influenza"
    assert "Influenza" in first["description"]
    assert client.get("/api/suggest?q=").json == {"suggestions": []}


@pytest.mark.parametrize("name", ["Influenza", "flu", "Q2840", "mesh:D007251"])
def test_a_concept_has_many_names(client, starter, name):
    assert client.get(f"/api/concepts/{name}").json == as_json(starter.show("Influenza"))


@pytest.mark.parametrize("root", ["/concepts", "/api/concepts"])
def test_one_address_gives_json_and_turtle(odd, root):
    assert odd.get(f"{root}/HIV/AIDS", headers={"Accept": "application/json"}).json["id"] == "HIV/AIDS"
    reply = odd.get(f"{root}/HIV/AIDS", headers={"Accept": "text/turtle, application/json;q=0.5"})
    assert "Accept" in reply.vary
    assert "HIV/AIDS" in map(
        str, Graph().parse(data=reply.text, format="turtle").objects(None, SKOS.prefLabel)
    )
    assert odd.get(f"{root}/HIV/AIDS", headers={"Accept": "image/png"}).status_code == 406


def test_an_unknown_concept_route_or_method_is_a_problem(client):
    assert "Influenza" in client.get("/api/concepts/Influenzza").json["detail"]
    assert client.get("/api/nothing").json["status"] == 404
    reply = client.delete("/api/concepts/Influenza")
    assert (reply.status_code, reply.headers["Allow"]) == (405, "GET, HEAD, OPTIONS")


def test_types_and_categories_count_what_search_finds(client, starter):
    node = client.get("/api/types/infectious disease").json
    assert node["concepts"] == starter.search(types="infectious disease").total > 0
    assert [one["label"] for one in node["parents"] + node["children"]["items"]] == [
        "disease",
        "viral disease",
    ]
    assert [one["label"] for one in client.get("/api/types?q=VIRUS").json["items"]] == [
        "virus",
        "coronavirus",
    ]
    broadest = client.get("/api/categories?limit=1").json["items"][0]
    child = client.get(f"/api/categories/{broadest['id']}").json["children"]["items"][0]
    assert child["concepts"] == starter.search(categories=child["id"]).total
    assert broadest in client.get(f"/api/categories/{child['id']}").json["parents"]
    assert (
        client.get("/api/types/diseaze").status_code == client.get("/api/categories/Nil").status_code == 404
    )


def test_a_neighbourhood_holds_real_links(client, starter):
    near = client.get("/api/neighbourhood/COVID-19?limit=8").json
    names = [node["concept"]["id"] for node in near["nodes"]]
    assert (names[0], len(set(names))) == ("COVID-19", 9)
    assert "SARS-CoV-2" in names
    links = {
        (source, target) for source in names for target in starter.show(source).links_out if target in names
    }
    assert {(names[source], names[target]) for source, target in near["links"]} == links


def test_senses_are_counted(client):
    senses = client.get("/api/senses?name=cell").json["senses"]
    assert senses[0]["concept"]["id"] == "Cell (biology)"
    assert senses[0]["links"] > senses[1]["links"]


def test_info_is_that_of_python_with_the_limits(client, starter):
    reply = client.get("/api/info").json
    assert reply == as_json(starter.info()) | {"model": "ranker", "limits": as_json(LIMITS)}


def test_openapi_describes_every_route_of_the_api(client):
    rules = {rule.rule.replace("<name:id>", "{id}") for rule in client.application.url_map.iter_rules()}
    paths = set(client.get("/api/openapi.json").json["paths"])
    assert {rule for rule in rules if rule.startswith("/api/")} - paths == {"/api/openapi.json"}
