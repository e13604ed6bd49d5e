import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.search import weighting
from kb.search.weighting import Vector
from kb.text_vectors import TextVectors, cosines_among, cosines_with

# The last places differ from the first only in their high bits.
PLACES = [0, 1, 2, 3, 1 << 16, (1 << 16) + 1, (1 << 21) + 2]
weights = st.dictionaries(st.sampled_from(PLACES), st.floats(0.1, 5))


def as_vector(row):
    places = np.flatnonzero(row)[::-1]
    return Vector(np.array(PLACES, np.int32)[places], row[places].astype(np.float32))


def unit_rows(table):
    return table / np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-9)


def as_table(given):
    return unit_rows(np.array([[one.get(place, 0.0) for place in PLACES] for one in given]))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "The of",
        "Viruses infect; a VIRUS's host_cell is infected 2 times.",
        "Guillain–Barré “syndrome” and BARRE\u0301, β-blockers\u00a0or fever–fever, 流感 \ud800 " + "x" * 50,
    ],
    ids=["empty", "stop words", "ASCII", "Unicode"],
)
def test_a_text_has_the_words_that_a_query_would_have(text):
    expected = weighting.unit_vector(weighting.damped(weighting.counted_words(text, "en")))
    assert dict(zip(*TextVectors("en").of(text), strict=True)) == pytest.approx(
        dict(zip(*expected, strict=True))
    )


@given(st.lists(weights, min_size=1, max_size=6))
def test_one_vector_with_many_gives_the_plain_cosines(rows):
    table = as_table(rows)
    query, *others = map(as_vector, table)
    assert cosines_with(query, others) == pytest.approx(table[1:] @ table[0], abs=1e-5)


@given(st.lists(weights, min_size=1, max_size=6))
def test_many_vectors_among_themselves_are_weighted_by_rarity(rows):
    table = as_table(rows)
    weighted = unit_rows(table * (np.log((len(table) + 1) / np.maximum(1, (table > 0).sum(axis=0))) + 0.5))
    assert cosines_among([*map(as_vector, table)]) == pytest.approx(weighted @ weighted.T, abs=1e-5)
