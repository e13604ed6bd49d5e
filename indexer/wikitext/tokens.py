"""Reads one template or link, and those nested in it, from mwparserfromhell's token stream.

Its tree is seven times slower than its C tokenizer. The tokenizer backtracks over markup that is never
closed, so it gets one construct at a time, of bounded depth, and never a whole page.
"""

import re
from collections.abc import Callable
from typing import Any

from mwparserfromhell.parser import tokens
from mwparserfromhell.parser._tokenizer import CTokenizer

Argument = tuple[str | None, str]
"""A template argument's name, if it has one, and its value."""
RenderTemplate = Callable[[str, list[Argument]], str]
RenderLink = Callable[[str, str | None], str]

_MAX_DEPTH = 12
_MAX_LENGTH = 250_000  # A token takes some hundred bytes.
_BRACKETS = re.compile(r"\[\[|\]\]|\{\{|\}\}")
_OPENER_OF = {"]]": "[[", "}}": "{{"}
# Hidden from the tokenizer, because other steps read tags, entities, lines and URLs.
_MASKS = {"<": "\x10", "&": "\x11", "\n": "\x12", ":": "\x13", "/": "\x14"}
_MASK = str.maketrans(_MASKS)
_UNMASK = str.maketrans({mask: character for character, mask in _MASKS.items()})
_NEEDS_MASK = re.compile(f"[{''.join(_MASKS)}]")

_OPENERS = {tokens.TemplateOpen, tokens.WikilinkOpen, tokens.ArgumentOpen}
_SEPARATORS = {tokens.TemplateParamSeparator, tokens.WikilinkSeparator, tokens.ArgumentSeparator}


def evaluate(markup: str, render_template: RenderTemplate, render_link: RenderLink) -> str | None:
    """Renders `markup` from the inside out. None when it is deeper or longer than an editor would write."""
    if len(markup) > _MAX_LENGTH or _nests_too_deep(markup):
        return None
    masked = _NEEDS_MASK.search(markup) is not None
    stream: list[Any] = CTokenizer().tokenize(markup.translate(_MASK) if masked else markup, 0, True)

    enclosing: list[tuple[list[Argument], str | None, list[str]]] = []
    finished: list[Argument] = []
    name: str | None = None
    pieces: list[str] = []
    for token in stream:
        kind = type(token)
        if kind is tokens.Text:
            pieces.append(token["text"].translate(_UNMASK) if masked else token["text"])
        elif kind in _OPENERS:
            enclosing.append((finished, name, pieces))
            finished, name, pieces = [], None, []
        elif kind in _SEPARATORS:
            finished.append((name, "".join(pieces)))
            name, pieces = None, []
        elif kind is tokens.TemplateParamEquals:
            name, pieces = "".join(pieces), []
        elif kind is tokens.WikilinkClose:
            last = "".join(pieces)
            rendered = render_link(finished[0][1], last) if finished else render_link(last, None)
            finished, name, pieces = enclosing.pop()
            pieces.append(rendered)
        elif kind is tokens.TemplateClose:
            (_, template), *arguments = *finished, (name, "".join(pieces))
            finished, name, pieces = enclosing.pop()
            pieces.append(render_template(template, arguments))
        elif kind is tokens.ArgumentClose:
            default = "".join(pieces) if finished else ""
            finished, name, pieces = enclosing.pop()
            pieces.append(default)
    return "".join(pieces)


def _nests_too_deep(markup: str) -> bool:
    if markup.count("[[") + markup.count("{{") <= _MAX_DEPTH:
        return False
    opened: list[str] = []
    for bracket in _BRACKETS.findall(markup):
        if bracket not in _OPENER_OF:
            opened.append(bracket)
            if len(opened) > _MAX_DEPTH:
                return True
        elif opened and opened[-1] == _OPENER_OF[bracket]:
            opened.pop()
    return False
