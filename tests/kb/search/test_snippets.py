from hypothesis import given
from hypothesis import strategies as st

from kb.search.snippets import LONGEST_SNIPPET, Snippets


def snippet(words, text, description="A thing."):
    return Snippets(words, "en").choose(description, lambda: text)


def test_the_sentence_with_most_words_wins():
    text = "A therapy exists. Two gene therapies exist (so far). Genes vary."
    assert snippet(["gene", "therapy"], text) == "Two gene therapies exist (so far)."


def test_the_description_stands_when_the_text_adds_nothing():
    assert snippet(["thing", "gene"], "Another thing. Eugene left.") == "A thing."


def test_an_initial_ends_no_sentence():
    assert snippet(["gut"], "It is small. E. coli lives in the gut. It is a rod.").endswith("in the gut.")


@given(st.text("aİß .\n", max_size=500), st.text("aİß .\n", max_size=500), st.integers(0, 99))
def test_a_snippet_is_a_short_piece_of_the_text_with_the_word(before, after, padding):
    text = f"{before}{' so' * padding} Liver{' on' * padding} {after}"
    shown = snippet(["liver"], text)
    assert "Liver" in shown
    assert shown.removeprefix("… ").removesuffix(" …") in text
    assert len(shown) <= LONGEST_SNIPPET
