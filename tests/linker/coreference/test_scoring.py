import json
import tarfile

import pytest

import conceptary
from kb.progress import Progress
from linker.evaluation.scores import Scores

PUBTATOR = """1|t|Flu and cold.
1|a|Then flu.
1	0	3	Flu	Disease	D1
1	8	12	cold	Disease	D2
1	19	22	flu	Disease	D1

2|t|Influenza and cold.
2|a|A rash.
2	0	9	Influenza	Disease	D1
2	14	18	cold	Disease	D3
2	22	26	rash	Disease	-1

3|t|Flu.
3|a|No more.
3	0	3	Flu	Disease	D1
"""


def test_the_measures_match_a_count_by_hand(starter, tmp_path):
    (tmp_path / "gold.pubtator").write_text(PUBTATOR)
    report = starter.eval_coref(tmp_path / "gold.pubtator")
    assert (report.documents, report.items, report.coreferent_pairs) == (3, 6, 5)
    systems = {row.system: row for row in report.systems}
    # It pairs flu with flu twice across documents, and the two colds.
    assert systems["same string"].pairs == Scores.of(right=2, predicted=3, gold=5)
    precision, recall = (4 + 1 / 2 + 1 / 2) / 6, (3 * 3 / 4 + 1 / 4 + 2) / 6
    assert systems["same string"].b_cubed.precision == pytest.approx(precision, abs=1e-4)
    assert systems["same string"].b_cubed.recall == pytest.approx(recall, abs=1e-4)
    assert systems["default"].pairs.recall == 1
    assert len(report.features) == 12


def test_pairs_that_blocking_loses_are_misses(starter, tmp_path):
    lines = [
        f"{n}|t|{name}\n{n}|a|.\n{n}\t0\t5\t{name}\tDisease\tD1\n"
        for n, name in enumerate(["qqqqq", "zzzzz"])
    ]
    (tmp_path / "gold.pubtator").write_text("\n".join(lines))
    report = starter.eval_coref(tmp_path / "gold.pubtator")
    assert (report.coreferent_pairs, report.blocking_recall) == (1, 0)
    assert {row.pairs.recall for row in report.systems} == {0}


def test_ecb_is_read_from_its_archive_with_each_documents_chains(starter, tmp_path):
    texts = {"a": "Ann Quux said she won", "b": "Ann Quux won"}
    table = "\n".join(f"{d}\t0\t{n}\t{w}\t-" for d, text in texts.items() for n, w in enumerate(text.split()))
    mentions = [
        {"coref_chain": "c", "doc_id": id_, "mention_type": "HUM", "sent_id": 0, "tokens_number": tokens}
        for id_, tokens in [("a", [0, 1]), ("a", [3]), ("b", [0, 1])]
    ]
    with tarfile.open(tmp_path / "ecb.tar.gz", "w:gz") as archive:
        for name, text in [("corpus.txt", table), ("Entity_gold_mentions.json", json.dumps(mentions))]:
            (tmp_path / name).write_text(text)
            archive.add(tmp_path / name, f"ECB_Dev_{name}")
    report = starter.eval_coref(tmp_path / "ecb.tar.gz", split="dev")
    assert (report.entities, report.coreferent_pairs, report.systems[-1].pairs.f1) == (2, 1, 1)
    with pytest.raises(conceptary.InputError, match="ECB_Test_corpus"):
        starter.eval_coref(tmp_path / "ecb.tar.gz")


def test_held_out_pages_leave_no_trace_in_the_knowledge_base(starter):
    from conceptary.holding_out import linker_without

    whole = starter._live.generation()
    with linker_without(whole, {"Influenza"}, Progress()) as rest:
        before, after = whole.show("Influenza"), rest.generation.show("Influenza")
    assert before.text
    assert before.links_out
    assert (after.text, after.links_out, after.categories) == ("", [], [])


def test_the_default_beats_same_strings_on_the_starters_links(starter):
    systems = {row.system: row for row in starter.eval_coref(split="dev").systems}
    assert systems["default"].pairs.f1 > systems["same string"].pairs.f1 > 0.5
