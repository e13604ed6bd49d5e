import shutil

import pytest

import conceptary
from conceptary import settings
from kb.difference import Change, Move
from kb.folder import KBFolder
from kb.search.cluster_loading import drop
from tests.wikis import build_kb

OLD = {
    "Grippe": "An illness.",
    "Fever": "A sign of [[Grippe|it]].",
    "Dropsy": "An illness.",
    "Cough": "A sign.",
}
NEW = {
    "Flu": "An illness.",
    "Grippe": "#REDIRECT [[Flu]]",
    "Fever": "A sign of [[Grippe|it]].",
    "Cough": "A sign. It comes with [[Fever]].",
    "Cold": "An illness.",
}


def illnesses(folder, at=None):
    return {hit.concept.id for hit in conceptary.open(folder / "kb", at=at).search("illness").hits}


def test_a_tag_keeps_its_generation_until_it_is_deleted(tmp_path):
    tagged = build_kb(tmp_path, OLD).tag("paper-v1")
    for _ in range(2):
        kb = build_kb(tmp_path, NEW)
    assert illnesses(tmp_path, "paper-v1") == illnesses(tmp_path, tagged.name) == {"Grippe", "Dropsy"}
    assert [(kept.role, kept.tags) for kept in kb.generations()] == [
        ("current", []),
        ("previous", []),
        (None, ["paper-v1"]),
    ]
    kb.untag("paper-v1")
    build_kb(tmp_path, NEW)
    assert not (tmp_path / "kb/generations" / tagged.name).exists()


@pytest.mark.parametrize("tag", ["v1", "", "current", "../x", "a b", "1-0123abcd"])
def test_a_tag_that_is_taken_or_confusing_is_refused(tmp_path, tag):
    build_kb(tmp_path, OLD).tag("v1")
    with pytest.raises(conceptary.InputError, match="tag"):
        build_kb(tmp_path, NEW).tag(tag)


def test_an_unknown_generation_lists_the_known(tmp_path):
    kb = build_kb(tmp_path, OLD)
    kb.tag("v1")
    for use in (kb.rollback, kb.diff, lambda: illnesses(tmp_path, "v2")):
        with pytest.raises(conceptary.InputError, match="one of: current, v1"):
            use()


def test_a_difference_tells_a_move_from_a_change(tmp_path):
    build_kb(tmp_path, OLD)
    kb = build_kb(tmp_path, NEW)
    assert kb.diff() == conceptary.Difference(
        added=["Cold"],
        removed=["Dropsy"],
        moved=[Move("Grippe", "Flu")],
        changed=[Change("Flu", ["names"]), Change("Cough", ["text", "links"])],
    )
    assert kb.diff("current", "previous").added == ["Dropsy"]
    assert not build_kb(tmp_path, NEW).diff()


def test_a_second_rollback_undoes_the_first_and_numbers_go_on(tmp_path):
    build_kb(tmp_path, OLD)
    kb = build_kb(tmp_path, NEW)
    kb.rollback()
    assert illnesses(tmp_path) == {"Grippe", "Dropsy"}
    kb.rollback()
    assert illnesses(tmp_path) == {"Flu", "Cold"}
    kb.rollback()
    assert build_kb(tmp_path, NEW).info().generation.startswith("3-")


def test_rollback_leaves_a_damaged_generation_but_does_not_enter_one(tmp_path):
    build_kb(tmp_path, OLD)
    (tmp_path / "kb/generations" / build_kb(tmp_path, NEW).info().generation / "store.sqlite").unlink()
    conceptary.open(tmp_path / "kb").rollback()
    with pytest.raises(conceptary.StorageError):
        conceptary.open(tmp_path / "kb").rollback()
    assert illnesses(tmp_path) == {"Grippe", "Dropsy"}


def test_reindex_mends_every_kept_generation_under_its_own_name(tmp_path):
    build_kb(tmp_path, OLD)
    kb = build_kb(tmp_path, NEW)
    before = kb.generations()
    for index in (tmp_path / "kb").glob("generations/*/index"):
        shutil.rmtree(index)
    assert kb.reindex() == before
    assert (illnesses(tmp_path), illnesses(tmp_path, "previous")) == ({"Flu", "Cold"}, {"Grippe", "Dropsy"})
    kb.reindex()
    build_kb(tmp_path, NEW)
    assert len(list((tmp_path / "kb").glob("generations/*/index*"))) == 2
    assert illnesses(tmp_path, "previous") == {"Flu", "Cold"}


@pytest.mark.servers
def test_reindex_moves_to_a_cluster_mends_a_lost_index_and_moves_back(tmp_path, opensearch_url):
    folder, cluster = KBFolder(tmp_path / "kb"), settings.cluster_settings([opensearch_url])
    kb = build_kb(tmp_path, OLD)
    assert kb.reindex(elasticsearch=opensearch_url)[0].engine == cluster.nodes[0]
    assert drop(cluster, folder.manifest().current.cluster_index.name)
    with pytest.raises(conceptary.EngineError):
        illnesses(tmp_path)
    conceptary.open(tmp_path / "kb").reindex()
    (tmp_path / "terms.csv").write_text("id,name\nt1,Mystery illness\n")
    kb.add_vocabulary(tmp_path / "terms.csv")
    assert (kb.info().engine, illnesses(tmp_path)) == (cluster.nodes[0], {"Grippe", "Dropsy", "t1"})

    kb.pack(tmp_path / "pack.zip", vocabularies=True)
    assert conceptary.unpack(tmp_path / "pack.zip", tmp_path / "copy").info().engine == "embedded"

    indexes = [entry.cluster_index.name for entry in folder.manifest().kept]
    assert [kept.engine for kept in kb.reindex(embedded=True)] == ["embedded"] * 2
    assert illnesses(tmp_path, "previous") == {"Grippe", "Dropsy"}
    build_kb(tmp_path, NEW)
    assert not any(drop(cluster, name) for name in indexes)
