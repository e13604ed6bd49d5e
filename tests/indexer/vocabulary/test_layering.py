import pytest

import conceptary
from tests.wikis import build_kb

PAGES = {
    "Influenza": "An illness with [[fever]].",
    "Flu season": "A time of [[influenza]].",
    "Fever": "A sign of [[influenza]].",
    "C3": "A protein.",
}
FACTS = """
wd:Q12136 rdfs:label "disease" .
:Influenza a wd:Q12136 ; wdt:P486 "D007251" ; wdt:P494 "J11" .
:Flu_season wdt:P486 "D007251" .
:Fever wdt:P486 "D005334" ; wdt:P2892 "C0015967" .
"""


def table(folder, rows, name="terms.csv"):
    (folder / name).write_text("id,name,synonyms,type,identifiers\n" + rows)
    return folder / name


def on_wiki(folder, rows):
    return build_kb(folder, PAGES, FACTS, vocabularies=[table(folder, rows)])


def names(kb, concept):
    return {name.text for name in kb.show(concept).names}


def test_a_term_joins_the_page_that_has_its_identifier_and_its_name(tmp_path):
    kb = on_wiki(tmp_path, "MESH:D007251,Flu season,Grippe time,,OMIM:1\n")
    joined = kb.show("omim:1")
    assert (joined.id, joined.has_page) == ("Flu season", True)
    assert "Grippe time" in names(kb, "Flu season") - names(kb, "Influenza")
    assert (kb.info().counts["concepts"], kb.info().counts["merged_terms"]) == (4, 1)


@pytest.mark.parametrize(
    ("rows", "concept"),
    [
        ("t1,Pyrexia,,,UMLS:C0015967\n", "Fever"),
        ("t1,Pyrexia,,,UMLS:C0015967|MESH:D999999\n", "t1"),
        ("t1,Pyrexia,,,UMLS:C0015967\nt2,Heat,,,UMLS:C0015967\n", "t1"),
        ("t1,Swine flu,,,ICD10:J11\n", "t1"),
        ("t1,influenza,,,ICD10:J11\n", "Influenza"),
        ("t1,Fever,,,\n", "t1"),
    ],
)
def test_a_cross_reference_merges_only_when_it_is_telling(tmp_path, rows, concept):
    assert on_wiki(tmp_path, rows).show("t1").id == concept


def test_two_terms_of_one_vocabulary_never_become_one_concept(tmp_path):
    kb = on_wiki(tmp_path, "t1,Fever,,,UMLS:C0015967\nMESH:D005334,Pyrexia,,,\n")
    assert (kb.show("t1").id, kb.show("MESH:D005334").id) == ("t1", "Fever")


def test_an_id_that_is_a_title_merges_only_when_a_name_agrees(tmp_path):
    kb = on_wiki(tmp_path, "Fever,Fever,Ague,,\nC3,Third vertebra,,,\n")
    assert "Ague" in names(kb, "Fever")
    assert (kb.show("C3").title, kb.show("terms:C3").title) == ("C3", "Third vertebra")


def test_a_type_label_means_the_wikis_type(tmp_path):
    hits = on_wiki(tmp_path, "t1,Vapours,,Diseases,\n").search(types="Q12136").hits
    assert {hit.concept.id for hit in hits} == {"Influenza", "t1"}


def test_vocabularies_merge_on_identifiers_but_not_on_plain_ids(tmp_path):
    first = table(tmp_path, "1,Aspirin,,,CHEBI:15365\n2,Placebo,,,\n", "a.csv")
    second = table(tmp_path, "CHEBI:15365,Acetylsalicylic acid,,,\n2,Saline,,,\n", "b.csv")
    kb = conceptary.build(tmp_path / "kb", vocabularies=[first, second])
    assert names(kb, "1") == {"Aspirin", "Acetylsalicylic acid"}
    assert (kb.show("2").title, kb.show("b:2").title) == ("Placebo", "Saline")


def test_a_vocabulary_outlives_its_file_and_every_rebuild(tmp_path):
    on_wiki(tmp_path, "t1,Vapours,,,\n")
    (tmp_path / "terms.csv").unlink()
    for _ in range(3):
        kb = build_kb(tmp_path, PAGES, FACTS)
    assert kb.search("vapours").hits[0].concept.id == "t1"


def test_a_build_with_only_a_vocabulary_keeps_the_wiki_and_replaces_the_file_of_that_name(tmp_path):
    on_wiki(tmp_path, "t1,Vapours,,,\nMESH:D005334,Pyrexia,,,\n")
    kb = conceptary.build(tmp_path / "kb", vocabularies=[table(tmp_path, "t2,Dropsy,,,\n")])
    assert kb.diff().added == ["t2"]
    assert kb.diff().removed == ["t1"]
    assert names(kb, "Fever") == {"Fever", "fever"}


def test_removing_a_vocabulary_restores_the_wiki(tmp_path):
    kb = build_kb(tmp_path, PAGES, FACTS)
    kb.tag("plain")
    counts = kb.info().counts
    kb.add_vocabulary(table(tmp_path, "t1,Vapours,,mood,\nMESH:D005334,Pyrexia,,sign,OMIM:1\n"))
    assert kb.diff("plain")
    kb.remove_vocabulary("terms")
    assert not kb.diff("plain")
    assert (kb.info().counts, kb.vocabularies()) == (counts, [])
    with pytest.raises(conceptary.NotFoundError):
        kb.show("omim:1")


def test_what_cannot_be_removed_is_explained(tmp_path):
    kb = conceptary.build(tmp_path / "kb", vocabularies=[table(tmp_path, "t1,Vapours,,,\n")])
    with pytest.raises(conceptary.InputError, match="The vocabularies are: terms"):
        kb.remove_vocabulary("term")
    with pytest.raises(conceptary.InputError, match="no concepts"):
        kb.remove_vocabulary("terms")
    assert kb.show("t1").title == "Vapours"


def test_a_lost_copy_stops_a_build_and_can_be_replaced(tmp_path):
    kb = on_wiki(tmp_path, "t1,Vapours,,,\n")
    next((tmp_path / "kb/vocabularies").iterdir()).unlink()
    with pytest.raises(conceptary.StorageError, match=r"'terms' .* lost or damaged"):
        build_kb(tmp_path, PAGES)
    kb.add_vocabulary(tmp_path / "terms.csv")
    assert kb.show("t1").title == "Vapours"
