"""The last step on a paragraph: entities, spaces, and the debris that removed markup leaves."""

import re

from indexer.titles import decode_entities
from indexer.wikitext.marks import BOLD, GAP, LINK_END, LINK_START, NUMBER_END, SEAM, without_link_marks

_INVISIBLE = ("\xad", "\u200b", "\u200e", "\u200f", SEAM, "\ufeff")
_BRACKETED = re.compile(r"\(([^()]*+)\)")
_TRANSCRIPTION = re.compile(rf"{GAP}[/\[][^{GAP}{LINK_START}{LINK_END}]*+(?<=[/\]]){GAP}")
_CLAUSE_END = re.compile(r"([;,](?!\d))")
_FILLER_WORDS = (
    "pronounced|pronunciation|listen|ipa|or|and|also|often|usually|locally|colloquially|english|uk|us|see"
)
# What introduced a pronunciation or the like, such as "UK:" or "also pronounced".
_FILLER = re.compile(rf"(?:[^:]{{1,40}}:)?(?:[\s/:.\-–—\"\[\]{GAP}{BOLD}]|\b(?:{_FILLER_WORDS})\b)*+", re.I)
_GAP_BEFORE_PUNCTUATION = re.compile(rf"{GAP}[ {GAP}]*+(?=([,.;:!?)](?!\w))?)")
# In "fatal.<ref>…</ref>The" only the footnote keeps the words apart.
_GAP_BETWEEN_WORDS = re.compile(
    rf"{GAP}(?<=[a-zß-ÿа-я.,;:!?){NUMBER_END}]{GAP}){GAP}*+(?=[{LINK_START}{BOLD}]*+[A-Za-zÀ-ÿА-я]{{2}})"
)
_DANGLING_WORD = re.compile(rf" (?:or|and) {GAP}[ {GAP}]*+$")
_MISPLACED_START = re.compile(f"{LINK_START}[ {BOLD}{LINK_END}]")
_MISPLACED_END = re.compile(f"{LINK_END}(?<=[ {BOLD}]{LINK_END})")
_MARKED_LINK = re.compile(f"{LINK_START}([^{LINK_END}]*)({LINK_END}[0-9]+{NUMBER_END})")


def tidy(marked: str) -> str:
    if marked.isascii() and not ("&" in marked or "  " in marked or "\t" in marked):
        marked = marked.strip()
    else:
        marked = decode_entities(marked)
        for character in _INVISIBLE:
            marked = marked.replace(character, "")
        marked = " ".join(marked.split())
    if GAP in marked:
        marked = _GAP_BETWEEN_WORDS.sub(GAP + " ", _BRACKETED.sub(_without_empty_clauses, marked))
        marked = " ".join(_close_gaps(marked).split())
    if LINK_START in marked and (_MISPLACED_START.search(marked) or _MISPLACED_END.search(marked)):
        marked = " ".join(_MARKED_LINK.sub(_tight_link, marked).split())
    if BOLD in marked:
        marked = _tight_bold(marked)
    return marked


def _without_empty_clauses(bracketed: re.Match[str]) -> str:
    inside = bracketed[1]
    if GAP not in inside or not _holds_whole_links(inside):
        return bracketed[0]
    parts = _CLAUSE_END.split(_TRANSCRIPTION.sub(GAP, inside))
    kept: list[str] = []
    for separator, clause in zip(["", *parts[1::2]], parts[::2], strict=True):
        is_empty = (GAP in clause or not clause.strip()) and _holds_whole_links(clause)
        if not (is_empty and _FILLER.fullmatch(without_link_marks(clause))):
            kept += separator, _DANGLING_WORD.sub("", clause)
    return f"({''.join(kept[1:]).strip(' ' + GAP)})" if kept else GAP


def _holds_whole_links(marked: str) -> bool:
    unmarked = without_link_marks(marked)
    return LINK_START not in unmarked and LINK_END not in unmarked


def _close_gaps(marked: str) -> str:
    """Joins the text around each gap, with no space or second comma before punctuation."""
    pieces: list[str] = []
    position = 0
    for gap in _GAP_BEFORE_PUNCTUATION.finditer(marked):
        before = marked[position : gap.start()]
        position = gap.end()
        if not gap[1]:
            pieces += before, " " if " " in gap[0] else ""
        elif before.endswith((" ", ",")):
            pieces.append(before.rstrip(" ,;"))
        else:
            pieces.append(before)
    pieces.append(marked[position:])
    closed = "".join(pieces)
    return closed.lstrip(" ,;:").removeprefix(". ") if marked.startswith(GAP) else closed


def _tight_link(link: re.Match[str]) -> str:
    """Moves spaces out of an anchor, and unmarks an anchor that is empty."""
    before, rest = link[1][: len(link[1]) - len(link[1].lstrip(" " + BOLD))], link[1].lstrip(" " + BOLD)
    anchor = rest.rstrip(" " + BOLD)
    return before + (anchor and LINK_START + anchor + link[2]) + rest[len(anchor) :]


def _tight_bold(marked: str) -> str:
    """Keeps a bold mark from hiding a doubled, leading or trailing space."""
    words: list[str] = []
    carried = ""
    for word in marked.split(" "):
        if word.strip(BOLD):
            words.append(carried + word)
            carried = ""
        else:
            carried = BOLD * ((len(carried) + len(word)) % 2)
    return " ".join(words) + carried if words else ""
