import json
from io import BytesIO

import msgspec
import pytest

from web import coreference

DOCUMENTS = [
    {"id": "a", "text": "🙂 Maria Okafor studies the flu."},
    {"id": "b", "text": "Influenza <b>is</b> rising, says Maria Okafor, who studies it."},
]
LINES = "".join(json.dumps(document) + "\n" for document in DOCUMENTS).encode()


def test_every_kind_of_body_gives_the_python_apis_clusters(client, starter):
    expected = {"clusters": msgspec.json.decode(msgspec.json.encode(starter.coref(DOCUMENTS)))}
    assert len(expected["clusters"]) == 2
    for body in [
        {"json": {"documents": DOCUMENTS}},
        {"json": DOCUMENTS},
        {"data": LINES, "content_type": "application/x-ndjson"},
        {"data": {"file": (BytesIO(LINES), "documents.jsonl")}},
    ]:
        assert client.post("/api/coref", **body).json == expected


def test_one_type_stands_for_a_list_of_one(client):
    one, listed = (
        client.post("/api/coref", json={"documents": DOCUMENTS, "types": types})
        for types in ("disease", ["disease"])
    )
    assert (one.status_code, one.json) == (200, listed.json)


def test_chains_entity_documents_and_options(client):
    body = {
        "documents": [
            {"text": "Flu and fever.", "entities": [{"mentions": [[0, 3]]}, {"mentions": [[8, 13]]}]}
        ],
        "entities": [{"document": "x", "names": ["influenza"]}],
    }
    assert (
        len(client.post("/api/coref?min_documents=2", json=body | {"min_documents": 1}).json["clusters"]) == 2
    )
    [cluster] = client.post("/api/coref?min_documents=2", json=body).json["clusters"]
    assert [mention["document"] for mention in cluster["mentions"]] == ["1", "x"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"documents": [{"text": "a", "spans": [[0, 4]]}]}, "documents[0].spans"),
        ({"documents": [{"text": "a", "entities": [{"mentions": [[0, 4]]}]}]}, "documents[0].entities"),
        ({"documents": [{"id": 1, "text": "a"}, {"id": 1, "text": "b"}]}, "documents"),
        ({"entities": [{"names": ["a"]}]}, "entities[0].document"),
        ({"entities": [{"document": "a"}]}, "body"),
        ({"documents": DOCUMENTS, "threshold": 2}, "threshold"),
        ({"documents": DOCUMENTS, "types": ["diseaze"]}, "types"),
        ({"text": "a"}, "text"),
    ],
)
def test_a_bad_request_names_its_field(client, body, field):
    reply = client.post("/api/coref", json=body)
    assert (reply.status_code, reply.json["field"]) == (400, field)


def test_too_many_entities_are_refused(client, monkeypatch):
    monkeypatch.setattr(coreference, "MOST_ENTITIES", 3)
    reply = client.post("/api/coref", json=DOCUMENTS)
    assert reply.status_code == 413
    assert "3 entities at most" in reply.json["detail"]


def test_the_page_shows_shared_entities_and_keeps_text_as_text(client):
    text = "\r\n\r\n".join(document["text"] for document in DOCUMENTS)
    page = client.post("/coref", data={"text": text}).text
    assert "2 shared entities in 2 documents" in page
    assert '<mark class="mention">Influenza</mark> &lt;b&gt;is' in page
    assert len(client.post("/coref", data={"text": text, "download": "true"}).json["clusters"]) == 2
    assert client.post("/coref", data={"text": " "}).status_code == 400


def test_the_pages_example_has_shared_entities(client):
    assert 'class="cluster' in client.get("/coref?example=1").text
