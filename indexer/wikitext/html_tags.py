"""Removes the HTML tags that wikitext allows, and keeps what they mean for the text."""

import re

from indexer.wikitext.marks import BOLD, GAP

_BLOCKS = "p div center blockquote poem ul ol dl hr h1 h2 h3 h4 h5 h6 tr caption table"
_INLINE = (
    "i u s em strike del ins big small font span abbr cite code kbd samp tt var dfn q bdi bdo mark data time "
    "ruby rb rp rt rtc wbr sub sup noinclude onlyinclude includeonly nowiki ref references gallery math "
    "translate languages tvar"
)
_REPLACEMENTS = {
    **dict.fromkeys(_BLOCKS.split(), "\n\n"),
    **dict.fromkeys(_INLINE.split(), ""),
    **dict.fromkeys(("li", "dt", "dd"), "\n*"),
    **dict.fromkeys(("br", "td", "th"), "&#32;"),
    **dict.fromkeys(("b", "strong"), BOLD),
}
_TAG = re.compile(r"</?([A-Za-z][A-Za-z0-9]*+)(?:[\s/][^<>]*+)?>")
_FOOTNOTE_MARK = re.compile(r"<sup\b[^<>]*>(?:''+)?(?:\[(?!\[)|\[\[#|&#91;)[^<>]*</sup>")
# Run together, 10 and 6 would read as 106. "19th", "m2" and "Ca2+" are how people type the others.
_EXPONENT = re.compile(r"<sup(?:(?<=\d<sup)|(?<=\d</sub><sup))>(?=(?:[-−–+]|&minus;|'')*+(?:[\d(]|[a-z]\b))")


def strip_html_tags(wikitext: str) -> str:
    """Anything else in angle brackets is text, as in "p<0.05" or "List<T>"."""
    if "<" not in wikitext:
        return wikitext
    wikitext = _EXPONENT.sub("^", _FOOTNOTE_MARK.sub(GAP, wikitext))
    return _TAG.sub(lambda tag: _REPLACEMENTS.get(tag[1].lower(), tag[0]), wikitext)
