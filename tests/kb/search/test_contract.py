"""What search promises, on every engine."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conceptary
from conceptary import InputError, LimitError
from conceptary.settings import cluster_access
from kb.folder import KBFolder
from kb.live import LiveKB
from kb.search.query import MAX_QUERY_WORDS, MAX_RESULTS
from tests.wikis import build_kb, write_dump

DISEASES = {"Hepatitis", "Hepatitis B", "Cirrhosis", "Influenza", "COVID-19", "Jaundice"}


@pytest.fixture(scope="module")
def kb(sample_path):
    return conceptary.open(sample_path)


@pytest.fixture(scope="module")
def named_like(sample_path):
    generation = LiveKB(KBFolder(sample_path), cluster_access()).generation()

    def ask(names, types=()):
        found = generation.searcher.named_like(names, generation.store.types.resolve(types))
        return [[(generation.concept(m.number).id, m.similarity) for m in matches] for matches in found]

    return ask


def ids(result):
    return [hit.concept.id for hit in result.hits]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("inflammation of the liver", "Hepatitis"),
        ("liver inflammations", "Hepatitis"),
        ("hepatitis", "Hepatitis"),
        ("flu", "Influenza"),
        ("  FLU ", "Influenza"),
        ("hepatic fibrosis", "Cirrhosis"),
        ("AIDS", "AIDS"),
        ("Aids", "Aids"),
        ("covid19", "COVID-19"),
        ("covid19 infection", "COVID-19"),
        ("ifn gamma", "IFN-γ"),
        ("gamma", "IFN-γ"),
        ("sjogren", "Sjögren syndrome"),
        ("Sjo\u0308gren", "Sjögren syndrome"),
        ("jaundice", "Jaundice"),
        ("sallow looks", "Jaundice"),
    ],
)
def test_the_best_hit(kb, text, first):
    assert ids(kb.search(text))[0] == first


@pytest.mark.parametrize(
    ("constraints", "expected"),
    [
        ({"types": "disease"}, DISEASES),
        ({"types": "Diseases"}, DISEASES),
        ({"types": "Q12136"}, DISEASES),
        ({"types": "urn:test:viral"}, {"Hepatitis B", "Influenza", "COVID-19"}),
        ({"types": ["drug", "organ"]}, {"Aspirin", "Liver"}),
        ({"categories": "Category:liver_diseases"}, {"Hepatitis", "Cirrhosis"}),
        ({"categories": ["Organs", "Viral hepatitis"]}, {"Liver", "Hepatitis B"}),
        ({"categories": "Diseases"}, set()),
        ({"categories": "Diseases", "category_depth": 1}, DISEASES - {"Hepatitis B", "Jaundice"}),
        ({"categories": "Diseases", "category_depth": 2}, DISEASES - {"Jaundice"}),
        ({"where": "mesh=d007251"}, {"Influenza"}),
        ({"where": "P486 = D007251"}, {"Influenza"}),
        ({"where": "qid=Q2840"}, {"Influenza"}),
        ({"where": "affects=Liver"}, {"Hepatitis", "Hepatitis B", "Cirrhosis"}),
        ({"where": ["affects=Liver", "course=chronic"]}, {"Cirrhosis"}),
        ({"where": ["type=disease", "type=drug"]}, set()),
        ({"text": "inflammation", "types": "drug"}, {"Aspirin"}),
        ({"text": "flu", "types": "drug"}, set()),
        (
            {
                "text": "scarring",
                "types": "disease",
                "categories": "Liver diseases",
                "where": "affects=Liver",
            },
            {"Cirrhosis"},
        ),
    ],
)
def test_constraints(kb, constraints, expected):
    result = kb.search(**constraints)
    assert set(ids(result)) == expected
    assert result.total == len(expected)


def test_a_constraint_does_not_change_a_score(kb):
    assert kb.search("hepatitis", types="disease").hits[0] == kb.search("hepatitis").hits[0]


def test_weights_choose_the_fields(kb):
    assert ids(kb.search("vaccine")) == ["Hepatitis B"]
    assert ids(kb.search("vaccine", weights={"body": 0})) == []
    nothing = dict.fromkeys(["title", "names", "description", "body"], 0)
    assert ids(kb.search("hepatic fibrosis", weights=nothing)) == ["Cirrhosis"]


def test_facets_count_all_hits_and_their_ancestor_types(kb):
    result = kb.search(types="disease", facets=True, limit=0)
    counts = {name: [(item.label, item.count) for item in facet] for name, facet in result.facets.items()}
    assert (result.total, result.hits) == (6, [])
    assert counts == {
        "types": [("disease", 6), ("viral disease", 3)],
        "categories": [("Liver diseases", 2), ("Viral diseases", 2), ("Viral hepatitis", 1)],
    }
    assert kb.search("zzz", facets=True).facets == {"types": [], "categories": []}


@pytest.mark.parametrize(
    ("text", "snippet"),
    [
        ("hepatitis", "Hepatitis is inflammation of the liver."),
        ("yellow skin", "It often turns the skin yellow."),
        ("Göteborg", "Henrik Sjögren described it in Göteborg."),
        ("sallow", "sallow looks"),
    ],
)
def test_the_snippet_shows_why(kb, text, snippet):
    assert snippet in [hit.snippet for hit in kb.search(text, limit=2).hits]


@pytest.mark.parametrize("text", ["", "liver"])
def test_pages_join_up_even_where_scores_tie(kb, text):
    whole = kb.search(text, limit=100)
    pages = [kb.search(text, limit=2, offset=offset) for offset in range(0, whole.total + 2, 2)]
    assert [hit for page in pages for hit in page.hits] == whole.hits
    assert {page.total for page in pages} == {len(whole.hits)}
    assert kb.search(text, offset=MAX_RESULTS - 10).hits == []


@pytest.mark.parametrize(
    ("start", "first"),
    [
        ("hep", "Hepatitis"),
        ("Hepatic f", "Cirrhosis"),
        ("fibro", "Cirrhosis"),
        ("flu s", "Flu season"),
        ("covid-1", "COVID-19"),
        ("sjö", "Sjögren syndrome"),
        ("infleun", "Influenza"),
        ("hepatits b", "Hepatitis B"),
    ],
)
def test_completion(kb, start, first):
    assert ids(kb.search(start, prefix=True))[0] == first


def test_completion_is_asked_for_and_obeys_the_other_options(kb):
    assert kb.search("hep").total == 0
    assert ids(kb.search("hep", prefix=True, types="viral disease")) == ["Hepatitis B"]
    assert kb.search("hep", prefix=True, types="drug").total == 0
    assert kb.search("infleun", prefix=True, fuzzy=False).total == 0


@pytest.mark.parametrize(
    ("typed", "meant", "first"),
    [
        ("asprin", "aspirin", "Aspirin"),
        ("Influnzea", "influenza", "Influenza"),
        ("hepatc fibrossis", "hepatic fibrosis", "Cirrhosis"),
    ],
)
def test_typos(kb, typed, meant, first):
    result = kb.search(typed)
    assert (result.did_you_mean, ids(result)[0]) == (meant, first)
    assert kb.search(typed, fuzzy=False).total == 0


def test_a_word_that_pages_use_is_no_typo(kb):
    assert kb.search("tired").did_you_mean is None
    assert kb.search("tirex").did_you_mean == "tires"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"types": "desease"}, "Unknown type 'desease'. Did you mean 'disease'"),
        ({"types": "xyzzy"}, "Try one such as disease, drug, organ"),
        ({"categories": "Liver disease"}, "Did you mean 'Liver diseases'"),
        ({"where": "afects=Liver"}, "Did you mean 'affects'"),
        ({"where": "mesh"}, "PROPERTY=VALUE"),
        ({"weights": {"titel": 1}}, "Unknown text field 'titel'"),
        ({"weights": {"title": float("nan")}}, "between 0 and 10"),
        ({"limit": -1}, "limit must be 0 or more"),
        ({"text": "Sj\udcf6gren"}, "UTF-8"),
    ],
)
def test_bad_input_says_what_to_do(kb, options, message):
    with pytest.raises(InputError, match=message):
        kb.search(**options)


@pytest.mark.parametrize(
    "options",
    [
        {"text": "a" * 1001},
        {"text": "liver " * (MAX_QUERY_WORDS + 1)},
        {"text": "a1" * 400, "prefix": True},
        {"offset": MAX_RESULTS, "limit": 1},
        {"types": ["drug"] * 51},
    ],
)
def test_input_past_a_limit_is_refused(kb, options):
    with pytest.raises(LimitError):
        kb.search(**options)


@pytest.mark.parametrize("prefix", [False, True])
def test_input_at_the_limits_is_answered(kb, prefix):
    typos = [f"hepati{one}{two}s" for one in "bcdfghj" for two in "klmnpqr"][:MAX_QUERY_WORDS]
    result = kb.search(" ".join(typos), where=["affects=Liver"] * 50, prefix=prefix, limit=MAX_RESULTS)
    assert "Hepatitis" in ids(result)
    assert kb.search("ж" * 1000, prefix=prefix).total == 0


@pytest.mark.parametrize(
    "text", ["-liver", '"liver', "liver*", "+(liver)", "liver~", '\\liver"}\n{', "/liver/"]
)
def test_query_syntax_is_only_text(kb, text):
    assert set(ids(kb.search(text))) == set(ids(kb.search("liver")))


@pytest.mark.parametrize("text", ["*", "*:*", ".*", "title:xyzzy", "hep*", "\0"])
def test_wildcards_match_nothing(kb, text):
    assert kb.search(text).total == 0
    assert kb.search(where=f"affects={text}").total == 0


@settings(max_examples=40)
@given(text=st.text(max_size=15) | st.text("liver hep-*'\"1γß²İ", max_size=15), prefix=st.booleans())
def test_any_text_gets_an_ordered_answer(kb, text, prefix):
    result = kb.search(text, prefix=prefix, limit=100)
    scores = [hit.score for hit in result.hits]
    assert len(scores) == result.total
    assert scores == sorted(scores, reverse=True)


def test_named_like_answers_each_name_in_order(named_like):
    exact, near, turned, none, empty = named_like(["flu", "cirhosis", "fibrosis, hepatic", "xyzzy", ""])
    assert exact[0] == ("Influenza", 1.0)
    assert near[0][0] == "Cirrhosis"
    assert 0.5 < near[0][1] < 1
    assert turned[0] == ("Cirrhosis", 1.0)
    assert none == empty == []
    assert named_like([]) == []


def test_named_like_obeys_types(named_like):
    [matches] = named_like(["hepatitis"], ["viral disease"])
    assert [id_ for id_, _ in matches] == ["Hepatitis B"]


def test_words_are_stemmed_in_the_wikis_language(nodes, tmp_path):
    dump = write_dump(tmp_path / "de.xml", {"Leber": "Die '''Leber''' leidet an Entzündungen."})
    dump.write_text(dump.read_text("utf-8").replace('xml:lang="en"', 'xml:lang="de"'), "utf-8")
    kb = conceptary.build(tmp_path / "kb", dumps=[dump], elasticsearch=nodes)
    assert ids(kb.search("die Entzündung")) == ["Leber"]


def test_a_huge_fact_or_word_does_not_spoil_its_concept(nodes, tmp_path):
    huge = "é" * 40_000
    pages = {"Titin": f"'''Titin''' is a protein. Its full name is {huge}."}
    kb = build_kb(tmp_path, pages, f':Titin t:sequence "{huge}" .', elasticsearch=nodes)
    assert ids(kb.search("protein", where=f"sequence={huge}")) == ["Titin"]
