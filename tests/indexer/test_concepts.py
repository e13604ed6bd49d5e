"""What becomes a concept, and under which names."""

import pytest

import conceptary
from tests.wikis import build_kb


def names(details):
    return {name.text: name.source for name in details.names}


def ids(kb):
    return {hit.concept.id for hit in kb.search(limit=100).hits}


def test_a_chain_of_redirects_names_the_page_at_its_end(tmp_path):
    kb = build_kb(
        tmp_path,
        {
            "Influenza": "An illness.",
            "Flu": "#REDIRECT [[Influenza]]",
            "Grippe": "#REDIRECT [[flu]]",
            "Fever": "A sign of [[grippe]].",
        },
    )
    details = kb.show("Grippe")
    assert ids(kb) == {"Influenza", "Fever"}
    assert names(details) == {
        "Influenza": "title",
        "Flu": "redirect",
        "Grippe": "redirect",
        "grippe": "anchor",
    }
    assert details.links_in == ["Fever"]


def test_a_loop_of_redirects_leads_nowhere(tmp_path):
    kb = build_kb(
        tmp_path,
        {
            "Hen": "#REDIRECT [[Egg]]",
            "Egg": "#REDIRECT [[Hen]]",
            "Chick": "#REDIRECT [[Hen]]",
            "Self": "#REDIRECT [[Self]]",
            "Farm": "Has a [[hen]], a [[chick]] and a [[self]].",
            "Barn": "Has a [[hen]], a [[chick]] and a [[self]].",
        },
    )
    assert ids(kb) == {"Farm", "Barn"}
    assert kb.show("Farm").links_out == []


def test_a_redirect_to_a_section_is_broader_all_along_its_chain(tmp_path):
    kb = build_kb(
        tmp_path,
        {
            "Virus": "A '''virus''' has a '''capsid'''.",
            "Capsid": "#REDIRECT [[Virus#Structure]]",
            "Viral coat": "#REDIRECT [[Capsid]]",
        },
    )
    found = names(kb.show("Virus"))
    assert found["Capsid"] == found["Viral coat"] == found["capsid"] == "broader"


def test_a_redirect_with_an_item_of_its_own_is_a_concept(tmp_path):
    pages = {
        "Paracetamol": "A drug.",
        "Tylenol": "#REDIRECT [[Paracetamol]]",
        "APAP": "#REDIRECT [[Paracetamol]]",
    }
    facts = ":Paracetamol owl:sameAs wd:Q1 . :Tylenol owl:sameAs wd:Q2 . :APAP owl:sameAs wd:Q1 ."
    kb = build_kb(tmp_path, pages, facts)
    assert ids(kb) == {"Paracetamol", "Tylenol"}
    assert kb.show("APAP").id == "Paracetamol"


def test_two_pages_that_share_an_item_stay_two_concepts(tmp_path):
    facts = ":Flu owl:sameAs wd:Q1 . :Influenza owl:sameAs wd:Q1 ."
    assert ids(build_kb(tmp_path, {"Flu": "One.", "Influenza": "Two."}, facts)) == {"Flu", "Influenza"}


def test_categories_have_parents_and_hidden_ones_are_left_out(tmp_path):
    kb = build_kb(
        tmp_path,
        {
            "Measles": "An illness. [[Category:Viral diseases]] [[Category:Stubs]]",
            "Category:Viral diseases": "[[Category:Diseases]]",
            "Category:Diseases": "[[Category:Viral diseases]]",
            "Category:Stubs": "__HIDDENCAT__",
        },
    )
    assert kb.show("Measles").categories == ["Viral diseases"]
    assert kb.search(categories="Diseases").total == 0
    assert kb.search(categories="Diseases", category_depth=5).total == 1


def test_a_disambiguation_page_names_its_senses_and_is_no_concept(tmp_path):
    kb = build_kb(
        tmp_path,
        {
            "Cold": "'''Cold''' may refer to:\n* [[Common cold]], an illness\n* [[Cold (novel)]]\n{{dab}}",
            "Colds": "#REDIRECT [[Cold]]",
            "Common cold": "An illness.",
            "List of illnesses": "* [[Common cold]]",
        },
    )
    details = kb.show("Common cold")
    assert ids(kb) == {"Common cold"}
    assert (names(details)["Cold"], details.disambiguations) == ("disambiguation", ["Cold"])
    with pytest.raises(conceptary.NotFoundError, match=r"several senses.*'Common cold'"):
        kb.show("Colds")


def test_only_the_lead_gives_bold_names(tmp_path):
    text = "'''Measles''', or '''rubeola''', is an illness.\n\n== Signs ==\nA '''rash''' appears."
    found = names(build_kb(tmp_path, {"Measles": text}).show("Measles"))
    assert found == {"Measles": "title", "rubeola": "bold"}


def test_a_target_without_a_page_needs_two_linking_pages_or_facts(tmp_path):
    pages = {
        "Measles": "Gives [[fever]], [[rash]], [[rash]] and [[cough]]. See the [[list of signs]].",
        "Mumps": "Gives a [[fever|temperature]]. See the [[list of signs]].",
    }
    kb = build_kb(tmp_path, pages, ':Cough wdt:P486 "D003371" . :Unlinked wdt:P486 "D1" .')
    assert ids(kb) == {"Measles", "Mumps", "Fever", "Cough"}
    fever = kb.show("Fever")
    assert (fever.has_page, fever.text, names(fever)["temperature"]) == (False, "", "anchor")


@pytest.mark.parametrize(
    ("lead", "facts", "expected"),
    [
        ("'''Influenza''', or '''flu''', is an illness.", "", "Influenza"),
        ("'''Influenza''' is an illness.", "", "Flu"),
        ("'''Influenza''', or '''flu''', is not a [[flu]].", "", "Flu"),
        ("'''Influenza''' or '''flu'''.", ':Flu wdt:P486 "D1" . :Influenza wdt:P486 "D2" .', "Flu"),
    ],
    ids=["bold", "not bold", "links to it", "other identifier"],
)
def test_a_pageless_target_joins_the_page_that_bolds_it(tmp_path, lead, facts, expected):
    pages = {"Influenza": lead, "Fever": "A sign of [[flu]].", "Cough": "A sign of [[flu]]."}
    assert build_kb(tmp_path, pages, facts).show("Flu").id == expected


def test_spellings_of_a_pageless_target_are_one_concept(tmp_path):
    pages = {"A": "Take an [[antibiotic]].", "B": "Take an [[antibiotic]].", "C": "Take [[antibiotics]]."}
    details = build_kb(tmp_path, pages).show("Antibiotics")
    assert (details.id, sorted(details.links_in)) == ("Antibiotic", ["A", "B", "C"])
