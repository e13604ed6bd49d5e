"""The harvest and its filters, offline: the pages come from a dump and the items from RDF."""

import tracemalloc
from contextlib import closing

import pytest

import conceptary
from indexer.filters.gazetteer import is_place
from indexer.filters.rules import shipped_text
from indexer.harvest.memo import Answers, Memo
from indexer.sources.spooled_dump import SpooledDump
from kb.page import Page, PageKind
from kb.site import Site
from tests.indexer.harvest import field
from tests.indexer.harvest.trials import Notes, contents, ids, store_of
from tests.wikis import build_kb, write_dump

MUST_KEEP = {
    "COVID-19", "SARS-CoV-2", "Coronavirus", "Yersinia pestis", "Omicron variant", "COVID-19 vaccine",
    "World Health Organization", "Centers for Disease Control and Prevention", "Remdesivir", "ACE2",
    "Fever", "Hospital", "Patient",
}  # fmt: skip
MUST_DROP = {"Tedros Adhanom", "Wuhan", "China", "Lombardy", "Osaka", "Boeing", "Professional sports"}


def build(folder, pages=field.PAGES, seeds="COVID-19", **options):
    return build_kb(folder, pages, field.wikidata(), seeds=seeds, **options)


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    return build(tmp_path_factory.mktemp("field"))


def with_text(kb):
    return {record.id for record in store_of(kb).concepts() if record.has_page}


def test_the_biomedical_profile_keeps_and_drops_what_it_must(kb):
    assert ids(kb) >= MUST_KEEP
    assert ids(kb).isdisjoint(MUST_DROP)


def test_info_counts_what_each_filter_removed(kb):
    info = kb.info()
    assert (info.seeds, info.profile) == (["COVID-19"], "biomedical")
    assert info.removed == {
        "places": 3,
        "people": 1,
        "organisations": 1,
        "sports": 1,
        "gazetteer": 2,
        "rare": 3,
    }


@pytest.mark.parametrize(
    ("title", "reason"),
    [
        ("Tedros Adhanom", "its type 'human' is among the people"),
        ("tedros", "it stands for 'Tedros Adhanom', and its type 'human'"),
        ("China", "among the places"),
        ("Osaka", "the gazetteer knows it as a place"),
        ("Bat", "1 page of the field links to it, and the profile asks for 2"),
        ("Ebola", "no page of the field links to it"),
    ],
)
def test_show_says_why_a_title_is_out(kb, title, reason):
    with pytest.raises(conceptary.NotFoundError, match=reason):
        kb.show(title)


def test_show_says_why_a_title_is_in(kb):
    assert kb.show("Covid").reason == "it is a seed"
    assert kb.show("Flu").reason == "it lies at depth 2, and 2 pages of the field link to it"
    assert kb.show("ACE2").reason.endswith("it has the identifier uniprot:Q9BYF1")


def test_a_filtered_title_stays_a_rival_of_the_concepts_names(kb):
    rivals = {(name.text, name.source) for name in store_of(kb).rival_names()}
    assert rivals >= {("Wuhan", "title"), ("Italy", "anchor"), ("Tedros", "redirect"), ("Ebola", "title")}


def test_a_backlink_gives_its_anchor_and_sentence_and_nothing_else(kb):
    assert ("GS-5734", 1) in {(name.text, name.links) for name in kb.show("Remdesivir").names}
    assert "GS-5734 was first tried" in store_of(kb).page("Ebola").text
    assert ids(kb).isdisjoint({"Ebola", "Congo"})
    assert store_of(kb).page("Astronomy") is None


def test_a_concept_past_the_depth_has_redirects_and_categories_but_no_text(kb):
    cough = kb.show("Tussis")
    assert (cough.id, cough.has_page, cough.categories) == ("Cough", False, ["Reflexes"])
    assert kb.search(categories="Physiology", category_depth=1).total == 1
    assert kb.show("COVID-19").categories == ["Viral diseases"]


def test_the_disambiguation_page_of_a_name_is_found_though_nothing_links_to_it(kb):
    assert kb.show("Coronavirus").disambiguations == ["Corona"]


def test_a_redirect_with_its_own_item_is_a_concept(kb):
    assert kb.show("Tylenol").types == ["drug brand"]


@pytest.mark.parametrize(
    ("depth", "read", "unread"),
    [(0, "COVID-19", "Fever"), (1, "Fever", "Influenza"), (3, "Cough", "Astronomy")],
)
def test_pages_are_read_through_the_depth(tmp_path, depth, read, unread):
    found = with_text(build(tmp_path, depth=depth, backlink_requests=0))
    assert read in found
    assert unread not in found


def test_a_category_seeds_its_pages_and_one_step_later_its_subcategories(tmp_path):
    options = {"seeds": "category:diseases", "backlink_requests": 0}
    pages = field.PAGES | {"Scurvy": "A lack. [[Category:Diseases]]"}
    assert with_text(build(tmp_path, pages, depth=0, **options)) == {"Scurvy"}
    assert with_text(build(tmp_path, pages, depth=1, **options)) == {"Scurvy", "COVID-19", "Influenza"}


def test_the_page_budget_takes_the_best_linked_first_and_says_what_it_left_out(tmp_path):
    pages = {"Seed": "[[A]] [[B]]", "A": "[[Y]] [[Z]]", "B": "[[Z]]", "Y": "Text.", "Z": "Text."}
    notes = Notes()
    kb = build(tmp_path, pages, "Seed", max_pages=4, min_links=1, progress=notes)
    assert ids(kb) - with_text(kb) == {"Y"}
    assert "4 pages left 1 of the linked titles within the depth unread, first of all 'Y'" in notes
    assert "'Y'" in kb.info().notes[0]


def test_backlinks_stop_at_enough_pages_and_at_their_budget(tmp_path):
    targets = " ".join(f"[[T{number}]]" for number in range(30))
    pages = {"Seed": targets, **{f"Fan {number}": "I like [[Seed]]." for number in range(30)}}
    kb = build(tmp_path, pages, "Seed", backlink_requests=2)
    assert store_of(kb).concept(0).linking_pages == 10
    assert "The backlink budget ran out before 21 concepts" in kb.info().notes[0]
    assert "A dump costs no requests, but --backlink-requests (now 2)" in kb.info().notes[0]
    assert "budget" not in str(build(tmp_path, pages, "Seed", backlink_requests=8).info().notes)


def test_a_seed_category_that_holds_only_empty_categories(tmp_path):
    pages = {"Category:Empty": "[[Category:Top]]", "Fever": "A sign."}
    with pytest.raises(conceptary.InputError, match="No concept is left"):
        build_kb(tmp_path, pages, seeds="Category:Top")


@pytest.mark.parametrize(
    ("seed", "message"),
    [
        ("Influensa", "no page 'Influensa'.*Did you mean 'Influenza'"),
        ("Category:Viral disease", "no pages in .*Did you mean 'Category:Viral diseases'"),
        ("Mercury", r"disambiguation page.*'Mercury \(element\)', 'Mercury \(planet\)'"),
        ("Talk:Fever", "no title of an article"),
        ("A|B", "no title of an article"),
        (" ", "no title of an article"),
    ],
)
def test_a_bad_seed_gets_advice_and_leaves_no_folder(tmp_path, seed, message):
    with pytest.raises(conceptary.InputError, match=message):
        build(tmp_path, seeds=seed)
    assert not (tmp_path / "kb").exists()


@pytest.mark.parametrize("seed", ["covid", "https://en.m.wikipedia.org/wiki/COVID-19#Signs", " COVID-19 "])
def test_a_seed_may_be_a_redirect_or_a_pasted_address(tmp_path, seed):
    assert build(tmp_path, seeds=seed, depth=0).show("COVID-19").reason == "it is a seed"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seeds": (), "depth": 1}, "--depth is for a harvest"),
        ({"depth": -1}, "--depth is -1"),
        ({"max_pages": 0}, "--max-pages is 0"),
        ({"min_links": -1}, "--min-links is -1"),
        ({"wiki": "http://127.0.0.1:1/api.php"}, "--wiki or from --dump"),
        ({"profile": "biomedcal"}, "Did you mean 'biomedical'"),
        ({"wikidata": "missing.json"}, "There is no file missing.json"),
    ],
)
def test_options_that_make_no_sense_are_refused(tmp_path, options, message):
    with pytest.raises(conceptary.InputError, match=message):
        build(tmp_path, **options)


def test_refiltering_goes_there_and_back_without_the_sources(tmp_path):
    kb = build(tmp_path)
    before = contents(kb)
    for source in ("wiki.xml", "facts.ttl"):
        (tmp_path / source).unlink()
    assert set(kb.refilter("everything").added) == MUST_DROP
    assert kb.show("Wuhan").types == ["prefecture-level city"]
    assert set(kb.refilter("biomedical").removed) == MUST_DROP
    assert contents(kb) == before


def test_an_edited_profile_keeps_and_drops_by_ancestry(tmp_path):
    text = shipped_text("biomedical").replace("keep = [", 'keep = ["Prefecture-level City", "protien",')
    (tmp_path / "mine.toml").write_text(text.replace("[drop]", '[drop]\nviruses = ["Q808"]'), "utf-8-sig")
    kb = build(tmp_path, profile=tmp_path / "mine.toml")
    assert {"Wuhan", "Yersinia pestis"} <= ids(kb)
    assert ids(kb).isdisjoint({"SARS-CoV-2", "China"})
    assert kb.info().notes == ["No concept has these types of the profile: 'protien'."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("keep = disease", "as TOML"),
        ('identifiers = ["MeSH", "drugbnk"]', "identifier 'drugbnk'. Did you mean 'drugbank'"),
        ("", "has no rules"),
        ('keeps = ["disease"]', "unknown field `keeps`"),
        ('keep = ["Q5"]\n[drop]\npeople = ["Q5 human"]', "both keeps and drops 'Q5 human'"),
    ],
)
def test_a_faulty_profile_is_refused(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(conceptary.InputError, match=message):
        build(tmp_path, profile=tmp_path / "mine.toml")


def test_a_whole_dump_is_filtered_only_when_asked(tmp_path):
    kb = build(tmp_path, seeds=())
    assert {"Wuhan", "Astronomy"} <= ids(kb)
    (tmp_path / "only.toml").write_text('keep = ["symptom"]\ndrop_other_types = true')
    kb.refilter(tmp_path / "only.toml")
    assert ids(kb) & {"Fever", "Wuhan", "Influenza", "Astronomy"} == {"Fever", "Astronomy"}


def test_a_harvest_without_types_says_so(tmp_path):
    kb = build_kb(tmp_path, field.PAGES, seeds="COVID-19")
    assert "No concept has a type" in kb.info().notes[0]


def test_the_gazetteer_spares_what_only_looks_like_a_place(tmp_path):
    assert all(map(is_place, ["Italy", "Netherlands", "Osaka", "Texas", "Asia", "Lyme, Connecticut"]))
    assert not any(
        map(is_place, ["Tartar", "Centre for Cholera Research, Bangladesh", "Mary, Queen of Scots"])
    )
    kb = build(tmp_path, {"Seed": "A [[mobile]] unit for [[reading]] in [[Nice]]."}, "Seed")
    assert ids(kb) == {"Seed", "Mobile", "Reading"}


def test_an_update_from_a_newer_dump_keeps_the_recipe_and_the_facts(tmp_path):
    kb = build(tmp_path)
    with pytest.raises(conceptary.InputError, match=r"built from wiki.xml. Give the new dump with --dump"):
        kb.update()
    found = kb.update(
        dumps=[write_dump(tmp_path / "new.xml", field.PAGES | {"Paracetamol": "Made from [[crown]]s."})]
    )
    assert (found.added, found.removed) == (["Crown"], [])
    assert "disease" in kb.show("COVID-19").types


def test_the_dump_is_not_held_in_memory(tmp_path):
    wiki = SpooledDump(Site(), tmp_path / "spool")
    tracemalloc.start()
    wiki.add_pages(Page(f"P{n}", PageKind.ARTICLE, text=f"{n} " * 20_000) for n in range(200))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert next(wiki.texts(["P7"]))["P7"].text.startswith("7 7")
    assert peak < 2_000_000
    wiki.close()


def test_a_damaged_answer_in_the_memo_says_what_to_do(tmp_path):
    with closing(Memo(tmp_path / "memo")) as memo:
        answers = Answers(memo, "text", str)
        answers.remember({"Fever": "A sign."})
        memo.run("UPDATE answers SET value = x'00'")
        with pytest.raises(conceptary.StorageError, match="delete it to fetch anew"):
            answers["Fever"]
