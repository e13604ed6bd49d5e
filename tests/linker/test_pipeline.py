import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import conceptary
from conceptary import Document, InputError, Section, StorageError
from linker.resolving import pieces
from tests.wikis import build_kb

TEXTS = [
    "The spike protein of the coronavirus binds a receptor on the host cell.",
    "A prisoner is locked in a cell by a guard, as punishment for a crime.",
    "Multiple sclerosis (MS) is no infection. MS damages nerves.",
    "",
    "Nurses wear a mask against COVID-19 and influenza.",
]


def links(kb, text, **options):
    return {m.text: m.concept and m.concept.id for m in kb.link(text, **options).mentions}


def test_a_plain_name_goes_by_majority(starter):
    [mention] = starter.link("Then influenza.").mentions
    assert (mention.start, mention.end, mention.concept.id, mention.method) == (
        5,
        14,
        "Influenza",
        "majority",
    )
    assert mention.score > 0.8


def test_context_chooses_the_sense(starter):
    assert links(starter, TEXTS[0])["cell"] == "Cell (biology)"
    assert links(starter, TEXTS[1])["cell"] == "Prison cell"


def test_a_type_filters_before_ranking(starter):
    text = "Unemployment rose and the economy fell into a depression."
    assert links(starter, text)["depression"] == "Economic depression"
    assert links(starter, text, types="disease") == {"depression": "Major depressive disorder"}


def test_an_unknown_type_suggests_near_ones(starter):
    with pytest.raises(InputError, match="Did you mean 'disease'"):
        starter.link("Influenza", types="diseas")


def test_given_spans_are_linked_and_no_others(starter):
    text = "Influenza, zzyzx and influensa virus, then COVID-19 "
    document = Document(text, spans=[(11, 16), (0, 9), (9, 10), (43, 51), (51, 52)])
    mentions = starter.link(document).mentions
    assert [(m.text, m.concept and m.concept.id) for m in mentions] == [
        ("Influenza", "Influenza"),
        (",", None),
        ("zzyzx", None),
        ("COVID-19", "COVID-19"),
        (" ", None),
    ]


def test_an_unlisted_span_is_found_through_the_index_unless_fast(starter):
    document = Document("sclerosis, multiple form", spans=[(0, 24)])
    misspelt = Document("Multipel sclerosis", spans=[(0, 18)])
    assert list(links(starter, misspelt).values()) == ["Multiple sclerosis"]
    assert links(starter, Document("influensa", spans=[(0, 9)])) == {"influensa": "Influenza"}
    assert list(links(starter, misspelt, fast=True).values()) == [None]
    assert list(links(starter, document, types="virus").values()) == [None]


@pytest.mark.parametrize("near", ["adrenal hypoplasia", "acid lipase", "glycogenosis type 2"])
def test_a_name_that_lacks_a_word_of_the_concepts_is_not_taken_for_it(tmp_path, near):
    kb = build_kb(
        tmp_path, dict.fromkeys(["Adrenal hyperplasia", "Acid lipase disease", "Glycogenosis type 1"], "")
    )
    assert links(kb, Document(near, spans=[(0, len(near))]), min_score=0) == {near: None}


@pytest.mark.parametrize("spans", [[(3, 3)], [(0, 99)], [(-1, 2)], [(0, 3), (2, 5)]])
def test_bad_spans_are_refused(spans):
    with pytest.raises(InputError, match="span"):
        Document("Influenza", spans=spans)


def test_an_abbreviation_takes_the_definition_before_it(starter):
    text = "Multiple sclerosis (MS) hurts. MS again. We used mass spectrometry (MS). MS once more."
    found = [m.concept.id for m in starter.link(text).mentions if m.text == "MS"]
    assert found == ["Multiple sclerosis"] * 2 + ["Mass spectrometry"] * 2


def test_an_abbreviation_of_something_unknown_stays_unlinked(starter):
    text = "The main street (MS) is long. MS is busy."
    assert links(starter, text) == {}
    assert links(starter, text, unlinked=True) == {"main street": None, "MS": None}


def test_raising_the_minimum_score_only_removes_mentions(starter):
    text = " ".join(TEXTS)
    found = [starter.link(text, min_score=least).mentions for least in (0.0, 0.2, 0.95)]
    assert len(found[0]) > len(found[2]) > 0
    assert found[1] == [mention for mention in found[0] if mention.score >= 0.2]
    assert found[2] == [mention for mention in found[0] if mention.score >= 0.95]


def test_on_request_a_mention_has_its_rivals_and_a_reason(starter):
    cell = starter.link(TEXTS[0], explain=True).mentions[-1]
    assert {other.concept.id for other in cell.candidates} == {"Prison cell", "Electrochemical cell"}
    assert cell.score + sum(other.score for other in cell.candidates) <= 1.002
    assert "links with this name" in cell.why


def test_an_unlinked_section_is_passed_over(starter):
    document = Document(
        "Influenza\n\nCOVID-19\n\nVirus", sections=[Section(11, 19, "References", linked=False)]
    )
    assert list(links(starter, document)) == ["Influenza", "Virus"]


def test_a_long_document_is_linked_to_its_end_with_its_abbreviations(starter, monkeypatch):
    monkeypatch.setattr(pieces, "_LONGEST_PIECE", 300)
    monkeypatch.setattr(pieces, "_BLOCK_CHARACTERS", 500)
    text = "The common cold (XCC) and the common cold (CC). " + "Nothing is said here. " * 100 + "CC at last"
    last = starter.link(text).mentions[-1]
    assert (last.start, last.concept.id) == (len(text) - 10, "Common cold")
    spans = [(start, start + 7) for start in range(48, len(text) - 22, 22)]
    assert [(m.start, m.end) for m in starter.link(Document(text, spans=spans)).mentions] == spans


def test_fast_output_is_the_same_in_any_batch_thread_or_process(starter, starter_kb):
    alone = [starter.link(text, fast=True).mentions for text in TEXTS]
    assert [linked.mentions for linked in starter.link(TEXTS[::-1], fast=True)] == alone[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: starter.link(text, fast=True).mentions, TEXTS * 4)) == alone * 4
    command = [sys.executable, "-m", "conceptary", "link", starter_kb, "--fast", "--text", TEXTS[0]]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    assert msgspec.json.decode(printed)["mentions"] == msgspec.json.decode(msgspec.json.encode(alone[0]))


WORDS = st.sampled_from(
    ["COVID-19", "cell", "(MS)", "multiple sclerosis", "and", "spike protein", "-\n", "\0", "\n\n"]
)


@given(st.lists(WORDS | st.text(max_size=4), max_size=14), st.sampled_from([" ", ""]))
def test_mentions_are_exact_ordered_and_apart(starter, parts, joint):
    text = joint.join(parts)
    mentions = starter.link(text, unlinked=True, explain=True).mentions
    assert all(m.text == text[m.start : m.end] != "" and 0 <= m.score <= 1 for m in mentions)
    assert all(first.end <= second.start for first, second in pairwise(mentions))


@given(st.text(min_size=1, max_size=20), st.data())
def test_any_given_spans_come_back_as_they_are(starter, text, data):
    edges = sorted(data.draw(st.sets(st.integers(0, len(text)), min_size=2)))
    spans = list(pairwise(edges))
    assert [(m.start, m.end) for m in starter.link(Document(text, spans=spans)).mentions] == spans


def test_corrections_block_and_pin_at_once(starter_kb, tmp_path):
    kb = conceptary.open(shutil.copytree(starter_kb, tmp_path / "kb"))
    text = "Influenza, the Great Sniffles (GS) and GS."
    assert links(kb, text) == {"Influenza": "Influenza"}
    kb.block("influenza")
    kb.pin("great sniffles", "Common cold")
    assert links(kb, text) == {"Great Sniffles": "Common cold", "GS": "Common cold"}
    assert links(kb, text, types="virus") == {}


def test_another_pages_title_never_wins_by_majority(tmp_path):
    pages = {f"Report {n}": "Cases rose in [[Pandemic in Italy|Italy]]." for n in range(20)}
    kb = build_kb(tmp_path, {**pages, "Pandemic in Italy": "It spread.", "Pizza": "It is from [[Italy]]."})
    assert all(mention.method != "majority" for mention in kb.link("Italy", min_score=0).mentions)


def test_an_everyday_word_that_was_once_an_anchor_is_not_linked(tmp_path):
    pages = {f"Report {n}": "Much is said here about [[virus]]es." for n in range(60)}
    kb = build_kb(tmp_path, {**pages, "Virus": "A germ.", "Odd": "See [[Virus|here]]."})
    assert links(kb, "It is said here that a virus spreads.") == {"virus": "Virus"}


def test_a_bare_link_target_hands_its_mentions_to_the_page_that_it_stands_for(tmp_path):
    filler = {f"Sport {n}": "The team won the match in the stadium before a crowd. " * 12 for n in range(60)}
    said = "Pulse and heartbeat falter in {}, says the cardiologist. " + "So it is. " * 40
    pages = {f"Heart {n}": said.format("[[arrhythmia]]") for n in range(6)}
    pages |= {f"Piped {n}": said.format("[[Cardiac arrhythmia|arrhythmia]]") for n in range(2)}
    kb = build_kb(tmp_path, {**filler, **pages, "Cardiac arrhythmia": "Pulse and heartbeat falter."})
    assert not kb.show("Arrhythmia").has_page
    assert links(kb, "An arrhythmia") == {"arrhythmia": "Cardiac arrhythmia"}


def test_a_wiki_without_links_still_links_its_titles(tmp_path):
    assert links(build_kb(tmp_path, {"Zika fever": ""}), "zika fever!") == {"zika fever": "Zika fever"}


@pytest.mark.parametrize(
    ("file", "content", "advice"),
    [
        ("lexicon/hashes.npy", b"\x93NUMPY", "build again"),
        ("stamp.txt", b"normaliser 0; crc32 0", "another release"),
    ],
)
def test_damaged_or_foreign_linker_files_are_named(starter_kb, tmp_path, file, content, advice):
    copy = shutil.copytree(starter_kb, tmp_path / "kb")
    next(copy.glob(f"generations/*/linker/{file}")).write_bytes(content)
    with pytest.raises(StorageError, match=advice):
        conceptary.open(copy).link("Influenza")


@pytest.mark.servers
def test_linking_through_a_cluster_agrees_with_the_embedded_engine(tmp_path, cluster_url):
    pages = {"Multiple sclerosis": "It harms each [[nerve]].", "Nerve": "See [[multiple sclerosis]]."}
    kb = build_kb(tmp_path, pages, elasticsearch=[cluster_url])
    document = Document("Multipel sclerosis of a nerve", spans=[(0, 18), (24, 29)])
    assert list(links(kb, document).values()) == ["Multiple sclerosis", "Nerve"]


def test_damage_inside_an_array_is_noticed(starter_kb, tmp_path):
    array = next(
        shutil.copytree(starter_kb, tmp_path / "kb").glob("generations/*/linker/counts/sense_links.npy")
    )
    content = array.read_bytes()
    array.write_bytes(content[:200].ljust(len(content), b"\0"))
    with pytest.raises(StorageError, match="damaged"):
        conceptary.open(tmp_path / "kb").link("Influenza")
