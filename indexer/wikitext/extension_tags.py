"""Comments, and the tags whose content is not the page's wikitext: references, galleries, nowiki, math."""

import re

from indexer.wikitext.marks import GAP, SEAM, literal

_FORMULAS = "math|chem|ce"
_HIDDEN = (
    "ref|references|gallery|imagemap|timeline|score|graph|hiero|mapframe|maplink|categorytree|inputbox|"
    "templatedata|templatestyles|indicator|includeonly|pre|source|syntaxhighlight|section|style|script"
)
_NAMES = f"nowiki|{_FORMULAS}|{_HIDDEN}"
# A reference's name may hold angle brackets, as in name="p<0.05".
_ATTRIBUTES = r'(?:[^<>]*+>|(?:[^<>"]++|"[^"\n]*+")*+>)'
_OPENING = re.compile(rf"<(?:!--|(?i:({_NAMES}))(?=[\s/>]){_ATTRIBUTES})")
_CLOSING = {name: re.compile(rf"</(?i:{name})\s*>") for name in _NAMES.split("|")}
_READABLE_FORMULA = re.compile(r"[^\\{}_&\n]{1,40}")


def strip_extension_tags(wikitext: str) -> str:
    pieces = []
    position = 0
    never_closed: set[str] = set()
    while opening := _OPENING.search(wikitext, position):
        pieces.append(wikitext[position : opening.start()])
        position = opening.end()
        if opening[1] is None:
            position = _after_comment(wikitext, opening)
            continue
        name = opening[1].casefold()
        content = ""
        if name in _CLOSING and name not in never_closed and not opening[0].endswith("/>"):
            if closing := _CLOSING[name].search(wikitext, position):
                content, position = wikitext[position : closing.start()], closing.end()
            else:
                never_closed.add(name)
        pieces.append(_shown(name, content))
    pieces.append(wikitext[position:])
    return "".join(pieces)


def _after_comment(wikitext: str, opening: re.Match[str]) -> int:
    closing = wikitext.find("-->", opening.end())
    if closing < 0:
        return len(wikitext)
    end = closing + len("-->")
    # A comment on a line of its own does not split the paragraph around it.
    fills_line = wikitext.endswith("\n", 0, opening.start()) and wikitext.startswith("\n", end)
    return end + fills_line


def _shown(name: str, content: str) -> str:
    if name == "nowiki" or (name in _FORMULAS.split("|") and _READABLE_FORMULA.fullmatch(content)):
        return SEAM + literal(content)
    return GAP
