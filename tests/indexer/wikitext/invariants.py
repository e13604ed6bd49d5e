"""What holds for every parsed page, and markup to try it on. The property tests and the fuzzer share both."""

import re

from indexer.titles import normalise_title
from kb.page import Page
from kb.site import Site

_PIECES = """
    [[ ]] [ ] {{ }} {{{ }}} | = == '' ''' ( ) , ; : . * # _ < > & {| |} ! ---- % %01 %5B s Cell é 😀
    <ref> </ref> <ref/> <!-- --> <nowiki> </nowiki> <nowiki/> <br> <b> <p> <li> <sup> </sup> <math>
    &amp; &nbsp; &#1; &#10; &#32; &shy; &# 1; File: Category: de: wikt: .png http:// __TOC__
    {{nowrap| {{convert| {{IPA| {{w| {{quote| {{dab}} {{x}} {{!}} #REDIRECT [[Cell]] [[a|b]] [[a|
"""
MARKUP = [*_PIECES.split(), " ", "\n", "\n\n", "\n*", "\x01", "\x02", "\u200e", "\u0301"]
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f]")
_LOOSE_SPACE = re.compile(r"\A\s|\s\Z|  | \n|\n |\n\n\n")


def check(page: Page, site: Site) -> None:
    assert not _LOOSE_SPACE.search(page.text), repr(page.text)
    for text in (page.text, page.description, *page.bold_names):
        assert not _CONTROL.search(text), repr(text)
        text.encode()  # No lone surrogate, which the store could not save.
    end = 0
    for link in page.links:
        assert end <= link.start < link.end <= len(page.text)
        anchor, end = page.text[link.start : link.end], link.end
        assert anchor == anchor.strip()
        assert "\n" not in anchor
    targets = {link.target for link in page.links}
    assert targets >= set(page.senses)
    for title in (*targets, *page.categories):
        assert normalise_title(title, site) == title
