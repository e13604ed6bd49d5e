"""Marks the links to articles, and reduces every other link to the text that it shows."""

import re
import unicodedata
from itertools import chain
from urllib.parse import unquote

from indexer.titles import decode_entities, normalise_title
from indexer.wikitext.marks import GAP, LINK_END, LINK_START, NUMBER_END, Target, mark_link
from indexer.wikitext.nesting import replace_outermost
from indexer.wikitext.prefixes import Destination, Prefixes
from indexer.wikitext.tokens import evaluate
from kb.site import Site

# The last branch passes over the inner pair of "[[Benzopyrene|benzo[a]]]".
_DELIMITERS = re.compile(
    r"\[\[[^\[\]]*+\]\](?P<whole>)|\[\[(?!\[)(?P<open>)|\]\](?P<close>)|\[[^\[\]\n]*+\](?=\]\])"
)
# Nine links in ten have no prefix, fragment or escape, and take a short way.
_PLAIN = re.compile(r"\[\[(?! )([^\[\]|:#%&\n]++)(?<! )(?:\|([^\[\]\n]++))?\]\]")
_STRAY_BRACKETS = ("[[", "]]", "{{", "}}")
_EXTERNAL = re.compile(
    r"\[(?i:(?:[a-z]{3,6}:)?//|mailto:|news:)[^\s\[\]<>]*+[ \t]*+"
    r"((?:[^\[\]\n]++|\[\[[^\[\]\n]*+\]\]|\[\w*+\])*+)\]?"
)
# Under whatever heading, in whatever language, such an item is a source and no prose.
_ITEM_OF_ONE_URL = re.compile(rf"\n[*#]++ *+(?:\[https?://[^\[\]\n]*+\]|https?://\S++)[ .{GAP}]*+(?=\n|$)")
_PREFIXED_TARGET = re.compile(r"\[\[([^\[\]|:\n]++:[^\[\]|\n]++)(?:\||\]\])")
_QUALIFIER = re.compile(r" ?\([^()]*\)$|, [^,]*$")
_SHOWS_NOTHING = {Destination.FILE, Destination.CATEGORY, Destination.OTHER_LANGUAGE}

# Alphabets that put spaces between words. A trail in Chinese, Japanese or Thai would take the whole clause.
_SPACED_SCRIPTS = chain(range(0xE00), range(0x10A0, 0x1100), range(0x1E00, 0x2000))
_TRAIL_LETTERS = "".join(
    letter for letter in map(chr, _SPACED_SCRIPTS) if unicodedata.category(letter) in ("Ll", "Lo", "Mn", "Mc")
)
_ENGLISH_TRAIL = re.compile(f"({LINK_END}[0-9]+{NUMBER_END})([a-z]+)")
_ANY_TRAIL = re.compile(f"({LINK_END}[0-9]+{NUMBER_END})([{_TRAIL_LETTERS}]+)")


class LinkReader:
    """Reads the links of one page. `targets` holds what the numbers in its marks stand for."""

    def __init__(self, site: Site) -> None:
        self.targets: list[Target] = []
        self._site = site
        self._prefixes = Prefixes(site)

    def article(self, written: str) -> Target | None:
        """The article that a link's target names, if it names one."""
        destination, rest = self._prefixes.split(written.strip().removeprefix(":"))
        return self._target(rest) if destination is Destination.ARTICLE else None

    def categories(self, wikitext: str) -> tuple[str, ...]:
        links = map(self._prefixes.split, _PREFIXED_TARGET.findall(wikitext))
        targets = (self._target(rest) for destination, rest in links if destination is Destination.CATEGORY)
        return tuple(dict.fromkeys(target.title for target in targets if target))

    def mark(self, wikitext: str) -> str:
        wikitext = _EXTERNAL.sub(_label, _ITEM_OF_ONE_URL.sub("\n", wikitext))
        marked = replace_outermost(wikitext, _DELIMITERS, self._evaluate)
        for brackets in _STRAY_BRACKETS:
            marked = marked.replace(brackets, "")
        trail = _ENGLISH_TRAIL if self._site.language == "en" else _ANY_TRAIL
        return trail.sub(r"\2\1", marked)

    def _evaluate(self, markup: str) -> str:
        if (plain := _PLAIN.fullmatch(markup)) and (title := normalise_title(plain[1], self._site)):
            return self._marked(plain[2] or plain[1], Target(title, False))
        shown = evaluate(markup, lambda *_: GAP, self._render) if "[[" in markup[2:] else markup
        # It holds no other link, or the tokenizer refused the target.
        if shown is not None and shown.startswith("[[") and shown.endswith("]]"):
            target, bar, anchor = shown[2:-2].partition("|")
            return self._render(target, anchor if bar else None)
        return GAP if shown is None else shown

    def _render(self, written: str, anchor: str | None) -> str:
        if LINK_START in written:  # No title, and cutting it up would part a link's marks.
            return written if anchor is None else f"{written}|{anchor}"
        target = written.strip()
        is_inline = target.startswith(":")
        target = target.removeprefix(":")
        destination, rest = self._prefixes.split(target)
        if destination in _SHOWS_NOTHING and not is_inline:
            return GAP
        if anchor is None:
            anchor = target if destination in (Destination.CATEGORY, Destination.OTHER_NAMESPACE) else rest
            anchor = anchor.removeprefix("#")
        elif not anchor:  # The pipe trick.
            anchor = _QUALIFIER.sub("", rest)
        article = self._target(rest) if destination is Destination.ARTICLE else None
        # Of two nested links MediaWiki keeps the inner one.
        if article is None or LINK_START in anchor or "\n\n" in anchor:
            return anchor
        return self._marked(anchor.replace("\n", " "), article)

    def _marked(self, anchor: str, article: Target) -> str:
        self.targets.append(article)
        return mark_link(anchor, len(self.targets) - 1)

    def _target(self, written: str) -> Target | None:
        if "%" in written:
            written = unquote(written)
        title = normalise_title(written, self._site)
        if title is None:
            return None
        return Target(title, "#" in written and bool(decode_entities(written).partition("#")[2].strip()))


def _label(external_link: re.Match[str]) -> str:
    return external_link[1] or GAP
