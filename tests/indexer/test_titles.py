import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.titles import normalise_title
from kb.site import Site

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    ("raw", "title"),
    [
        ("mRNA vaccine", "MRNA vaccine"),
        (" _common__cold\u00a0\u3000virus_ ", "Common cold virus"),
        (": lung#Lobes", "Lung"),
        ("R&amp;D &#945;", "R&D α"),
        ("R&copy", "R&copy"),
        ("e\u0301clat", "Éclat"),
        ("\u200elung\u202c", "Lung"),
        ("ß-blocker", "ß-blocker"),
        ("ფილტვი", "ფილტვი"),
        ("100% oxygen", "100% oxygen"),
        ("a" * 255, "A" + "a" * 254),
    ],
)
def test_titles_take_their_stored_form(raw, title):
    assert normalise_title(raw, Site()) == title


@pytest.mark.parametrize(
    "raw",
    [
        "",
        " _",
        "#Lobes",
        "::a",
        *(f"a{mark}b" for mark in "<>[]{}|\n"),
        "a%20b",
        "../a",
        "a" * 256,
        "é" * 128,
    ],
)
def test_illegal_titles(raw):
    assert normalise_title(raw, Site()) is None


def test_the_first_letter_follows_the_wiki():
    assert normalise_title("pH", Site(capitalises_titles=False)) == "pH"
    assert normalise_title("ilaç", Site(language="tr")) == "İlaç"


@seeded
@given(st.text(st.sampled_from("aiß _:#&;.\u0301\u0307\u200e\xa0") | st.characters(), max_size=12))
def test_a_title_is_its_own_normal_form(raw):
    if title := normalise_title(raw, Site()):
        assert normalise_title(title, Site()) == title
        assert unicodedata.is_normalized("NFC", title)


@seeded
@given(
    st.lists(st.text("abéж", min_size=1, max_size=5), min_size=1, max_size=4), st.text(" _\xa0", min_size=1)
)
def test_spellings_of_one_title_agree(words, space):
    written = unicodedata.normalize("NFD", space + space.join(words)) + "#Part"
    assert normalise_title(written, Site()) == " ".join(words).capitalize()
