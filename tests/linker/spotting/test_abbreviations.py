import pytest
from hypothesis import given
from hypothesis import strategies as st

from linker.spotting.abbreviations import definitions, uses


def pairs(text):
    return [(found.short, text[found.long_start : found.long_end]) for found in definitions(text)]


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("They had acute renal failure (ARF) twice.", "ARF", "acute renal failure"),
        ("They had ARF (acute renal failure) twice.", "ARF", "acute renal failure"),
        ("in body mass index [BMI] units", "BMI", "body mass index"),
        ("with heart failure (HF; n = 12) and", "HF", "heart failure"),
        ("treated with 5-fluorouracil (5-FU)", "5-FU", "5-fluorouracil"),
        ("a two-dimensional (2D) gel", "2D", "two-dimensional"),
        ("as in myotonic dystrophy (DM).", "DM", "myotonic dystrophy"),
        ("activates protein kinase A (PKA)", "PKA", "protein kinase A"),
        ("the odds ratio (OR) was", "OR", "odds ratio"),
        ("İnsan Bilimleri (İB)", "İB", "İnsan Bilimleri"),
        ("in dendritic cells (DCs)", "DCs", "dendritic cells"),
        ("by the Food and Drug Administration (FDA)", "FDA", "Food and Drug Administration"),
        ("acute respiratory\ndistress syndrome (ARDS)", "ARDS", "acute respiratory\ndistress syndrome"),
        ("Her doctor left. Hydroxychloroquine (HCQ)", "HCQ", "Hydroxychloroquine"),
    ],
)
def test_definition(text, short, long):
    assert pairs(text) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "is listed in (ii) and (12)",
        "the first group (Fig. 2)",
        "patients (p < 0.05)",
        "many studies (e.g., trials)",
        "the cell(s) grew",
        "(AB) opens the text",
        "aspirin (Bayer)",
    ],
)
def test_a_bracket_that_defines_nothing(text):
    assert pairs(text) == []


def test_uses_are_whole_words_in_either_number():
    text = "DC, DCs, ADC, DC2, DC-like"
    assert [text[start:end] for start, end, _ in uses(text, ["DC"])] == ["DC", "DCs", "DC"]


@given(st.text("aAbB1 ()[],;.-/\n'İ", max_size=60))
def test_any_text_gives_offsets_inside_it(text):
    for found in definitions(text):
        assert text.startswith(found.short, found.short_start)
        assert 0 <= found.long_start < found.long_end <= len(text)
