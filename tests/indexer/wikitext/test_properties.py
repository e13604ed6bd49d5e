import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.wikitext import parse_page
from kb.page import Link
from tests.indexer.wikitext.invariants import MARKUP, check
from tests.indexer.wikitext.parsing import ENGLISH, GERMAN, anchors, parse

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

WORDS = st.text("abXYéß肺😀", min_size=1, max_size=6).map("w{}".format)
WRAPPERS = ["{}", "''{}''", "'''{}'''", "{{{{nowrap|{}}}}}", "<span id=a>{}</span>", "{}<ref>[[No]]</ref>"]
SEPARATORS = {" ": " ", "&nbsp;": " ", "<br>": " ", " {{cn}} ": " ", " <!-- x --> ": " ", "\n\n": "\n\n"}
PIECES = st.tuples(WORDS, st.booleans(), st.sampled_from(WRAPPERS), st.sampled_from(list(SEPARATORS)))


@seeded
@given(st.lists(PIECES, max_size=12))
def test_offsets_are_exact_whatever_surrounds_a_link(pieces):
    wikitext, text, links = "", "", []
    for number, (word, is_link, wrapper, separator) in enumerate(pieces):
        wikitext += wrapper.format(f"[[t{number}|{word}]]" if is_link else word) + separator
        if is_link:
            links.append(Link(len(text), len(text) + len(word), f"T{number}"))
        text += word + SEPARATORS[separator]
    page = parse(wikitext)
    assert (page.text, list(page.links)) == (text.rstrip(), links)


@seeded
@given(st.lists(st.sampled_from(MARKUP) | st.characters(), max_size=40), st.sampled_from([ENGLISH, GERMAN]))
def test_any_markup_gives_a_sound_page(pieces, site):
    if page := parse_page("Cell", 0, 1, 1, "".join(pieces), site):
        check(page, site)


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("{{nowrap|", "}}"),
        ("[[a|", "]]"),
        ("\n{|", "\n|}"),
        ("<div>", "</div>"),
        ("({{x}}", ")"),
        ("{{nowrap|", ""),
        ("[[", ""),
        ("", "]]}}"),
        ("<ref>", ""),
        ('<ref name="<', ""),
        ("'''''", ""),
        ("[http://a ", ""),
        ("a" * 500, ""),
    ],
    ids=lambda markup: markup[:12],
)
def test_prose_survives_deep_and_unbalanced_markup(opening, closing):
    page = parse(f"A [[lung]].\n\n{opening * 20_000}x{closing * 20_000}\n\nA [[gene]].")
    found = anchors(page)
    assert (found[0], found[-1]) == (("lung", "Lung"), ("gene", "Gene"))
