"""The harvest against the real MediaWiki."""

from collections import Counter
from contextlib import closing

import pytest

import conceptary
from indexer.sources.action_api import ActionApi
from indexer.sources.etiquette import Etiquette
from indexer.sources.live_wiki import LiveWiki
from tests.indexer.harvest import field
from tests.indexer.harvest.trials import Notes, contents, form, ids, store_of, texts_fetched
from tests.servers.mediawiki import install_wiki, running_wiki
from tests.wikis import write_dump

pytestmark = pytest.mark.servers

LARGE = {
    "Hub": " ".join(f"[[Spoke {number}]] [[Red link {number}]]" for number in range(120)),
    **{
        f"Spoke {number}": " ".join(
            [
                "[[Hub]] [[Axle]] [[Bolt]] [[Cog]] [[Dial]]",
                *(f"[[Category:Kind {kind}]]" for kind in range(12)),
                "Long text. " * 200,
            ]
        )
        for number in range(120)
    },
}


def test_the_api_and_the_dump_give_the_same_knowledge_base(tmp_path, harvested, field_endpoint):
    dump = write_dump(tmp_path / "wiki.xml", field.PAGES)
    offline = conceptary.build(tmp_path / "kb", seeds="COVID-19", dumps=[dump], wikidata=field_endpoint)
    assert contents(harvested) == contents(offline)
    assert {"Cough", "Tylenol", "World Health Organization"} <= ids(harvested)


def test_text_is_fetched_once_and_never_for_what_types_keep_out(harvest, wiki_proxy):
    harvest(backlink_requests=0)
    fetched = Counter(texts_fetched(wiki_proxy.requests))
    assert set(fetched.values()) == {1}
    assert "Influenza" in fetched
    assert fetched.keys().isdisjoint({"Wuhan", "Tedros Adhanom", "Cough"})


def test_batches_are_full_and_continuations_are_followed(tmp_path, start_wiki, start_proxy):
    wiki = start_wiki(LARGE, "en", "$wgAPIMaxResultSize = 60000;")
    proxy, notes = start_proxy(wiki.url), Notes()
    options = {"seeds": "Hub", "depth": 1, "backlink_requests": 0}
    kb = conceptary.build(tmp_path / "api", wiki=f"{proxy.url}/api.php", progress=notes, **options)
    offline = conceptary.build(tmp_path / "dump", dumps=[write_dump(tmp_path / "wiki.xml", LARGE)], **options)
    assert contents(kb) == contents(offline)
    forms = [form(request) for request in proxy.requests]
    assert {name for fields in forms for name in fields} >= {"rvcontinue", "clcontinue"}
    texts = [fields for fields in forms if "rvprop" in fields and "continue" not in fields]
    assert [len(fields["titles"].split("|")) for fields in texts] == [1, 50, 50, 20]
    assert not any("Red link" in fields.get("titles", "") for fields in forms)
    assert "Depth 1: reading 120 pages" in notes


def test_a_title_with_endless_backlinks_does_not_eat_the_budget(start_wiki, start_proxy):
    pages = {f"Fan {n}": "[[Idol]]" + " [[Aide]] [[Zealot]]" * (n < 3) for n in range(1_010)}
    proxy = start_proxy(start_wiki(pages).url)
    with closing(ActionApi(f"{proxy.url}/api.php", Etiquette(), Notes())) as api:
        wiki = LiveWiki(api)
        found = {
            t: linkers
            for batch in wiki.linkers(["Aide", "Idol", "Zealot"], 3)
            for t, linkers in batch.items()
        }
        assert {title: linkers.count for title, linkers in found.items()} == {
            "Aide": 3,
            "Idol": 500,
            "Zealot": 3,
        }
        assert [title for _, title in found["Idol"].first] == [f"Fan {n}" for n in range(50)]
        proxy.requests.clear()
        assert list(wiki.linkers(["Aide", "Idol", "Zealot"], 1)) == []
        assert len(proxy.requests) == 1


def test_depth_one_is_usable_while_the_harvest_goes_on(tmp_path, harvest, wiki_proxy):
    seen = []

    def look(request, forward):
        if "Influenza" in texts_fetched([request]):
            early = conceptary.open(tmp_path / "kb")
            seen.append((early.info().partial, early.show("Fever").has_page, "Cough" in ids(early)))
        return forward(request)

    wiki_proxy.hooks.append(look)
    assert not harvest().info().partial
    harvest()
    assert seen == [(True, True, False), (False, True, True)]


@pytest.mark.parametrize(
    ("seed", "message"),
    [
        ("Influensa", "Did you mean 'Influenza'"),
        ("Covid-19", "Did you mean 'COVID-19'"),
        ("Category:Virusses", "Did you mean 'Category:Viruses'"),
        ("Corona", "Name a sense: 'COVID-19', 'Coronavirus'"),
    ],
)
def test_a_bad_seed_gets_advice(tmp_path, harvest, seed, message):
    with pytest.raises(conceptary.InputError, match=message):
        harvest(seeds=seed)
    assert not (tmp_path / "kb").exists()


def test_any_page_of_a_wiki_leads_to_its_api(harvest, wiki_proxy):
    kb = harvest(wiki=f"{wiki_proxy.url}/index.php?title=Fever", depth=0)
    assert kb.info().sources[0] == f"{wiki_proxy.url}/api.php"


def test_a_server_that_is_no_wiki_is_named(harvest, sparql_proxy):
    with pytest.raises(conceptary.InputError, match="no MediaWiki page"):
        harvest(wiki=sparql_proxy.url)
    with pytest.raises(conceptary.InputError, match=r"no wiki at .*HTTP 404"):
        harvest(wiki=f"{sparql_proxy.url}/api.php")


def test_a_wiki_in_another_language(tmp_path, start_sparql):
    pages = {
        "Grippe": "Die '''Grippe''' macht [[Fieber]] und [[Übelkeit]]. [[Kategorie:Krankheit]]",
        "Influenza": "#WEITERLEITUNG [[Grippe]]",
        "Fieber": "Ein Zeichen. [[Bild:Thermometer.xyz|Ein Bild]]",
        "Grippe (Begriffsklärung)": "Es gibt:\n* [[Grippe]]\n* [[Grippe (Film)]]\n{{dab}}",
        "Category:Krankheit": "[[Kategorie:Medizin]]",
    }
    endpoint = start_sparql(
        field.wikidata()
        + """<https://de.wikipedia.org/wiki/%C3%9Cbelkeit> <http://schema.org/about> wd:Q1 .
        wd:Q1 wdt:P31 wd:Q2 ; skos:altLabel "Nausea"@de, "sickness"@en .
        wd:Q2 rdfs:label "Symptom"@de, "sign"@en ."""
    )
    folder = install_wiki(tmp_path / "wiki", [write_dump(tmp_path / "wiki.xml", pages)], "de")
    with running_wiki(folder) as wiki:
        kb = conceptary.build(
            tmp_path / "kb", seeds="Kategorie:Krankheit", wiki=wiki.api, wikidata=endpoint, min_links=1
        )
    assert (kb.info().language, ids(kb)) == ("de", {"Grippe", "Fieber", "Übelkeit"})
    assert kb.show("Influenza").disambiguations == ["Grippe (Begriffsklärung)"]
    assert kb.search(categories="Medizin", category_depth=1).total == 1
    assert (kb.show("Übelkeit").types, {n.text for n in kb.show("Übelkeit").names}) == (
        ["Symptom"],
        {"Übelkeit", "Nausea"},
    )


def test_the_wiki_names_the_item_of_a_page_that_has_no_sitelink_yet(start_wiki, harvest):
    wiki = start_wiki(field.PAGES)
    wiki.edit("Boeing", "A firm.")
    wiki.edit("Disease", f"A person, by mistake. <!--item {field.QIDS['Tedros Adhanom']}-->")
    with pytest.raises(conceptary.NotFoundError, match="among the people"):
        harvest(wiki=wiki.api, depth=1).show("Disease")


def test_backlinks_outside_the_prose_do_not_change_which_pages_are_chosen(tmp_path, start_wiki):
    pages = {
        "Seed": "[[Other]] [[Third]]",
        **{f"Boxed {n}": "Text.{{navbox|[[Seed]]}}" for n in range(10)},
        **{f"Old {n}": "About [[Seed]]." for n in range(10)},
        **{f"New {n}": f"About [[Seed]] and [[{'Other' if n % 2 else 'Third'}]]." for n in range(10)},
    }
    options = {"seeds": "Seed", "depth": 1, "min_links": 1}
    kb = conceptary.build(tmp_path / "api", wiki=start_wiki(pages).api, **options)
    offline = conceptary.build(tmp_path / "dump", dumps=[write_dump(tmp_path / "wiki.xml", pages)], **options)
    assert contents(kb) == contents(offline)
    assert {"Old 9", "New 0"} <= set(store_of(kb).article_titles())
