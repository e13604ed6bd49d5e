"""Knowledge bases, their copies and their generations share a cluster in peace."""

import shutil

import pytest
import urllib3

import conceptary
from conceptary import EngineError
from kb.folder import KBFolder
from tests.servers.proxy import Reply
from tests.wikis import build_kb


def build(folder, title, *urls):
    folder.mkdir(exist_ok=True)
    return build_kb(folder, {title: f"'''{title}''' is a disease."}, elasticsearch=urls)


def titles(folder):
    return [hit.concept.title for hit in conceptary.open(folder / "kb").search("disease").hits]


def indexes(url, folder):
    """The settings of each index that the cluster holds for the knowledge base."""
    uuid = KBFolder(folder / "kb").manifest().uuid
    found = urllib3.request("GET", f"{url}/conceptary-{uuid}-*/_settings").json()
    return {name: index["settings"]["index"] for name, index in found.items()}


def kept(folder):
    return {e.cluster_index.name for e in KBFolder(folder / "kb").manifest().kept if e.cluster_index}


def test_two_kbs_of_one_name_stay_apart(cluster_url, tmp_path):
    build(tmp_path / "a", "Measles", cluster_url)
    for title in ("Mumps", "Rabies", "Typhus"):
        build(tmp_path / "b", title, cluster_url)
    assert (titles(tmp_path / "a"), titles(tmp_path / "b")) == (["Measles"], ["Typhus"])


def test_a_replica_keeps_its_generation_until_that_is_dropped(cluster_url, tmp_path):
    main, replica = tmp_path / "main", tmp_path / "replica"
    build(main, "Measles", cluster_url)
    shutil.copytree(main, replica)
    build(main, "Mumps", cluster_url)
    assert (titles(main), titles(replica)) == (["Mumps"], ["Measles"])
    assert conceptary.open(replica / "kb").search("mumps").total == 0
    build(main, "Rabies", cluster_url)
    assert indexes(cluster_url, main).keys() == kept(main)
    assert len(kept(main)) == 2
    with pytest.raises(EngineError, match="lacks this knowledge base's index"):
        titles(replica)


def test_leaving_the_cluster_drops_its_indexes(cluster_url, tmp_path):
    build(tmp_path, "Measles", cluster_url)
    build(tmp_path, "Mumps")
    build(tmp_path, "Rabies")
    assert indexes(cluster_url, tmp_path) == {}


def test_changing_clusters_drops_the_index_in_the_old_one(cluster_url, start_proxy, tmp_path):
    def without_old_indexes(request, forward):
        return Reply(404).with_json({}) if request.method == "DELETE" else forward(request)

    old, new = start_proxy(cluster_url), start_proxy(cluster_url, without_old_indexes)
    build(tmp_path, "Measles", old.url)
    for title in ("Mumps", "Rabies"):
        build(tmp_path, title, new.url.replace("//", "//admin:s3cret@"))
    assert indexes(cluster_url, tmp_path).keys() == kept(tmp_path)
    assert not any("authorization" in request.headers for request in old.requests)


def test_an_index_that_could_not_be_dropped_goes_with_the_next_build(cluster_url, start_proxy, tmp_path):
    proxy = start_proxy(cluster_url, lambda r, forward: Reply(503) if r.method == "DELETE" else forward(r))
    for title in ("Measles", "Mumps", "Rabies"):
        build(tmp_path, title, proxy.url)
    assert len(indexes(cluster_url, tmp_path)) == 3
    proxy.hooks = []
    build(tmp_path, "Typhus", proxy.url)
    assert indexes(cluster_url, tmp_path).keys() == kept(tmp_path)


def test_shards_and_replicas_are_set_and_change_no_ranking(cluster_url, build_sample, tmp_path, monkeypatch):
    queries = ["", "liver", "viral infection", "inflammation of the liver"]

    def answers(kb):
        results = [kb.search(text, facets=True) for text in queries]
        return [([hit.concept.id for hit in r.hits], r.total, r.facets) for r in results]

    embedded = answers(build_sample(tmp_path))
    monkeypatch.setenv("CONCEPTARY_ELASTICSEARCH_SHARDS", "3")
    monkeypatch.setenv("CONCEPTARY_ELASTICSEARCH_REPLICAS", "2")
    assert answers(build_sample(tmp_path, elasticsearch=[cluster_url])) == embedded
    [index] = indexes(cluster_url, tmp_path).values()
    assert (index["number_of_shards"], index["number_of_replicas"]) == ("3", "2")
