import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conceptary
from conceptary import Document, InputError, LimitError, NotFoundError, Section
from linker.corpus import highlights
from linker.corpus.terms import WEIGHTED_CONCEPTS, Entry, KeyedMention, Kind, counted_terms, kinds_of


@pytest.fixture(scope="module")
def shared(build, nodes, documents, tmp_path_factory):
    kb = build(tmp_path_factory.mktemp("searching"), elasticsearch=nodes)
    kb.corpus().add(documents)
    return kb


@pytest.fixture(scope="module")
def corpus(shared):
    return shared.corpus()


def direct(result):
    return [hit.id for hit in result.hits if not hit.related]


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.highlights]


def test_a_concept_is_found_under_another_name_and_words_alone_miss_it(corpus):
    result = corpus.search("heart attack")
    assert direct(result) == ["lay", "mi"]
    assert [concept.id for concept in result.concepts] == ["Myocardial infarction"]
    assert [marked(hit) for hit in result.hits[:2]] == [["heart attack"], ["myocardial infarction"]]
    assert [hit.id for hit in corpus.search("heart attack", method="words").hits] == ["lay"]
    assert direct(corpus.search("heart attack", method="concepts")) == ["lay", "mi"]


def test_feedback_adds_related_documents_and_marks_them(corpus):
    result = corpus.search("schools", method="feedback")
    assert [(hit.id, hit.related) for hit in result.hits] == [("flu", False), ("both", True), ("lay", True)]
    assert result.total == 3
    assert [hit.id for hit in corpus.search("bridges").hits] == ["rust"]


def test_filters_take_any_name_of_a_concept_and_include_subtypes(corpus):
    assert set(direct(corpus.search(concepts="heart attack"))) == {"mi", "lay"}
    assert direct(corpus.search(concepts="Influenza")) == ["flu", "both"]
    assert direct(corpus.search(concepts=["Influenza", "Aspirin"])) == ["both"]
    assert set(direct(corpus.search(types="disease"))) == {"mi", "lay", "flu", "both"}
    assert direct(corpus.search("winter", types="viral disease")) == ["flu"]
    assert corpus.search(concepts="Cough").total == 0


def test_facets_count_the_documents_that_the_filter_then_gives(corpus):
    facets = corpus.search("aspirin", facets=True).facets
    assert [(one.id, one.count) for one in facets] == [
        ("Aspirin", 2),
        ("Influenza", 1),
        ("Myocardial infarction", 1),
    ]
    assert all(len(direct(corpus.search("aspirin", concepts=one.id))) == one.count for one in facets)


def test_a_quoted_phrase_must_stand_in_the_hit(corpus):
    assert [hit.id for hit in corpus.search("“heart attack”").hits] == ["lay"]
    assert corpus.search('"attack heart"').total == 0


def test_pages_join_up(corpus):
    whole = corpus.search("winter aspirin")
    assert [
        corpus.search("winter aspirin", limit=1, offset=n).hits[0] for n in range(whole.total)
    ] == whole.hits
    assert corpus.search().total == 5


@pytest.mark.parametrize("text", ["zzzz", "the", "?!", "\x00", '""'])
def test_a_query_without_known_words_finds_nothing(corpus, text):
    assert corpus.search(text).total == 0


def test_a_whole_document_can_be_the_query(shared):
    words = " ".join(f"word{number}" for number in range(3_000))
    shared.corpus("long").add([{"id": "same", "text": words}, {"id": "other", "text": "Zebras"}])
    assert direct(shared.corpus("long").search(words)) == ["same"]


def test_references_are_not_searched_and_titles_are_shown(shared):
    sections = [Section(0, 5, "title"), Section(14, 22, "references", linked=False)]
    shared.corpus("papers").add(
        Document("Rusty bridges Smithson", "p", sections=sections, metadata={"year": 1999})
    )
    assert shared.corpus("papers").search("Smithson").total == 0
    [hit] = shared.corpus("papers").search("bridge").hits
    assert (hit.title, hit.metadata) == ("Rusty", {"year": 1999})


def test_bad_queries_say_what_to_do(shared, corpus):
    for error, message, call in [
        (NotFoundError, "no corpus 'defalt'.*default", lambda: shared.corpus("defalt").search("a")),
        (InputError, "cannot name a corpus", lambda: shared.corpus("../x").add("a")),
        (InputError, "Unknown method", lambda: corpus.search("a", method="bm25")),
        (InputError, "Unknown type", lambda: corpus.search("a", types="planet")),
        (NotFoundError, "no concept", lambda: corpus.search("a", concepts="Saturn")),
        (LimitError, "characters at most", lambda: corpus.search("a " * 60_000)),
        (InputError, "no text", lambda: corpus.search("\udc80")),
        (NotFoundError, "no document", lambda: corpus.document("x")),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_scores_are_the_same_on_every_engine(corpus, build, documents, tmp_path):
    build(tmp_path).corpus().add(documents)
    embedded = conceptary.open(tmp_path / "kb").corpus()
    for text in ("heart attack in winter", "aspirin"):
        assert corpus.search(text, facets=True) == embedded.search(text, facets=True)


def test_fifty_concepts_are_weighted_and_all_can_be_filtered_by():
    mentions = [KeyedMention(0, 1, f"key{number}") for number in [*range(60), 59]]
    counts, _ = counted_terms(Entry("d", "x", mentions), "en")
    weighted = counts[kinds_of(counts["term"]) == Kind.CONCEPT]
    assert (len(weighted), weighted["uses"].max()) == (WEIGHTED_CONCEPTS, 2)
    assert (kinds_of(counts["term"]) == Kind.MENTIONED).sum() == 60


@settings(max_examples=60)
@given(st.text(max_size=400), st.integers(0, 80), st.text(max_size=400))
def test_a_highlight_is_the_word_wherever_it_stands(before, padding, after):
    entry = Entry("d", f"{before}{' lorem' * padding} Zebras {after}")
    snippet, spans = highlights.snippet_of(entry.text, highlights.matches_in(entry, {"zebra"}, (), "en"))
    assert [snippet[start:end] for start, end in spans] == ["Zebras"]
    assert len(snippet) <= 304
