"""Writes small MediaWiki dumps for tests."""

from xml.sax.saxutils import escape

import conceptary

_HEAD = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="en">
<siteinfo><sitename>Wikipedia</sitename><base>https://en.wikipedia.org/wiki/Main_Page</base>
<case>first-letter</case><namespaces><namespace key="0" case="first-letter"/>
<namespace key="6" case="first-letter">File</namespace>
<namespace key="14" case="first-letter">Category</namespace></namespaces></siteinfo>
"""
PREFIXES = """
@prefix : <https://en.wikipedia.org/wiki/> .
@prefix t: <urn:test:> .
@prefix wd: <http://www.wikidata.org/entity/> .
@prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


def write_dump(path, pages):
    """`pages` maps each title to its wikitext."""
    body = "".join(
        f"<page><title>{escape(title)}</title><ns>{14 if title.startswith('Category:') else 0}</ns>"
        f"<id>{number}</id><revision><id>{number}</id><model>wikitext</model>"
        f"<text>{escape(text)}</text></revision></page>\n"
        for number, (title, text) in enumerate(pages.items(), 1)
    )
    path.write_text(f"{_HEAD}{body}</mediawiki>\n", encoding="utf-8")
    return path


def build_kb(folder, pages, facts="", **options):
    """Builds `folder`/kb from wikitext and from Turtle that may use `PREFIXES`."""
    facts_file = folder / "facts.ttl"
    facts_file.write_text(PREFIXES + facts, encoding="utf-8")
    dump = write_dump(folder / "wiki.xml", pages)
    return conceptary.build(folder / "kb", dumps=[dump], facts=[facts_file], **options)
