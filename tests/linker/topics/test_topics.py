import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import conceptary
from conceptary import Document, InputError, Section
from conceptary.cli import make_app
from kb.maintenance import is_maintenance
from kb.spreading import shared_among, spread
from kb.vectors import EntityQuery
from linker.topics import finding
from tests.servers.opensearch import CLIENTS
from tests.wikis import build_kb

BIRDS = {
    "Robin": "worms",
    "Sparrow": "seeds",
    "Eagle": "rabbits",
    "Owl": "mice",
    "Heron": "frogs",
    "Swift": "flies",
}
FISH = {
    "Salmon": "rivers",
    "Trout": "brooks",
    "Cod": "oceans",
    "Carp": "ponds",
    "Pike": "lakes",
    "Eel": "mud",
}
STRINGS = ("Violin", "Viola", "Cello")
PAGES = {
    **{
        name: f"The '''{name}''' has [[feather]]s, wings and a beak, and eats {food}. See [[Earth]]. "
        "[[Category:Birds]] [[Category:Animal stubs]]"
        for name, food in BIRDS.items()
    },
    **{
        name: f"The '''{name}''' has [[gill]]s, fins and scales, and swims in {water}. See [[Earth]]. "
        "[[Category:Fish]] [[Category:Animal stubs]]"
        for name, water in FISH.items()
    },
    **{
        name: f"The '''{name}''' is played by bow in a [[quartet]] with [[violin]], [[viola]], [[cello]]. "
        "See [[Earth]]."
        for name in STRINGS
    },
    "Redbreast": "#REDIRECT [[Robin]]",
    "Category:Birds": "[[Category:Vertebrates]] [[Category:Commons category link is on Wikidata]]",
    "Category:Fish": "[[Category:Vertebrates]]",
    "Category:Vertebrates": "[[Category:Animals]]",
}
FACTS = 't:bird rdfs:label "bird"@en . :Swift a t:bird .'
BIRD, A_FISH = "It has wings and a beak, and eats worms.", "It swims in ponds with its fins."
METHODS = ("default", "vectors", "category-graph", "link-graph")


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    return build_kb(tmp_path_factory.mktemp("topics"), PAGES, FACTS)


@pytest.fixture(scope="module", params=["embedded", *CLIENTS])
def kb(request, embedded, tmp_path_factory):
    if request.param == "embedded":
        return embedded
    nodes = [request.getfixturevalue(f"{request.param}_url")]
    return build_kb(tmp_path_factory.mktemp("topics"), PAGES, FACTS, elasticsearch=nodes)


def ids(topics):
    return [topic.id for topic in topics]


@pytest.mark.parametrize("method", METHODS)
def test_scores_are_ranked_bounded_free_of_maintenance_and_the_same_on_every_engine(kb, embedded, method):
    found = kb.topics(BIRD, method=method, limit=50)
    for topics in (found.concepts, found.categories):
        scores = [topic.score for topic in topics]
        assert scores == sorted(scores, reverse=True)
        assert 0 < scores[-1] <= scores[0] <= 1
    assert set(ids(found.categories)) <= {"Birds", "Fish", "Vertebrates"}
    assert found == embedded.topics(BIRD, method=method, limit=50)


def test_vectors_have_a_length_and_a_minimum_score(kb):
    found = kb.topics(BIRD, method="vectors", limit=2)
    assert (found.concepts[0].id, len(found.concepts), ids(found.categories)[0]) == ("Robin", 2, "Birds")
    least = found.concepts[0].score - 0.01
    assert ids(kb.topics(BIRD, method="vectors", min_score=least).concepts) == ["Robin"]


def test_an_entity_is_matched_by_names_then_by_context_and_type(kb):
    generation = kb._live.generation()
    either = {"swift": 1.0, "pike": 1.0}
    queries = [
        EntityQuery({"the redbreast": 1.0}),
        EntityQuery({"owl": 1.0, "heron": 3.0}),
        EntityQuery(either, words="fins in lakes"),
        EntityQuery(either, generation.store.types.resolve(["bird"])),
    ]
    found = [*generation.vectorizer.vectors(queries, articles=1)]
    assert [generation.concept(one.articles[0][0]).id for one in found] == ["Robin", "Heron", "Pike", "Swift"]
    assert found[2].categories == [("Fish", 1.0)]


@pytest.mark.parametrize("method", ["default", "link-graph"])
def test_other_processes_give_the_same_topics_in_order(embedded, monkeypatch, method):
    documents = [Document(text, str(place)) for place, text in enumerate([BIRD, A_FISH, ""] * 12)]
    alone = [*embedded.topics(documents, method=method)]
    monkeypatch.setattr(finding, "_FEWEST_FOR_ALL_CORES", 20)
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    monkeypatch.setattr(finding, "_score", None)
    assert [*embedded.topics(documents, method=method)] == alone


def test_topics_load_no_scipy(embedded):
    script = "import sys, conceptary; conceptary.open(sys.argv[1]).topics(sys.argv[2]); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script, embedded._live.folder.path, BIRD], text=True
    ).split()
    assert "linker.topics.categorising" in loaded
    assert "scipy" not in loaded


def test_each_pulse_climbs_a_level(kb):
    tops = [ids(kb.topics(BIRD, method="category-graph", pulses=n).categories)[0] for n in (1, None, 3)]
    assert tops == ["Birds", "Vertebrates", "Animals"]


def test_links_reach_what_the_text_never_names_and_the_hub_does_not_win(kb):
    for method in ("link-graph", "default"):
        found = ids(kb.topics(BIRD, method=method, limit=30).concepts)
        assert found.index("Feather") < found.index("Earth")


def test_together_prefers_what_is_common(kb):
    assert [ids(one.categories)[0] for one in kb.topics([BIRD, A_FISH])] == ["Birds", "Fish"]
    for method in ("default", "category-graph"):
        common = kb.topics([BIRD, A_FISH], together=True, method=method)
        assert (common.documents, ids(common.categories)[0]) == (2, "Vertebrates")


def test_only_a_group_without_a_category_is_suggested(kb):
    [group] = kb.topics(
        "A bow is played, and feathers, wings and beaks are seen.", suggest=True
    ).new_categories
    assert sorted(group.members) == sorted(STRINGS)


def test_references_do_not_count(kb):
    sections = [Section(len(BIRD), len(BIRD) + 3 * len(A_FISH), "references", linked=False)]
    assert kb.topics(Document(BIRD + A_FISH * 3, sections=sections), method="vectors") == kb.topics(
        BIRD, method="vectors"
    )


@pytest.mark.parametrize("method", METHODS)
def test_a_text_without_known_words_has_no_topics(kb, method):
    found = [*kb.topics(["", "zzz qqq", "the"], method=method, suggest=True)]
    assert [(one.concepts, one.categories, one.new_categories) for one in found] == [([], [], [])] * 3


@pytest.mark.parametrize(
    "options",
    [{"limit": 0}, {"min_score": 2}, {"pulses": 0}, {"method": "lda"}, {"method": "vectors", "pulses": 2}],
)
def test_bad_options_are_refused(embedded, options):
    with pytest.raises(InputError, match=list(options)[-1]):
        embedded.topics(BIRD, **options)


def test_a_knowledge_base_of_a_vocabulary_alone_has_concepts_for_topics(tmp_path):
    (tmp_path / "terms.csv").write_text("id,name\nT1,Bird flu\nT2,Gout\n")
    kb = conceptary.build(tmp_path / "kb", vocabularies=[tmp_path / "terms.csv"])
    for method in METHODS:
        assert ids(kb.topics("Gout hurts.", method=method, suggest=True).concepts) == ["T2"]


def test_the_commands(embedded):
    def run(*arguments):
        result = CliRunner().invoke(make_app(), [*arguments], catch_exceptions=False)
        return [json.loads(line) for line in result.stdout.splitlines()]

    path = str(embedded._live.folder.path)
    texts = ["--text", BIRD, "--text", A_FISH]
    assert [one["categories"][0]["id"] for one in run("topics", path, *texts)] == ["Birds", "Fish"]
    assert [one["documents"] for one in run("topics", path, *texts, "--together")] == [2]

    [report] = run("eval", "topics", path, "--articles", "3")
    means = {(one["task"], one["method"]): one["by_threshold"][0] for one in report["runs"]}
    assert (len(report["articles"]), report["categories"]) == (3, 2)
    for method in ("default", "vectors", "tf-idf classifier"):
        assert means["categories", method]["average_precision"] == 1
    assert means["categories", "category-graph"]["average_precision"] == 0
    assert means["general categories", "category-graph, 2 pulses"]["recall"] == pytest.approx(
        1 / 3, abs=0.001
    )
    assert means["links", "link-graph"]["recall"] > means["links", "vectors"]["recall"] == 0
    with pytest.raises(InputError, match="between 1 and 6"):
        embedded.eval_topics()


def test_activation_is_divided_decays_and_survives_cycles():
    graph = {"a": ["b", "c"], "b": ["a"], "c": []}
    assert spread({"a": 1.0}, lambda node: shared_among(graph[node]), 2) == {"a": 1.25, "b": 0.5, "c": 0.5}


def test_maintenance_categories_are_told_from_topics():
    assert all(map(is_maintenance, ["Disease stubs", "Articles containing video clips", "CS1 errors: dates"]))
    assert not any(map(is_maintenance, ["Viral diseases", "Stubs (bird)", "Articles of clothing", "Wikis"]))
