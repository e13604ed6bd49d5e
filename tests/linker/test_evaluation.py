import json
import shutil

import pytest
from typer.testing import CliRunner

import conceptary
from conceptary.cli import make_app
from linker.evaluation.scores import calibration_error

VOCABULARY = """id\tname\ttype
MESH:D000001\tinfluenza\tdisease
MESH:D000002\tasthma\tdisease
MESH:D000003\tlung cancer\tdisease
MESH:D000004\tgout\tdisease
MESH:D000005\taspirin\tchemical
MESH:D000006\tacne\tdisease
"""
TITLE = "Influenza, the grippe, asthma, early lung cancer, gout, acne, aspirin and ennui."
GOLD = [
    ("Influenza", "Disease", "D000001"),
    ("grippe", "Disease", "D000001"),
    ("asthma", "Disease", "D000004"),
    ("early lung cancer", "Disease", "D000003"),
    ("acne", "Disease", "D000009|D000006"),
    ("aspirin", "Chemical", "D000005"),
    ("ennui", "Disease", "D000009"),
]


def pubtator(path, documents):
    lines = []
    for number, (title, gold) in enumerate(documents, 1):
        lines += [f"{number}|t|{title}", f"{number}|a|"]
        lines += [
            f"{number}\t{title.index(t)}\t{title.index(t) + len(t)}\t{t}\t{kind}\t{id_}"
            for t, kind, id_ in gold
        ]
        lines.append("")
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.fixture
def kb_path(tmp_path):
    (tmp_path / "terms.tsv").write_text(VOCABULARY)
    conceptary.build(tmp_path / "kb", vocabularies=[tmp_path / "terms.tsv"])
    return tmp_path / "kb"


def test_eval_linking_scores_and_sorts_each_kind_of_error(kb_path, tmp_path):
    gold, errors = pubtator(tmp_path / "gold.pubtator", [(TITLE, GOLD)]), tmp_path / "errors.jsonl"
    options = ["--type", "disease", "--identifier", "mesh", "--gold-type", "disease", "--errors", str(errors)]
    report = json.loads(
        CliRunner().invoke(make_app(), ["eval", "linking", str(kb_path), str(gold), *options]).stdout
    )
    assert (report["gold"], report["predicted"]) == (6, 5)
    assert report["mentions"] == {"precision": 0.4, "recall": 0.3333, "f1": 0.3636}
    assert report["spans"]["precision"] == 0.6
    assert [(e["kind"], e["text"]) for e in map(json.loads, errors.read_text().splitlines())] == [
        ("missed", "grippe"),
        ("spurious", "gout"),
        ("wrong span", "early lung cancer"),
        ("wrong concept", "asthma"),
        ("not in the KB", "ennui"),
    ]


def test_eval_linking_by_type_and_on_gold_spans(kb_path, tmp_path):
    gold = pubtator(tmp_path / "gold.pubtator", [(TITLE, GOLD)])
    kb = conceptary.open(kb_path)
    assert kb.eval_linking([gold]).by_type["Chemical"].right == 1
    assert kb.eval_linking([gold], gold_spans=True).spans.precision == 1
    with pytest.raises(conceptary.InputError, match="Did you mean 'Disease'"):
        kb.eval_linking([gold], gold_types="Desease")


def test_labelled_documents_teach_names_outlive_a_rebuild_and_can_be_forgotten(kb_path, tmp_path):
    documents = [
        (f"Case {n} had the grippe but took aspirin.", [("grippe", "Disease", "D000001")]) for n in range(12)
    ]
    kb = conceptary.open(kb_path)

    def linked():
        return [mention.concept.title for mention in kb.link("A grippe needs aspirin.").mentions]

    assert linked() == ["aspirin"]
    assert kb.learn_labelled([pubtator(tmp_path / "train.pubtator", documents)]) == 12
    # Chemicals were not annotated, so the unmarked aspirin says nothing against it.
    assert linked() == ["influenza", "aspirin"]
    conceptary.build(kb_path, vocabularies=[tmp_path / "terms.tsv"])
    assert linked() == ["influenza", "aspirin"]
    assert kb.learn_labelled([], replace=True) == 0
    assert linked() == ["aspirin"]


def test_labels_for_another_knowledge_base_are_refused(kb_path, tmp_path):
    file = pubtator(tmp_path / "train.pubtator", [("ennui", [("ennui", "Disease", "D000009")])])
    with pytest.raises(conceptary.InputError, match="names a concept"):
        conceptary.open(kb_path).learn_labelled([file])


def test_the_papers_experiment_has_every_row(starter, tiny_encoder):
    report = starter.eval_wikification(tiny_encoder, minutes=0.01, dataset="full", min_links=3)
    assert [row.system for row in report.rows] == [
        "majority baseline",
        "ranker",
        "per-token softmax, frozen",
        "per-token softmax, fine-tuned",
        "tagger",
        "hybrid",
    ]
    full, ambiguous = report.sizes["full"], report.sizes["ambiguous"]
    assert full.mentions > ambiguous.mentions > 0
    assert full.sentences["train"] > full.sentences["test"] > 0
    assert all(row.weak.f1 >= row.strong.f1 >= row.exact.f1 for row in report.rows)
    assert report.rows[1].exact.f1 > 0.7
    # Untrained, the published tagger finds nothing: no lexicon stands in for it.
    assert report.rows[2].exact.recall < 0.1


def test_the_experiment_says_when_a_kb_is_too_small(starter_kb, tmp_path):
    with pytest.raises(conceptary.InputError, match="--min-links"):
        conceptary.open(shutil.copytree(starter_kb, tmp_path / "kb")).eval_wikification((), min_links=10_000)


def test_calibration_error():
    assert calibration_error([0.9] * 10, [True] * 9 + [False]) == 0
    assert calibration_error([0.9] * 10 + [0.2] * 10, [True] * 5 + [False] * 15) == 0.3


def test_a_pack_of_a_generation_that_learnt_from_forgotten_documents_leaves_their_names_out(
    kb_path, tmp_path
):
    documents = [(f"Case {n} had the grippe.", [("grippe", "Disease", "D000001")]) for n in range(12)]
    kb = conceptary.open(kb_path)
    kb.learn_labelled([pubtator(tmp_path / "train.pubtator", documents)])
    kb.tag("taught")
    kb.learn_labelled([], replace=True)
    taught = conceptary.open(kb_path, at="taught")
    assert taught.link("grippe").mentions
    taught.pack(tmp_path / "kb.pack", vocabularies=True)
    assert not conceptary.unpack(tmp_path / "kb.pack", tmp_path / "theirs").link("grippe").mentions
