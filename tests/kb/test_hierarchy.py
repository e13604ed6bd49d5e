import pytest

from kb.errors import InputError
from kb.hierarchy import Type, TypeHierarchy, closure

ITEM = "http://www.wikidata.org/entity/"
TYPES = TypeHierarchy(
    [
        Type(ITEM + "Q12136", "disease", []),
        Type("urn:t:diseases", "Diseases", []),
        Type("urn:t:infection", "infection", [ITEM + "Q12136", "urn:t:contagion"]),
        Type("urn:t:contagion", "contagion", ["urn:t:infection"]),
    ]
)


def test_a_walk_goes_nearest_first_and_stops_at_its_depth():
    edges = {"a": "bc", "b": "d", "c": "a", "d": "e", "e": ""}
    assert closure("a", edges.get) == list("abcde")
    assert closure("a", edges.get, depth=2) == list("abcd")
    assert closure("a", edges.get, depth=0) == ["a"]


def test_ancestors_are_found_through_a_cycle():
    assert TYPES.labels(TYPES.with_ancestors(["urn:t:contagion"])) == ["contagion", "infection", "disease"]


@pytest.mark.parametrize("name", ["Q12136", "q12136", "wd:Q12136", ITEM + "Q12136"])
def test_a_type_is_found_by_its_id(name):
    assert TYPES.resolve([name]) == {ITEM + "Q12136"}


def test_all_types_with_a_label_count():
    assert TYPES.resolve([" DISEASE "]) == {ITEM + "Q12136", "urn:t:diseases"}


def test_a_misspelt_type_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'infection'"):
        TYPES.resolve(["infektion"])
