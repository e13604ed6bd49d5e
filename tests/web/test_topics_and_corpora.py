import shutil

import pytest

import conceptary

MARKUP = "<img src=x onerror=alert(1)>"
FLU = "A vaccine against influenza spares many a fever, a cough and pneumonia."
TOKEN = "a-token-of-sixteen-characters"


@pytest.fixture(scope="module")
def path(starter_kb, tmp_path_factory):
    copy = shutil.copytree(starter_kb, tmp_path_factory.mktemp("corpus") / "kb")
    documents = [{"id": f"a/{MARKUP}", "text": f"{MARKUP} {FLU}"}, {"id": "b", "text": "Bridges rust."}]
    conceptary.open(copy).corpus().add(documents)
    return copy


@pytest.fixture(scope="module")
def served(client_for, path):
    return client_for(path)


def test_topics_have_the_shape_of_the_body(client, starter):
    one = client.post("/api/topics?limit=9", json={"id": 7, "text": FLU, "limit": 3}).json
    assert one["id"] == "7"
    assert [topic["id"] for topic in one["categories"]] == [
        t.id for t in starter.topics(FLU, limit=3).categories
    ]
    assert len(client.post("/api/topics", json=[{"text": FLU}] * 2).json) == 2
    assert len(client.post("/api/topics", json={"documents": [{"text": FLU}] * 2}).json["documents"]) == 2
    lines = b'{"text": "influenza"}\n{"text": "measles"}'
    common = client.post("/api/topics?together=true", data=lines, content_type="application/x-ndjson").json
    assert common["documents"] == 2


@pytest.mark.parametrize(
    ("body", "status", "field"),
    [
        ({"text": "a", "method": "lda"}, 400, "method"),
        ({"text": "a", "method": "vectors", "pulses": 2}, 400, "pulses"),
        ([{"text": "a"}] * 101, 413, "documents"),
    ],
)
def test_a_bad_topics_request_names_its_field(client, body, status, field):
    reply = client.post("/api/topics", json=body)
    assert (reply.status_code, reply.json["field"]) == (status, field)


def test_topics_take_the_document_that_link_takes(client):
    document = {"text": FLU, "id": "d1", "metadata": {"year": 2020}, "spans": None}
    assert (
        client.post("/api/topics", json=document).json == client.post("/api/topics", json=[document]).json[0]
    )


@pytest.mark.parametrize("address", ["/link?min_score=2", "/topics?limit=0", "/coref?method=lda"])
def test_a_wrong_option_does_not_cost_the_pasted_text(client, address):
    reply = client.post(address, data={"text": FLU})
    assert (reply.status_code, FLU in reply.text) == (400, True)


def test_the_topics_page_links_its_topics_and_keeps_text_as_text(client):
    html = client.post("/topics", data={"text": f"</textarea>{MARKUP} {FLU}"}).text
    assert 'href="/concepts/Influenza"' in html
    assert MARKUP not in html
    assert (
        "Common to 2 documents"
        in client.post("/topics", data={"text": f"{FLU}\r\n\r\nMeasles", "together": "true"}).text
    )
    assert client.post("/topics", data={"text": " "}).status_code == 400


def test_a_corpus_is_searched_and_read_but_not_changed(served):
    assert served.get("/api/corpora").json["corpora"][0]["documents"] == 2
    [hit] = served.get("/api/corpus/search?q=flu&type=disease").json["hits"]
    assert served.get("/api/corpus/document", query_string={"id": hit["id"]}).json["text"].endswith(FLU)
    assert served.get("/api/corpus/search?concept=Nope").json["field"] == "concept"
    assert served.get("/api/corpus/search?corpus=other").status_code == 404
    assert served.get("/api/corpus/search?corpus=../models").status_code == 400
    assert served.post("/api/corpus/document").status_code == 405


def test_the_corpus_pages_highlight_and_keep_text_as_text(served, client):
    found = served.get("/corpus?q=flu").text
    shown = served.get("/corpus/document", query_string={"id": f"a/{MARKUP}"}).text
    assert "<mark>influenza</mark>" in found
    assert 'href="/concepts/Influenza"' in shown
    assert MARKUP not in found + shown
    assert "Remove the filter" in served.get("/corpus?type=nope").text
    assert "conceptary corpus add" in client.get("/corpus").text


@pytest.mark.parametrize(
    "address",
    ["/corpus", "/corpus/document?id=b", "/api/corpora", "/api/corpus/search", "/api/corpus/document?id=b"],
)
def test_a_public_server_shows_a_corpus_only_behind_a_token(client_for, path, address):
    refused = client_for(path, host="0.0.0.0", public=True).get(address)
    assert (refused.status_code, "Bridges" in refused.text) == (403, False)
    guarded = client_for(path, host="0.0.0.0", public=True, token=TOKEN)
    assert guarded.get(address).status_code == 401
    assert guarded.get(address, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
