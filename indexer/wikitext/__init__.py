"""Turns wikitext into clean prose with exact link spans.

The steps run in MediaWiki's own order, each from text to text; `parser` lists them.
"""

from indexer.wikitext.parser import PAGE_NAMESPACES, parse_page

__all__ = ["PAGE_NAMESPACES", "parse_page"]
