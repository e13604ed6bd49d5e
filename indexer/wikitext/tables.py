"""Removes tables, in wiki syntax and in HTML."""

import re

from indexer.wikitext.marks import GAP
from indexer.wikitext.nesting import replace_outermost

_WIKI_DELIMITERS = re.compile(rf"\n(?:[ \t:{GAP}]|<[^<>\n]*>)*+(?:\{{\|(?P<open>)|\|\}}(?P<close>))")
_HTML_DELIMITERS = re.compile(r"<(?i:table\b[^<>]*>(?P<open>)|/table\s*>(?P<close>))")
# What is left of a table that a template opens or closes, or of an infobox that is never closed.
_STRAY_ROW = re.compile(rf"\n[ \t:{GAP}]*+(?:\{{[|{{]|[|!]|(?:style|class|align|width|border)=).*")


def drop_tables(wikitext: str) -> str:
    wikitext = "\n" + wikitext
    if "{|" in wikitext:
        wikitext = replace_outermost(wikitext, _WIKI_DELIMITERS, lambda _: "\n\n")
    wikitext = replace_outermost(wikitext, _HTML_DELIMITERS, lambda _: "\n\n")
    return _STRAY_ROW.sub("\n", wikitext)
