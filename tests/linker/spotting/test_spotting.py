import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.concept import Name, NameSource
from kb.names import TOKEN, name_key, stem
from linker.spotting.coordination import conjuncts
from linker.spotting.entries import entry
from linker.spotting.lexicon import LONGEST_NAME, Lexicon
from linker.spotting.spotter import Spans, spot
from linker.spotting.tokens import Tokens, word_hash


def lexicon_of(*names):
    return Lexicon.of(entry(Name(name, NameSource.TITLE), number) for number, name in enumerate(names))


def spotted(text, *names):
    lexicon = lexicon_of(*names)
    tokens = Tokens([text], lexicon.words)
    return sorted(spot(tokens, lexicon).texts(tokens))


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Tumor", "tumours"),
        ("Anemia", "anaemia"),
        ("Metastasis", "metastases"),
        ("Thrombus", "thrombi"),
        ("Vertebra", "vertebrae"),
        ("Bacterium", "bacteria"),
        ("Mitochondrion", "mitochondria"),
        ("Antibody", "antibodies"),
        ("TNF alpha", "TNF-α"),
        ("Beta blocker", "β‐blockers"),
        ("Sjögren's syndrome", "Sjogren syndrome"),
        ("Vitamin B12", "vitamin B₁₂"),
        ("Hydroxychloroquine", "hydroxy-\nchloroquine"),
        ("Hydroxychloroquine", "hydroxy\u00adchloroquine"),
        ("Drug induced lupus", "drug-\ninduced lupus"),
        ("Fibrosis", "ﬁbrosis"),
        ("Parkinson's", "Parkinson’s"),
        ("ICU", "ICUs"),
        ("病毒", "病毒"),
    ],
)
def test_a_name_is_found_however_it_is_written(name, written):
    assert spotted(f"İ😷 the {written}, then", name) == [written]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("AIDS", "hearing aids"),
        ("Aid", "AIDS"),
        ("ACE", "ACE2"),
        ("IL-6", "IL-60"),
        ("Cell", "cellar"),
        ("Common cold", "common\n\ncold"),
        ("A", "A"),
        ("1918", "1918"),
        ("Cell (biology)", "the cell (biology)"),
    ],
)
def test_what_only_looks_like_a_name_is_not_found(name, text):
    assert spotted(text, name) == []


def test_a_possessive_is_left_out_of_the_span():
    assert spotted("the WHO's advice", "WHO") == ["WHO"]


def test_a_short_word_is_found_in_a_shouted_heading():
    assert spotted("SEVERE FLU SEASON", "flu") == ["FLU"]


def test_no_name_runs_from_one_text_into_the_next():
    lexicon = lexicon_of("common cold")
    assert len(spot(Tokens(["the common", "cold"], lexicon.words), lexicon)) == 0


def test_names_up_to_the_longest_are_found():
    name = " ".join(["word"] * LONGEST_NAME)
    assert spotted(name, name, name + " more") == [name]


def test_an_empty_lexicon_finds_nothing():
    assert spotted("any TEXT at all") == []


def test_words_that_share_a_head_take_its_names():
    names = ["breast cancer", "colon cancer", "ovarian cancer"]
    lexicon = lexicon_of(*names)
    tokens = Tokens(["Smoke, colon, breast, and ovarian cancers"], lexicon.words)
    found = conjuncts(tokens, spot(tokens, lexicon), lexicon)
    assert found.texts(tokens) == ["colon", "breast"]
    assert found.names.tolist() == lexicon.names_written(["colon cancer", "breast cancer"]).tolist()


def test_a_saved_lexicon_is_mapped_and_finds_the_same(tmp_path):
    lexicon_of("common cold", "cold").save(tmp_path / "lexicon")
    lexicon = Lexicon.load(tmp_path / "lexicon")
    assert isinstance(lexicon.hashes.base, np.memmap)
    assert (lexicon.names_written(["Common colds", "warm", ""]) >= 0).tolist() == [True, False, False]


NOISE = st.text(st.characters(categories=["P", "S", "Z", "Cc", "Cs", "L", "M", "N"]), max_size=30)


@given(st.lists(NOISE, max_size=4))
def test_tokens_lie_in_order_within_their_own_text(texts):
    tokens = Tokens(texts, lexicon_of("ab").words)
    assert (tokens.starts < tokens.ends).all()
    assert (tokens.ends[:-1] <= tokens.starts[1:]).all()
    assert (tokens.ends < tokens.text_starts[np.minimum(tokens.text_numbers + 1, len(texts))] + 1).all()


TRICKY = st.text("as'’_-.1é\u0301β中 \xa0\n\r\0S", max_size=24)


@given(st.lists(NOISE | TRICKY, max_size=3))
def test_cutting_into_fragments_changes_no_token(texts):
    tokens = Tokens(texts, np.zeros(0, np.uint64))
    matches = list(TOKEN.finditer(tokens.text))
    assert list(zip(tokens.starts, tokens.ends, strict=True)) == [match.span() for match in matches]
    assert tokens.stems.tobytes() == b"".join(word_hash(stem(match[0])) for match in matches)


@given(st.integers(1, 34), st.integers(1, 12))
def test_any_range_of_characters_has_the_name_of_its_text(start, length):
    lexicon = lexicon_of("common cold", "cold", "AIDS", "aids", "ACE2", "old", "Crohn's")
    tokens = Tokens(["Common colds, AIDS aids ACE2 Crohn's cold and more"], lexicon.words)
    spans = Spans.of_characters(tokens, np.array([start]), np.array([start + length]), lexicon)
    assert spans.names.tolist() == lexicon.names_written(spans.texts(tokens)).tolist()


@given(NOISE, NOISE)
def test_offsets_are_exact_in_any_surroundings(before, after):
    text = f"{before} . Common  colds . {after}"
    lexicon = lexicon_of("common cold")
    tokens = Tokens([text], lexicon.words)
    spans = spot(tokens, lexicon)
    assert (spans.starts - 1).tolist() == [len(before) + 3]
    assert [name_key(found) for found in spans.texts(tokens)] == [name_key("common cold")]
