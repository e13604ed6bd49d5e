import pytest

from kb.page import Link
from kb.site import Site
from tests.indexer.wikitext.parsing import GERMAN, anchors, parse


@pytest.mark.parametrize(
    ("wikitext", "text", "links"),
    [
        ("a [[lung]].", "a lung.", [("lung", "Lung")]),
        ("[[cell (biology)|cell]]s", "cells", [("cells", "Cell (biology)")]),
        (
            "[[lung]]'s [[virus]]É [[gene]]é",
            "lung's virusÉ geneé",
            [("lung", "Lung"), ("virus", "Virus"), ("gene", "Gene")],
        ),
        ("[[lung]]<nowiki/>s", "lungs", [("lung", "Lung")]),
        ("a[[Lung| '''the lung''' ]] is", "a the lung is", [("the lung", "Lung")]),
        ("[[Cell (biology)|]]", "Cell", [("Cell", "Cell (biology)")]),
        ("[[Lung|a|b]]", "a|b", [("a|b", "Lung")]),
        ("[[Chest|the [[lung]] wall]]", "the lung wall", [("lung", "Lung")]),
        ("[[Pyrene|benzo[a]]]", "benzo[a]", [("benzo[a]", "Pyrene")]),
        ("[[[lung]]]", "[lung]", [("lung", "Lung")]),
        ("[[Chest|[[[[lung]]]]", "lung", [("lung", "Lung")]),
        ("[[R&amp;D]]", "R&D", [("R&D", "R&D")]),
        ("[[caf%C3%A9_au_lait|spots]]", "spots", [("spots", "Café au lait")]),
        ("[[Water|H<sub>2</sub>O]]", "H2O", [("H2O", "Water")]),
        ("{{nowrap|[[Vitamin C|this one]]}}", "this one", [("this one", "Vitamin C")]),
        ("[[Lung|{{lang|la|pulmo}}]]", "pulmo", [("pulmo", "Lung")]),
        ("[[:lung]] [[en:Gene|gene]]", "lung gene", [("lung", "Lung"), ("gene", "Gene")]),
        ("[[It: A Tale]]", "It: A Tale", [("It: A Tale", "It: A Tale")]),
        ("[[wikt:lung|lung]] [[:de:Lunge|Lunge]] [[Help:Me|me]] [[:Category:A|it]]", "lung Lunge me it", []),
        ("[[#Uses|below]] [[a<b|illegal]] [[Lung|<ref>x</ref>]]", "below illegal", []),
    ],
)
def test_anchors_and_targets(wikitext, text, links):
    page = parse(wikitext)
    assert (page.text, anchors(page)) == (text, links)


def test_offsets_count_code_points_and_sections_are_marked():
    page = parse("😀&nbsp;[[Lung#Lobes|lobe]]\n\n[[Gene#|gene]]")
    assert page.links == (Link(2, 6, "Lung", True), Link(8, 12, "Gene", False))


def test_categories_lose_their_sort_keys_and_repeats():
    page = parse(
        "[[Category:Face_wear|Mask]] [[ category : hygiene ]] [[Category:Hygiene]] [[:Category:Linked]]"
        "<!-- [[Category:Commented]] --><nowiki>[[Category:Quoted]]</nowiki>"
    )
    assert page.categories == ("Face wear", "Hygiene")


def test_another_language_has_its_own_namespaces_and_trail():
    page = parse(
        "[[Datei:A.png|mini|Eine [[Lunge]]]][[Bild:B.jpg|mini|Alt]][[File:C|x]]"
        "[[Zell]]wände[[Kategorie:Organ]][[Category:Atmung]][[en:Lung]]",
        site=GERMAN,
    )
    assert (page.text, anchors(page)) == ("Zellwände", [("Zellwände", "Zell")])
    assert page.categories == ("Organ", "Atmung")


def test_chinese_has_no_trail():
    page = parse("[[肺]]是器官。[[分类:器官]]", site=Site(language="zh"))
    assert (anchors(page), page.categories) == ([("肺", "肺")], ("器官",))
