"""Replaces each template by the wikitext that it adds to a sentence, which for most is nothing."""

import re

from indexer.wikitext.inline_templates import Call, renderer_of
from indexer.wikitext.marks import GAP, literal
from indexer.wikitext.nesting import replace_outermost
from indexer.wikitext.tokens import Argument, evaluate

_DELIMITERS = re.compile(r"\{\{(?P<open>)|\}\}(?P<close>)")
_PARAMETER = re.compile(r"\{\{\{(?<!\{{4})[^{}|]*+(?:\|([^{}]*+))?\}\}\}")
_NAME = re.compile(r"\{\{([^|{}]*)")
_NAME_PREFIXES = re.compile(r"^(?:(?:safe)?subst:|msg:|template:) ?")


def expand_templates(wikitext: str, title: str) -> tuple[str, set[str]]:
    """The expanded text, and the lower-case names of the templates at its top level."""
    names = set()

    def render(written_name: str, arguments: list[Argument]) -> str:
        name = _canonical(written_name)
        if name == "pagename":
            return literal(title)
        if ":" in name:  # A parser function, whose first argument follows the colon.
            arguments = [(None, written_name.rpartition(":")[2]), *arguments]
        renderer = renderer_of(name)
        return (renderer and renderer(_call(arguments))) or GAP

    def expand(markup: str) -> str:
        written = _NAME.match(markup)
        name = _canonical(written[1]) if written else ""
        names.add(name)
        if name != "pagename" and renderer_of(name) is None:
            return GAP
        expanded = evaluate(markup, render, _link_as_written)
        return GAP if expanded is None or expanded.startswith("{{") else expanded

    if "{{" not in wikitext:
        return wikitext, names
    return replace_outermost(_PARAMETER.sub(r"\1", wikitext), _DELIMITERS, expand), names


def _canonical(written_name: str) -> str:
    return _NAME_PREFIXES.sub("", " ".join(written_name.replace("_", " ").lower().split()))


def _call(arguments: list[Argument]) -> Call:
    values = {}
    position = 0
    for name, value in arguments:
        if name is None:
            position += 1
        values[str(position) if name is None else name.strip()] = value.strip(" \t")
    return Call(values)


def _link_as_written(target: str, anchor: str | None) -> str:
    return f"[[{target}]]" if anchor is None else f"[[{target}|{anchor}]]"
