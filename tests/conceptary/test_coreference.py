import json
import shutil

import pytest
from typer.testing import CliRunner

import conceptary
from conceptary import EntityDocument, InputError
from conceptary.cli import make_app
from kb.workers import map_on_all_cores
from linker.coreference import published

REPORTS = [
    {
        "id": "a",
        "text": "Dr. Maria Okafor of the University of Lagos gave BNT162b2 to patients with the flu.",
    },
    {"id": "b", "text": "Influenza patients who got BNT162b2 recovered, said Maria Okafor."},
    {"id": "c", "text": "Patients at the University of Lagos praised Peter Okafor and mRNA-1273."},
]
SMITHS = [
    "John Smith, a virologist at the hospital, studies influenza vaccines and viral infection.",
    "The influenza vaccine trial was led by virologist John Smith, who treats viral infection.",
    "John Smith scored twice as the football club won the league match on Saturday.",
    "The striker John Smith missed the football match, and his club lost the league lead.",
]


def documents_by_name(clusters):
    return {c.name.lower(): "".join(sorted({m.document for m in c.mentions})) for c in clusters}


def run(*arguments, status=0):
    result = CliRunner().invoke(make_app(), [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr


@pytest.mark.parametrize("fast", [False, True])
def test_concepts_and_unknown_names_cluster_and_relatives_stay_apart(starter, fast):
    clusters = starter.coref(REPORTS, fast=fast)
    assert documents_by_name(clusters) == {
        "maria okafor": "ab",
        "bnt162b2": "ab",
        "flu": "ab",
        "university of lagos": "ac",
        "peter okafor": "c",
        "mrna-1273": "c",
    }
    assert [cluster.concept.id for cluster in clusters if cluster.concept] == ["Influenza"]
    assert starter.coref(REPORTS[::-1], fast=fast) == clusters


def test_fast_needs_no_search_index(starter, tmp_path):
    shutil.copytree(starter._live.folder.path, tmp_path / "kb", ignore=shutil.ignore_patterns("index"))
    bare = conceptary.open(tmp_path / "kb")
    assert bare.coref(REPORTS, fast=True) == starter.coref(REPORTS, fast=True)
    with pytest.raises(conceptary.EngineError):
        bare.coref(REPORTS, fast=True, method="published")


@pytest.mark.parametrize("fast", [False, True])
def test_a_code_in_brackets_does_not_name_what_it_follows(starter, fast):
    clusters = starter.coref(["We sequenced the virus (NICD-SPU) twice."], fast=fast)
    assert {one.name: [m.text for m in one.mentions] for one in clusters} == {
        "virus": ["virus"],
        "NICD-SPU": ["NICD-SPU"],
    }


@pytest.mark.parametrize(
    "given",
    [
        lambda _, text: text,
        lambda _, text: {"text": text, "spans": [[text.index("John"), text.index("Smith") + 5]]},
        lambda id_, text: EntityDocument(
            id_, ["John Smith"], type="PER", context=text.replace("John Smith", "")
        ),
    ],
    ids=["text", "spans", "entity documents"],
)
def test_namesakes_stay_apart(starter, given):
    clusters = starter.coref(given(place, text) for place, text in enumerate(SMITHS, 1))
    smiths = [[m.document for m in cluster.mentions] for cluster in clusters if cluster.name == "John Smith"]
    assert sorted(smiths) == [["1", "2"], ["3", "4"]]


def test_two_senses_of_a_name_stay_apart(starter):
    texts = [
        "The virus enters the cell through its membrane and copies its RNA.",
        "Each cell has a nucleus, DNA and proteins.",
        "The prisoner was locked in a cell in the jail for his crime.",
        "Guards searched the inmate's cell at the prison.",
    ]
    clusters = starter.coref({"text": t, "spans": [[t.index("cell"), t.index("cell") + 4]]} for t in texts)
    found = {cluster.concept.id: [mention.document for mention in cluster.mentions] for cluster in clusters}
    assert found == {"Cell (biology)": ["1", "2"], "Prison cell": ["3", "4"]}


def test_odd_mentions_come_back(starter):
    given = [{"text": "- 🙂 the", "spans": [[0, 1], [2, 3], [4, 7]]}, {"document": "x", "names": ["\0", "?"]}]
    assert sorted(m.text for cluster in starter.coref(given) for m in cluster.mentions) == [
        "\0",
        "-",
        "the",
        "🙂",
    ]


def test_without_context_a_name_decides_and_a_pronoun_never_does(starter):
    names = ["Zed Quux", "Zed Quux", "blexomab", "Blexomab", "type 1 qorbia", "type 2 qorbia"]
    given = [{"document": place, "names": [name]} for place, name in enumerate(names)]
    given += [{"document": place, "pronouns": ["he"], "context": "said so"} for place in (6, 7)]
    found = sorted(
        "".join(mention.document for mention in cluster.mentions) for cluster in starter.coref(given)
    )
    assert found == ["01", "23", "4", "5", "6", "7"]


def test_options(starter):
    assert documents_by_name(starter.coref(REPORTS, types="disease")) == {"flu": "ab"}
    assert {cluster.documents for cluster in starter.coref(REPORTS, min_documents=2)} == {2}
    assert len(starter.coref(REPORTS, threshold=0.99999)) > len(starter.coref(REPORTS))
    assert documents_by_name(starter.coref(REPORTS, method="published"))["flu"] == "ab"
    assert starter.coref([]) == starter.coref(["", "and so on"]) == []
    assert starter.coref(REPORTS + REPORTS[:1]) == starter.coref(REPORTS)


def test_other_processes_give_the_same_clusters_also_after_a_change_of_directory(starter, monkeypatch):
    alone = starter.coref(REPORTS, method="published")
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    assert list(map_on_all_cores(abs, [-1, -2])) == [1, 2]  # starts them here
    path = starter._live.folder.path
    monkeypatch.chdir(path.parent)
    monkeypatch.setattr(published, "_FEWEST_FOR_ALL_CORES", 1)
    monkeypatch.setattr(published, "_QUERIES_A_BATCH", 3)
    assert conceptary.open(path.name).coref(REPORTS, method="published") == alone


def test_a_knowledge_base_of_a_vocabulary_alone(tmp_path):
    (tmp_path / "terms.csv").write_text("id,name,synonyms\nt1,Influenza,flu|grippe\nt2,Fever,\n")
    kb = conceptary.build(tmp_path / "kb", vocabularies=[tmp_path / "terms.csv"])
    shared = kb.coref(["She had grippe and a fever.", "Influenza is rising."], min_documents=2)
    assert [cluster.concept.id for cluster in shared] == ["t1"]


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([{"id": 1, "text": "a"}, {"id": 1, "text": "b"}], {}, "have the id '1'"),
        ([{"text": "ab", "entities": [{"mentions": [[0, 9]]}]}], {}, "At index 0: The span"),
        ([{"text": "ab", "entities": [{"mentions": []}]}], {}, "no mentions"),
        ([{"text": "ab", "entities": [[0, 1, "PER"]]}], {}, "Write each as"),
        ([{"document": "a", "names": [" "]}], {}, "needs a name"),
        ([{"names": ["a"]}], {}, "document"),
        ([{"document": "a", "names": ["a" * 1001]}], {}, "1,000 characters"),
        ([3], {}, "not int"),
        (["a"], {"method": "svm"}, "default or published"),
        (["a"], {"threshold": 1.5}, "between 0 and 1"),
        (["a"], {"types": "diseaze"}, "Unknown type"),
    ],
)
def test_bad_input_is_named(starter, given, options, message):
    with pytest.raises(InputError, match=message):
        starter.coref(given, **options)


def test_the_command_reads_documents_chains_and_entity_documents_together(starter_kb, tmp_path):
    lines = [
        {"id": "a", "text": "Flu is here."},
        {"id": "b", "text": "It is influenza.", "entities": [{"id": "e1", "mentions": [[6, 15]]}]},
        {"document": "c", "id": "e2", "names": ["flu"], "context": "fever in winter"},
        {"id": "bad", "text": "x", "entities": [{"mentions": [[0, 5]]}]},
    ]
    (tmp_path / "mixed.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    (tmp_path / "entities.csv").write_text("Document;Names;Type\nd;flu|influenza;\n")
    (tmp_path / "papers.csv").write_text("id,abstract\ne,We had the flu.\n")
    [cluster], said = run("coref", starter_kb, tmp_path, status=3)
    assert cluster["concept"]["id"] == "Influenza"
    assert cluster["mentions"] == [
        {"document": "a", "start": 0, "end": 3, "text": "Flu"},
        {"document": "b", "start": 6, "end": 15, "text": "influenza", "entity": "e1"},
        {"document": "c", "start": None, "end": None, "text": "flu", "entity": "e2"},
        {"document": "d", "start": None, "end": None, "text": "influenza"},
        {"document": "e", "start": 11, "end": 14, "text": "flu"},
    ]
    assert "mixed.jsonl, line 4" in said


def test_the_commands_take_annotated_files(starter_kb, tmp_path):
    path = tmp_path / "gold.pubtator"
    path.write_text("\n".join(f"{n}|t|Flu, fever.\n{n}|a|No.\n{n}\t0\t3\tFlu\tDisease\tD1\n" for n in (1, 2)))
    assert [cluster["name"] for cluster in run("coref", starter_kb, path, "--annotated")[0]] == ["Flu"]
    assert {cluster["name"] for cluster in run("coref", starter_kb, path)[0]} == {"Flu", "fever"}
    [report], _ = run("eval", "coref", starter_kb, path)
    assert report["systems"][-1]["pairs"]["f1"] == 1
