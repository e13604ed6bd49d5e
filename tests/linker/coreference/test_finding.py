import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.progress import Progress
from linker.coreference.names import Class, proper_names
from linker.coreference.reading import as_entry
from linker.coreference.resolving import entities_of


@pytest.fixture(scope="module")
def find(starter):
    linker = starter._live_linker().current()
    return lambda *given: entities_of(map(as_entry, given), linker, False, Progress())


def spanned(text, *names):
    return {"text": text, "spans": [[text.index(name), text.index(name) + len(name)] for name in names]}


def test_the_linkers_mentions_of_one_concept_are_one_entity_with_its_types(find):
    [entity] = find("Flu spreads in winter, so influenza is called seasonal.")
    assert entity.described.names == ["Flu", "influenza"]
    assert entity.described.longest == "influenza"
    assert entity.described.type == "disease"
    assert entity.described.subtype in ("viral disease", "respiratory disease")


def test_the_context_is_fifteen_tokens_on_each_side_of_each_mention(find):
    words = [f"w{number}" for number in range(100)]
    text = " ".join([*words[:40], "Quux", *words[40:45], "quux", *words[45:]])
    [entity] = find(spanned(text, "Quux", "quux"))
    assert entity.described.context.split() == words[25:60]


def test_a_surname_and_a_pronoun_join_the_person_before_them(find):
    text = "We met Dr. Maria Okafor. Later she left, and it rained. Nobody saw Okafor."
    document = spanned(text, "Maria Okafor", "she", "it")
    document["spans"].append([text.rindex("Okafor"), len(text) - 1])
    person, weather = find(document)
    assert (person.described.names, person.described.pronouns) == (["Maria Okafor", "Okafor"], ["she"])
    assert person.class_ is Class.PERSON
    assert (weather.described.names, weather.described.pronouns) == ([], ["it"])


def test_an_abbreviation_or_a_code_takes_the_name_that_it_follows(find):
    [defined] = find("They had zorvatinib resistance (ZR). ZR was rare.")
    assert [mention.text for mention in defined.mentions] == ["zorvatinib resistance", "ZR", "ZR"]
    [coded] = find(spanned("They took tacrolimus (FK506) daily.", "tacrolimus", "FK506"))
    assert coded.described.longest == "tacrolimus"


@pytest.mark.parametrize(
    ("text", "name", "code"),
    [
        ("We sequenced the virus (NICD-SPU) twice.", "virus", "NICD-SPU"),
        ("They found a missense mutation (C282Y) in it.", "missense mutation", "C282Y"),
        ("They had severe infection (GX7) in May.", "infection", "GX7"),
        ("It was caused by zorvalike agents (HIV) in May.", "zorvalike agents", "HIV"),
        ("They gave zorvin (NSC 343499) daily.", "zorvin", "NSC 343499"),
    ],
    ids=["a source", "after an article", "after a common word", "another concept", "the longer"],
)
def test_any_other_code_in_brackets_is_an_entity_of_its_own(find, text, name, code):
    assert [entity.described.names for entity in find(spanned(text, name, code))] == [[name], [code]]


def test_a_given_chain_keeps_its_kinds_and_types_and_may_lie_within_another(find):
    text = "The head of the WHO said that he would go."
    head = {"mentions": [[0, 19, "nominal"], [30, 32, "pronoun"]], "type": "PER", "subtype": "Individual"}
    person, agency = find({"text": text, "entities": [head, {"mentions": [[16, 19]], "id": 7}]})
    assert person.described.nominals == ["The head of the WHO"]
    assert (person.class_, person.described.subtype, person.is_linked) == (Class.PERSON, "Individual", False)
    assert (agency.class_, agency.mentions[0].entity) == (Class.ORGANISATION, "7")


def test_a_person_is_not_linked_to_a_disease_of_that_name(find):
    plain, person = find(
        *({"document": type_, "names": ["Influenza"], "type": type_} for type_ in ("DIS", "PER"))
    )
    assert (plain.is_linked, person.is_linked) == (True, False)


def test_a_section_that_is_not_linked_gives_no_names(find):
    text = "We thank Maria Okafor. See also Peter Quux."
    sections = [{"start": 23, "end": len(text), "name": "references", "linked": False}]
    assert [one.described.longest for one in find({"text": text, "sections": sections})] == ["Maria Okafor"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Patients of Dr. Maria Okafor's got BNT162b2.", ["Maria Okafor", "BNT162b2"]),
        (
            "The University of Lagos hired J. R. Quux of Leeds in May.",
            ["University of Lagos", "J. R. Quux", "Leeds"],
        ),
        ("We met Ann Quux. Quux had ZX9-positive cells.", ["Ann Quux", "Quux", "ZX9"]),
        ("RESULTS: In phase III, the NNQ rose.", ["NNQ"]),
        ("A Randomised Trial Comparing Early Treatment", []),
    ],
)
def test_proper_names(text, names):
    assert [text[start:end] for start, end in proper_names(text, "en")] == names


PIECES = ["Flu", "Dr.", "Ann", "Quux", "of", "(AQ)", "he", "🙂", "\n\n", "İ", "'s", "X-9", ".", "the", " "]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), max_size=3))
def test_every_mention_is_in_one_cluster_at_its_own_offsets(starter, texts):
    mentions = [mention for cluster in starter.coref(texts) for mention in cluster.mentions]
    assert all(texts[int(m.document) - 1][m.start : m.end] == m.text for m in mentions)
    places = [(m.document, place) for m in mentions for place in range(m.start, m.end)]
    assert len(places) == len(set(places))
