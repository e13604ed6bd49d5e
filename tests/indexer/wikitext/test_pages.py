import pytest

from indexer.wikitext import parse_page
from kb.page import PageKind
from tests.indexer.wikitext.parsing import ENGLISH, GERMAN, parse


@pytest.mark.parametrize(
    ("wikitext", "description"),
    [
        ("{{Infobox}}\nA '''mask''' covers the [[face]]. It filters.", "A mask covers the face."),
        ("Dr. A. Roe saw ''E. coli'' at 1.5 m. Then more.", "Dr. A. Roe saw E. coli at 1.5 m."),
        ("A mask (Lat. masca. Old) covers. More.", "A mask (Lat. masca. Old) covers."),
        ("It causes hepatitis B. It spreads.", "It causes hepatitis B."),
        ("Top: a mask\n\nA '''mask''' covers.", "A mask covers."),
        ("口罩是布。可以洗。", "口罩是布。"),
        ("word " * 200, "word " * 79 + "word…"),
        ("* only a list", ""),
    ],
)
def test_description_is_the_first_sentence(wikitext, description):
    assert parse(wikitext).description == description


@pytest.mark.parametrize(
    ("wikitext", "names"),
    [
        ("'''Zorbia''', or '''the [[zorb]],''' hurts.\n\n'''Later''' bold.", ("Zorbia", "the zorb")),
        ("'''''Zorbia major''''' (<b>ZM</b>) hurts.", ("Zorbia major", "ZM")),
        ("'''Zorb fever (ZF)''' hurts.", ("Zorb fever", "ZF")),
        ("'''Zorb fever (Latin: febris)''' hurts.", ("Zorb fever",)),
        ("'''Zorb oxide (II)''' stains.", ("Zorb oxide (II)",)),
        ("'''ZF''' is '''z'''orb '''f'''ever.", ("ZF",)),
        ("'''Zorb'''s hurt.", ("Zorb",)),
        ("'''Never closed. It hurts.", ()),
    ],
)
def test_bold_names(wikitext, names):
    assert parse(wikitext).bold_names == names


@pytest.mark.parametrize(
    "marker",
    [
        *(
            "{{disambiguation}}",
            "{{Disambig|geo}}",
            "{{disamb}}",
            "{{dab}}",
            "{{hndis|Roe, A}}",
            "{{geodis}}",
        ),
        *("{{Hospital disambiguation}}", "{{set index}}", "{{ship index}}", "{{surname}}", "__DISAMBIG__"),
    ],
)
def test_disambiguation_markers(marker):
    page = parse(f"Meanings\n* [[Face mask]]\n{marker}")
    assert (page.kind, page.senses) == (PageKind.DISAMBIGUATION, ("Face mask",))


@pytest.mark.parametrize(
    ("title", "wikitext", "kind"),
    [
        ("Mask (disambiguation)", "Meanings", PageKind.DISAMBIGUATION),
        ("Mask", "'''Mask''' may refer to:\n* [[Veil]]", PageKind.DISAMBIGUATION),
        ("Mask", "'''Mask''' kan vara:\n* [[Mask (djur)]]\n* [[Mask (film)]]", PageKind.DISAMBIGUATION),
        ("Mask", "A '''mask''' has:\n* [[Strap]]s\n* [[Filter]]s", PageKind.ARTICLE),
        ("Mask", "'''Mask''' may refer to any cover of the face.", PageKind.ARTICLE),
        ("Mask", "{{other uses|Mask (disambiguation)}}A cover.{{disambiguation needed}}", PageKind.ARTICLE),
        ("Mask", "A cover.<!-- {{dab}} -->", PageKind.ARTICLE),
        ("Mask", "A mask covers the face. " * 60 + "{{set index article}}", PageKind.ARTICLE),
        ("Mask", "", PageKind.ARTICLE),
        ("List of masks", "* [[Veil]]", PageKind.LIST),
    ],
)
def test_kinds(title, wikitext, kind):
    assert parse(wikitext, title).kind is kind


def test_senses_are_what_the_name_means():
    page = parse(
        "A '''[[mask]]''' covers the [[face]].\n\n'''Mask''' may also refer to:\n== [[Medicine]] ==\n"
        "* [[Respirator]], worn against [[dust]]\n"
        "* ''[[The Visor]]'', a film\n"
        "* Mask, another name for a [[stencil]]\n"
        "* In [[computing]], a [[bit mask]]\n"
        '* "Mask", a song by [[The Straps]]\n'
        "* [[Theatre#Props|Mask]], a prop\n"
        "== See also ==\n* [[Masque]]",
        "Mask (disambiguation)",
    )
    assert page.senses == ("Mask", "Respirator", "The Visor", "Stencil", "Bit mask")


@pytest.mark.parametrize(
    ("wikitext", "reported", "target", "to_section"),
    [
        ("#REDIRECT [[face_mask]]\n{{R from move}}", "", "Face mask", False),
        (" #redirect:[[Face mask#Kinds|x]]", "", "Face mask", True),
        ("#REDIRECT [[Face mask#Kinds]]", "Face mask", "Face mask", True),
        ("#WEITERLEITUNG [[Maske]]", "", "Maske", False),
        ("#ohjaus [[Maski#Lajit]]", "Maski", "Maski", True),
        ("", "Face mask", "Face mask", False),
    ],
)
def test_redirects(wikitext, reported, target, to_section):
    page = parse_page("Visor", 0, 1, 2, wikitext, ENGLISH, reported)
    assert (page.kind, page.redirect, page.redirect_to_section) == (PageKind.REDIRECT, target, to_section)


def test_a_numbered_list_is_no_redirect():
    assert parse("# [[Wash]] hands\n# Dry them").kind is PageKind.ARTICLE


def test_category_pages():
    page = parse("__HIDDENCAT__[[Kategorie:Wartung]]", "Kategorie:Masken: alt", GERMAN, namespace=14)
    assert (page.title, page.kind, page.hidden) == ("Masken: alt", PageKind.CATEGORY, True)
    assert page.categories == ("Wartung",)
    assert not parse("Masks.", "Category:Masks", namespace=14).hidden


@pytest.mark.parametrize(
    ("title", "namespace", "wikitext"),
    [
        ("Template:Mask", 10, "Text."),
        ("A|B", 0, "Text."),
        ("Visor", 0, "#REDIRECT [[Category:Masks]]"),
        ("Visor", 0, "#REDIRECT [[wikt:visor]]"),
        ("Category:Visors", 14, "{{Category redirect|Masks}}"),
    ],
)
def test_pages_that_are_passed_over(title, namespace, wikitext):
    assert parse_page(title, namespace, 1, 2, wikitext, ENGLISH) is None
