"""What a page's opening says about its subject: a one-sentence description, and its names in bold."""

import re
from itertools import takewhile

from indexer.wikitext.blocks import Block, Role
from indexer.wikitext.marks import BOLD, without_link_marks

_MAX_DESCRIPTION_LENGTH = 400
_MAX_NAME_LENGTH = 150
_PARAGRAPHS_TO_CONSIDER = 3
_SENTENCE_MARK = re.compile(r"[.!?][\"'”’]?(?= |$)|[。！？।]|[()]")
# A stray caption has no second sentence, and neither a full stop at its end nor one after a bold name.
_READS_AS_PROSE = re.compile(
    rf"[.!?。！？।:][\"'”’){BOLD}]*+$|\. (?<=[\w)]{{2}}\. )\w|^[^{BOLD}]*+{BOLD}[^.。।]*+[.。।]"
)
_TRAILING_BRACKET = re.compile(r"(.+?),? \(([^()]*)\)?")
_ACRONYM = re.compile(r"(?![IVX]+$)[A-Z][A-Za-z0-9-]{0,8}[A-Z0-9]s?")
_ABBREVIATION = re.compile(
    r"(?<![\w'’°/-])(?!(?<=\d )[a-z]$)"  # The "m" of "5 m" is a unit.
    r"(?:[^\W\d_]|(?:[^\W\d_]{1,2}\.)+[^\W\d_]|Mrs?|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Gen|Col|Lt|Capt|Rev|"
    r"Hon|No|Nos|Bros|vs|cf|ca|fl|viz|approx|lit|pl|syn|var|subsp|ssp|abbr|abbrev|Gr|Lat)$"
)
# In "hepatitis B. It spreads" the letter is no initial.
_SENTENCE_OPENER = re.compile(
    r" (?:It|Its|The|This|These|They|There|In|An?|He|She|As|When|Most|Some)\b(?!\.)"
)


def first_paragraph(blocks: list[Block]) -> str:
    """The lead's first real paragraph, with bold marks only. Stray captions and notices may precede it."""
    body = blocks[1:] if blocks and blocks[0].role is Role.HEADING else blocks
    lead = takewhile(lambda block: block.role is not Role.HEADING, body)
    paragraphs = [block.marked for block in lead if block.role is Role.PARAGRAPH][:_PARAGRAPHS_TO_CONSIDER]
    paragraphs = [without_link_marks(paragraph) for paragraph in paragraphs]
    return next(filter(_READS_AS_PROSE.search, paragraphs), paragraphs[0] if paragraphs else "")


def first_sentence(paragraph: str) -> str:
    window = paragraph[: _MAX_DESCRIPTION_LENGTH * 2]
    sentence = window[: _sentence_end(window)].replace(BOLD, "")
    if len(sentence) <= _MAX_DESCRIPTION_LENGTH:
        return sentence
    return (
        sentence[:_MAX_DESCRIPTION_LENGTH].rsplit(" ", 1)[0].rstrip(",;:")[: _MAX_DESCRIPTION_LENGTH - 1]
        + "…"
    )


def _sentence_end(paragraph: str) -> int:
    open_brackets = 0
    for mark in _SENTENCE_MARK.finditer(paragraph):
        before, after = paragraph[: mark.start()], paragraph[mark.end() :]
        if mark[0] == "(":
            open_brackets += ")" in after
        elif mark[0] == ")":
            open_brackets = max(open_brackets - 1, 0)
        elif not open_brackets and not _continues(before, after):
            return mark.end()
    return len(paragraph)


def _continues(before: str, after: str) -> bool:
    if before.count(BOLD) % 2 and BOLD in after:
        return True
    after = after.replace(BOLD, "")
    if after.startswith(" ") and (after[1:2].islower() or after[1:2] == "("):
        return True
    return _ABBREVIATION.search(before[-20:]) is not None and not _SENTENCE_OPENER.match(after)


def bold_names(paragraph: str) -> tuple[str, ...]:
    parts = paragraph.split(BOLD)
    names: list[str] = []
    # A bold run that is never closed has no part after it, and is no name.
    for before, bold, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        # Bold initials spell an acronym; a whole bold word may take a plural ending.
        in_word = _is_cased(before[-1:] + bold[:1]) or (len(bold) <= 3 and _is_cased(bold[-1:] + after[:1]))
        if not in_word and len(bold) <= _MAX_NAME_LENGTH:
            names += map(_without_punctuation, _names_in(bold.strip(" ,")))
    return tuple(dict.fromkeys(name for name in names if any(map(str.isalnum, name))))


def _names_in(bold: str) -> list[str]:
    """Editors often let the bold run on over a bracket with an acronym, translation or pronunciation."""
    if found := _TRAILING_BRACKET.fullmatch(bold):
        name, bracketed = found.groups()
        if _ACRONYM.fullmatch(bracketed):
            return [name, bracketed]
        if ": " in bracketed or not bold.endswith(")"):
            return [name]
    return [bold]


def _is_cased(letters: str) -> bool:
    return len(letters) == 2 and all(letter.islower() or letter.isupper() for letter in letters)


def _without_punctuation(bold: str) -> str:
    name = bold.strip(' ,;:"“”„«»')
    if name.startswith("(") and name.endswith(")") and name.count("(") == 1:
        name = name[1:-1]
    if name.count("(") != name.count(")"):
        name = name.strip("() ")
    if name.endswith(".") and name.count(".") == 1 and len(name.rpartition(" ")[2]) > 5:
        name = name[:-1]
    return name.strip()
