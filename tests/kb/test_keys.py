from tests.wikis import build_kb


def keys(folder, pages, *titles):
    kb = build_kb(folder, pages)
    return [kb.show(title).key for title in titles]


def test_a_key_follows_its_page_through_moves_even_when_the_redirects_go(tmp_path):
    assert keys(tmp_path, {"Grippe": "An illness."}, "Grippe") == ["Grippe"]
    assert keys(tmp_path, {"Flu": "An illness.", "Grippe": "#REDIRECT [[Flu]]"}, "Flu") == ["Grippe"]
    moved_again = {"Influenza": "An illness.", "Flu": "#REDIRECT [[Influenza]]"}
    assert keys(tmp_path, moved_again, "Influenza") == ["Grippe"]
    assert keys(tmp_path, {"Influenza": "An illness."}, "Influenza", "Flu", "Grippe") == ["Grippe"] * 3


def test_a_new_page_at_a_former_title_gets_a_key_of_its_own(tmp_path):
    build_kb(tmp_path, {"Cell": "A unit of life."})
    build_kb(tmp_path, {"Cell (biology)": "A unit of life.", "Cell": "#REDIRECT [[Cell (biology)]]"})
    pages = {"Cell (biology)": "A unit of life.", "Cell": "A room."}
    assert keys(tmp_path, pages, "Cell (biology)", "Cell") == ["Cell", "Cell#2"]


def test_a_concept_that_returns_has_its_old_key(tmp_path):
    build_kb(tmp_path, {"Grippe": "An illness."})
    build_kb(tmp_path, {"Flu": "An illness.", "Grippe": "#REDIRECT [[Flu]]"})
    build_kb(tmp_path, {"Fever": "A sign."})
    assert keys(tmp_path, {"Flu": "An illness."}, "Flu") == ["Grippe"]


def test_a_page_that_takes_in_another_keeps_its_own_key(tmp_path):
    build_kb(tmp_path, {"Flu": "An illness.", "Grippe": "An illness too."})
    assert keys(tmp_path, {"Flu": "An illness.", "Grippe": "#REDIRECT [[Flu]]"}, "Flu") == ["Flu"]
