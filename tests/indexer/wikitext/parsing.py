"""Shorthand for parsing a piece of wikitext."""

from indexer.wikitext import parse_page
from kb.site import Site
from tests.indexer.wikitext.invariants import check

ENGLISH = Site()
GERMAN = Site(language="de", namespaces={"Datei": 6, "Vorlage": 10, "Kategorie": 14})


def parse(wikitext, title="Mask", site=ENGLISH, namespace=0):
    page = parse_page(title, namespace, 1, 2, wikitext, site)
    check(page, site)
    return page


def anchors(page):
    return [(page.text[link.start : link.end], link.target) for link in page.links]
