import csv
import io
import json
import shlex
from urllib.parse import urldefrag

import pytest
from lxml import html

import conceptary
from linker.resolving.block import DEFAULT_MIN_SCORE
from tests.wikis import build_kb
from web.limits import LIMITS

BROWSER = {"Accept": "text/html,*/*;q=0.8"}


def page(client, url, status=200, **form):
    reply = client.open(
        url, method="POST" if form else "GET", data=form, headers=BROWSER, follow_redirects=True
    )
    assert (reply.status_code, reply.mimetype) == (status, "text/html"), url
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
    assert "unsafe" not in reply.headers["Content-Security-Policy"]
    return html.fromstring(reply.text)


def texts(tree, path):
    return [" ".join(element.text_content().split()) for element in tree.xpath(path)]


def hits(tree):
    return texts(tree, "//li[@class='hit']//h2")


def crawl(client, most):
    """Follows the site's own links, breadth first, and gives each page."""
    urls = ["/"]
    for url in urls:
        with client.get(url, headers=BROWSER) as reply:
            assert reply.status_code == 200, url
            if reply.mimetype == "text/html":
                yield url, (tree := html.fromstring(reply.text))
                found = (
                    urldefrag(link)[0] for link in tree.xpath("//@href | //@src") if link.startswith("/")
                )
                urls += [link for link in dict.fromkeys(found) if link not in urls][: most - len(urls)]


def test_every_link_works_and_wiki_text_stays_text(odd):
    pages = dict(crawl(odd, 150))
    assert {"/concepts/HIV/AIDS", "/concepts/100%25%20%22cure%22%3F", "/docs"} <= set(pages)
    for url, tree in pages.items():
        assert not tree.xpath(
            "//@onerror | //@style | //script[not(@src) and not(@type='application/json')]"
        ), url
        assert all(source.startswith("/static/") for source in tree.xpath("//@src")), url
    assert pages["/concepts/HIV/AIDS"].text_content().count("<img src=x onerror=alert(1)>") >= 4


def test_a_bare_wiki_and_a_bare_vocabulary_have_whole_sites(client_for, tmp_path):
    build_kb(tmp_path, {"Flu": "'''Flu''' is an illness."})
    (tmp_path / "terms.csv").write_text("id,name,parents\nT:1,Illness,\nT:2,Gout,T:1\n")
    conceptary.build(tmp_path / "terms", vocabularies=[tmp_path / "terms.csv"])
    assert "has no types" in dict(crawl(client_for(tmp_path / "kb"), 60))["/types"].text_content()
    assert "Gout" in dict(crawl(client_for(tmp_path / "terms"), 60))["/concepts/T:1"].text_content()


def test_home_shows_this_knowledge_base(client, starter):
    home = page(client, "/")
    assert texts(home, "//h1")[0].startswith(f"{starter.info().counts['concepts']} concepts")
    counts = texts(home, "//ul[@class='bars']//a[contains(@href, 'type:disease')]/span[@class='count']")
    assert counts == [str(starter.search(types="disease").total)]
    assert len(home.xpath("//ul[@class='tries']/li")) == 5


def test_a_facet_narrows_to_its_count_and_comes_off_again(client):
    start = page(client, "/search?type=disease")
    for facet in start.xpath("//ul[@class='facet']//a[not(@aria-current)]"):
        narrowed = page(client, facet.get("href"))
        assert texts(narrowed, "//*[@role='status']/strong")[0].split()[0] == texts(facet, "span[2]")[0]
        chips = narrowed.xpath("//a[@class='chip chosen']/@href")
        assert "/search?type=disease" in chips


def test_search_pages_corrects_and_takes_facts(client, starter):
    second = page(client, page(client, "/search").xpath("//a[@rel='next']/@href")[0])
    assert hits(second) == [hit.concept.title for hit in starter.search(limit=20, offset=20).hits]
    typo = page(client, "/search?q=influensa")
    assert texts(typo, "//p[@class='note']/a[1]") == ["influenza"]
    assert "Influenza" in texts(typo, "//mark")
    assert hits(page(client, "/search?q=&property=mesh&value=D007251")) == ["Influenza"]


def test_wrong_and_empty_searches_say_what_to_do(client):
    wrong = page(client, "/search?q=flu&type=diseaze", 400)
    assert "Did you mean 'disease'" in texts(wrong, "//*[@role='alert']")[0]
    assert wrong.xpath("//a[@class='chip chosen']/@href") == ["/search?q=flu"]
    assert "Search without them" in page(client, "/search?q=aspirin&type=city").text_content()
    assert "nothing at this address" in page(client, "/nothing", 404).text_content()


def test_a_concept_shows_its_names_rivals_and_uses(client):
    cell = page(client, "/concepts/Cell (biology)")
    senses = client.get("/api/senses?name=cell").json["senses"]
    share = senses[0]["links"] / sum(sense["links"] for sense in senses)
    assert f"{senses[0]['links']} {share:.0%}" in " ".join(texts(cell, "//table//td"))
    assert senses[1]["concept"]["title"] in texts(cell, "//*[@id='senses']")[0]
    assert {text.lower().rstrip("s") for text in texts(cell, "//ul[contains(@class, 'usages')]//mark")} >= {
        "cell"
    }
    assert "https://www.wikidata.org/wiki/Q2840" in page(client, "/concepts/Flu").xpath("//@href")
    assert "Cell (biology)" in texts(page(client, "/concepts/Cell", 404), "//main//a")


def test_only_wikipedia_gets_its_credit(client, odd):
    assert "https://en.wikipedia.org/wiki/Fever?action=history" in page(odd, "/concepts/Fever").xpath(
        "//@href"
    )
    assert "CC BY-SA" not in page(client, "/concepts/Fever").text_content()


def test_linked_text_is_shown_unchanged_with_a_curl_that_repeats_it(client):
    text = "\n🙂 <b>Flu</b> isn't $(fever)\n</script>"
    shown = page(client, "/link", text=text.replace("\n", "\r\n"), min_score="0.2")
    assert shown.xpath("//div[@class='text']")[0].text_content() == text
    _, url, *_, body = shlex.split(shown.xpath("//pre")[0].text_content().replace("\\\n", ""))
    mentions = client.post(url, json=json.loads(body)).json["mentions"]
    assert texts(shown, "//div[@class='text']/a") == [one["text"] for one in mentions] == ["Flu", "fever"]


def test_a_download_leaves_out_what_the_legend_hides(client):
    reply = client.post("/link", data={"text": "Flu and fever", "download": "csv", "hide": "symptom"})
    assert [row["concept"] for row in csv.DictReader(io.StringIO(reply.text))] == ["Influenza"]


def test_a_long_text_says_where_the_page_stops(client):
    shown = page(client, "/link", text="flu" + " " * LIMITS.page_characters + "fever")
    assert texts(shown, "//div[@class='text']/a") == ["flu"]
    assert len(shown.xpath("//tbody/tr")) == 2
    assert "first 200,000 characters" in shown.text_content()


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ({"text": " "}, "nothing to link"),
        ({"text": "my flu", "type": "diseaze"}, "Unknown type"),
        ({"text": "my flu", "min_score": "7"}, "min_score"),
        ({"text": "my flu", "file": (io.BytesIO(b"%PDF-1.4 cut"), "paper.pdf")}, "paper.pdf"),
    ],
)
def test_a_failed_link_says_why_and_keeps_the_text(client, form, said):
    shown = page(client, "/link", 400, **form)
    assert said in texts(shown, "//*[@role='alert']")[0]
    assert texts(shown, "//textarea") == [form["text"].strip()]


def test_the_slider_rests_on_the_linkers_own_minimum(client):
    assert page(client, "/link").xpath("//input[@name='min_score']/@value") == [str(DEFAULT_MIN_SCORE)]
    assert "min_score=0.35" in client.post("/link", data={"text": "flu", "min_score": "0.35"}).text


def test_a_searchs_json_link_asks_the_same(client):
    query = "q=influ&prefix=true&weight=body%3D0"
    [address] = page(client, f"/search?{query}").xpath("//a[.='JSON']/@href")
    assert client.get(address).json == client.get(f"/api/search?{query}&limit=20").json
