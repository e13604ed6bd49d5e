import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptary.building import build_starter
from kb.workers import map_on_all_cores
from linker.learning.counting import without
from linker.learning.examples import Course
from linker.learning.texts import LinkedText, as_links, wiki_texts
from linker.pipeline import LiveLinker
from linker.ranking.compiled import Compiled
from linker.sentences import SENTENCES_A_CONCEPT, labelled_sentences, linking_sentences, sentence_ranges
from tests.wikis import build_kb


def linker_of(kb):
    return LiveLinker(kb._live).current()


def test_leaving_all_pages_out_leaves_no_counts(starter):
    linker = linker_of(starter)
    rest = without(
        linker.evidence, Compiled(linker.generation.path).folder, wiki_texts(linker.generation.store)
    )
    assert linker.evidence.counts.sense_links.any()
    assert not any(counts.any() for counts in vars(rest.counts).values())


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    pages = {
        "Asthma": "Asthma narrows the [[lung]]. The lung wheezes, unlike the liver. See [[lung cancer]].",
        "Lung": "It lies above the [[liver]].",
        "Liver": "It has no [[asthma]] and no [[lung cancer]], nor [[Liver|oddity]], but a [[lung]].",
    }
    linker = linker_of(build_kb(tmp_path_factory.mktemp("taught"), pages))
    course = Course(linker.evidence, Compiled(linker.generation.path).folder)

    def labels(title):
        [examples] = course.examples(wiki_texts(linker.generation.store, [title]), out_of=3)
        order = np.lexsort((examples.spans.ends, examples.spans.starts))
        spans, labels = examples.spans.take(order), examples.labels.take(order)
        return list(
            zip(spans.texts(examples.marked.tokens), labels.is_mention, labels.mention_weights, strict=True)
        )

    return labels


def test_links_and_own_names_are_spread_and_an_unlinked_name_weighs_little(taught):
    labels = taught("Asthma")
    assert [(text, is_mention) for text, is_mention, _ in labels] == [
        ("Asthma", True),
        ("lung", True),
        ("lung", True),
        ("liver", False),
        ("lung", False),
        ("lung cancer", True),
    ]
    assert labels[3][2] < 0.2


def test_a_page_does_not_learn_from_the_anchors_that_only_it_has(taught):
    assert "oddity" not in [text for text, _, _ in taught("Liver")]


def test_senses_count_every_link_while_sentences_are_capped(tmp_path):
    pages = {f"Page {n}": f"Case {n} had a [[Common cold|cold]]." for n in range(SENTENCES_A_CONCEPT + 10)}
    linker = linker_of(build_kb(tmp_path, {**pages, "Winter": "It is [[Low temperature|cold]]."}))
    senses = [(concept and concept.id, links) for concept, links in linker.senses("colds")]
    assert senses == [("Common cold", SENTENCES_A_CONCEPT + 10), (None, 1)]
    assert len(list(labelled_sentences(linker.generation.store))) == SENTENCES_A_CONCEPT


def test_sentences_end_at_stops_but_not_at_abbreviations():
    text = 'E. coli grows, e.g. Here. Smith et al. Said "so." Then\n\nheading'
    assert [text[start:end] for start, end in sentence_ranges(text)] == [
        "E. coli grows, e.g. Here.",
        'Smith et al. Said "so."',
        "Then",
        "heading",
    ]


@given(st.text("aB. \n", min_size=2, max_size=40), st.data())
def test_a_link_keeps_its_text_in_its_sentence(inner, data):
    text = f"x{inner}x"
    start, end = sorted(
        data.draw(
            st.sets(st.sampled_from([n for n, c in enumerate(text) if c.isalpha()]), min_size=2, max_size=2)
        )
    )
    [sentence] = linking_sentences([LinkedText("Page", text, as_links([(start, end + 1, 7)]))])
    [(first, last, _)] = sentence.links
    assert sentence.text[first:last] == text[start : end + 1]


def test_workers_compile_the_same_files_in_any_batches_and_directory(starter_kb, tmp_path, monkeypatch):
    assert list(map_on_all_cores(abs, [-1, -2])) == [1, 2]  # starts them here
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("linker.learning.counting._BATCH_CHARACTERS", 20_000)
    monkeypatch.setattr("linker.preparation._CONCEPTS_WORTH_A_PROCESS", 0)
    monkeypatch.setattr("linker.learning.word_vectors._CHARACTERS_WORTH_A_PROCESS", 0)
    build_starter("kb")
    [alone], [together] = (kb.glob("generations/*/linker/stamp.txt") for kb in (starter_kb, tmp_path / "kb"))
    assert together.read_text() == alone.read_text()
