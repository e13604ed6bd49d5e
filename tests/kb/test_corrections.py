from concurrent.futures import ThreadPoolExecutor

import pytest

import conceptary
from conceptary import Correction
from kb.corrections import corrections_in_force
from kb.folder import KBFolder
from kb.store.reader import Store
from tests.wikis import build_kb

PAGES = {"Grippe": "An illness.", "Lead": "A metal."}


def in_force(tmp_path):
    folder = KBFolder(tmp_path / "kb")
    store = Store(folder.generation_path(folder.manifest().current))
    numbers = corrections_in_force(folder, store)
    return {name: None if number is None else store.concept(number).id for name, number in numbers.items()}


def table(folder, content):
    (folder / "corrections.csv").write_text(content)
    return folder / "corrections.csv"


@pytest.mark.parametrize(
    "content",
    [
        "name,concept\nlead,\nthe flu,Grippe\n",
        "Mention;Action;Concept ID\nlead;Block;-\n the  flu ;PIN;grippe\n",
    ],
)
def test_a_table_blocks_and_pins(tmp_path, content):
    build_kb(tmp_path, PAGES, corrections=[table(tmp_path, content)])
    assert in_force(tmp_path) == {"lead": None, "the flu": "Grippe"}


def test_commands_change_them_without_a_rebuild(tmp_path):
    kb = build_kb(tmp_path, PAGES)
    kb.block("Bugs", "AIDS")
    kb.pin("bug", "Grippe")
    kb.pin("aids", "Lead")
    kb.remove_corrections("aids")
    assert kb.corrections() == [Correction("bug", "pin", "Grippe"), Correction("AIDS", "block")]
    assert len(kb.generations()) == 1


def test_a_pin_follows_a_move_sleeps_while_its_concept_is_gone_and_wakes(tmp_path):
    build_kb(tmp_path, PAGES).pin("bug", "Grippe")
    build_kb(tmp_path, {"Flu": "An illness.", "Grippe": "#REDIRECT [[Flu]]"})
    assert in_force(tmp_path) == {"bug": "Flu"}
    assert build_kb(tmp_path, {"Lead": "A metal."}).corrections() == [
        Correction("bug", "pin", "Grippe", True)
    ]
    assert in_force(tmp_path) == {"bug": None}
    build_kb(tmp_path, {"Flu": "An illness."})
    assert in_force(tmp_path) == {"bug": "Flu"}


def test_a_pin_follows_a_page_into_the_one_that_it_is_merged_with(tmp_path):
    build_kb(tmp_path, PAGES | {"Flu": "An illness."}).pin("bug", "Grippe")
    build_kb(tmp_path, {"Flu": "An illness.", "Grippe": "#REDIRECT [[Flu]]"})
    assert in_force(tmp_path) == {"bug": "Flu"}


def test_a_pin_follows_a_term_that_joins_a_page(tmp_path):
    (tmp_path / "terms.csv").write_text("id,name\nMESH:D007251,Influenza\n")
    conceptary.build(tmp_path / "kb", vocabularies=[tmp_path / "terms.csv"]).pin("bug", "Influenza")
    build_kb(tmp_path, PAGES, ':Grippe wdt:P486 "D007251" .')
    assert in_force(tmp_path) == {"bug": "Grippe"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,concept\nlead,\nbug,Gripe\n", "Line 3 .* no concept 'Gripe'.*'Grippe'"),
        ("name,concept\nbug,Lead\nBugs,Grippe\n", "Line 3 .* contradicts"),
        ("name,concept\n,Lead\n", "Line 2 .* a name"),
        ("name,action,concept\nbug,pin,\n", "Line 2 .* needs a concept"),
        ("name,action\nbug,ban\n", "Line 2 .* Write block or pin"),
        ("name,article\nbug,Lead\n", "needs a header row"),
    ],
)
def test_a_wrong_row_is_named_and_changes_nothing(tmp_path, content, message):
    kb = build_kb(tmp_path, PAGES)
    with pytest.raises(conceptary.ConceptaryError, match=message):
        kb.add_corrections(table(tmp_path, content))
    with pytest.raises(conceptary.ConceptaryError, match=message):
        build_kb(tmp_path, PAGES, corrections=[table(tmp_path, content)])
    assert (kb.corrections(), len(kb.generations())) == ([], 1)


def test_simultaneous_changes_are_all_kept(tmp_path):
    kb, names = build_kb(tmp_path, PAGES), [f"name {number}" for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(kb.block, names))
    assert sorted(in_force(tmp_path)) == names


def test_a_damaged_file_is_not_overwritten(tmp_path):
    kb = build_kb(tmp_path, PAGES)
    (tmp_path / "kb/corrections.json").write_text('[{"name": "le')
    with pytest.raises(conceptary.StorageError, match="damaged"):
        kb.block("lead")
    assert (tmp_path / "kb/corrections.json").read_text() == '[{"name": "le'
