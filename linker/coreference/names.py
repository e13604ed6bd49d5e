"""How an entity's names and types are read, and the proper names that no knowledge base lists."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache

from kb.names import TOKEN, stem
from kb.search.analysis import is_stop_word
from linker.sentences import sentence_ranges


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PERSONAL_PRONOUNS = _words("he him his himself she her herself")
PRONOUNS = PERSONAL_PRONOUNS | _words(
    "i me my we us our you your it its itself they them their themselves who whom whose which that this there"
)
_HONORIFICS = _words("dr mr mrs ms prof professor sir dame")
_LEGAL_FORMS = _words("inc corp ltd llc plc gmbh")
_BODIES = _words(
    "academy agency association center centers centre clinic college committee company corp corporation "
    "council department foundation gmbh hospital inc institute institutes laboratories ltd ministry "
    "organisation organization pharmaceuticals school society university"
)
_NO_NAMES = PRONOUNS | _words(
    "january february march april may june july august september october november december monday tuesday "
    "wednesday thursday friday saturday sunday fig figure table section after although before during from "
    "however since when while yesterday today"
)
_WORD = re.compile(r"[^\W_]\.(?=\s)|[^\W_]+(?:[-'’‐][^\W_]+)*")
_ENDING = re.compile(r"(?:['’]s|\.|(?:-[a-z]{4,})+)$")
_LABEL = re.compile(r"[A-Z][A-Z ,/]{2,60}:|[IVX]+\b(?!\.)")
"""As "RESULTS:" in an abstract, and the numeral of "phase III"."""
_JOINER = re.compile(r"\.? ?\n?| (?:of|for|de|van|von|der|da|al|bin|&)(?: the| der)? ")
_SHARE_OF_CAPITALS_IN_A_HEADING = 0.9


class Class(IntEnum):
    """The types whose members are individuals, so that two may share a name."""

    OTHER = 0
    PLACE = 1
    PERSON = 2
    ORGANISATION = 3
    TIME = 4


# Wikidata's labels, and those of ACE, CoNLL and OntoNotes. A country is an organisation too, so places lead.
_LABELS = {
    Class.PLACE: _words("place location loc gpe fac facility country city") | {"geographic location"},
    Class.PERSON: _words("person people per human q5"),
    Class.ORGANISATION: _words("organisation organization org q43229"),
    Class.TIME: _words("time date"),
}


def class_of(labels: Iterable[str]) -> Class:
    folded = {label.strip().lower() for label in labels}
    return next((class_ for class_, own in _LABELS.items() if own & folded), Class.OTHER)


def guessed_type(name: str, before: str) -> str:
    """Of an unlinked name, by its own words and the text just before it."""
    words = name.lower().replace(".", " ").split()
    if name[:1].isupper() and len(words) > 1 and not _BODIES.isdisjoint(words):
        return "organisation"
    return "person" if _HONORIFICS & {*before.lower().replace(".", " ").split()[-1:], *words[:1]} else ""


@lru_cache(maxsize=1 << 17)
def name_words(name: str, language: str) -> tuple[str, ...]:
    """Its stems, without those such as "the", "Dr" and "Inc". The A of "hepatitis A" stays."""
    tokens = [token for token in TOKEN.findall(name) if token[0].isalnum() or token in "+#"]
    telling = [
        token
        for place, token in enumerate(tokens)
        if (token.isupper() and (place or len(token) > 1))
        or not (is_stop_word(token, language) or token.lower() in _HONORIFICS)
    ]
    if len(telling) > 1 and telling[-1].lower() in _LEGAL_FORMS:
        telling.pop()
    return tuple(map(stem, telling or tokens)) or (name.strip(),)


def proper_names(text: str, language: str) -> Iterator[tuple[int, int]]:
    """Runs of capitalised words, and codes such as BNT162b2. A sentence's first capital proves nothing."""
    sure, doubtful = [], []
    for start, end in sentence_ranges(text):
        words = [*_WORD.finditer(text, start, end)]
        telling = [word[0] for word in words if len(word[0]) > 3 and not is_stop_word(word[0], language)]
        capitals = sum(word[0].isupper() for word in telling)
        if len(telling) > 4 and capitals >= _SHARE_OF_CAPITALS_IN_A_HEADING * len(telling):
            continue
        for run in _runs(text, words, language):
            span = run[0].start(), run[-1].start() + len(_ENDING.sub("", run[-1][0]))
            if _LABEL.match(text, span[0]):
                continue
            if len(run) == 1 and run[0] is words[0] and run[0][0][1:].islower():
                doubtful.append(span)
            elif span[1] - span[0] > 2:
                sure.append(span)
    known = {word for start, end in sure for word in text[start:end].split()}
    yield from sorted([*sure, *(span for span in doubtful if text[span[0] : span[1]] in known)])


def _runs(text: str, words: list[re.Match[str]], language: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for word in words:
        written, lowered = word[0], word[0].lower()
        is_plain = lowered in _NO_NAMES or lowered in _HONORIFICS or is_stop_word(lowered, language)
        if not (written[0].isupper() or written[1:2].isupper()) or (is_plain and written[1:] == lowered[1:]):
            continue
        gap = text[run[-1].end() : word.start()] if run else ""
        # "University of Leeds" is one name, and "Maria Okafor of Leeds" two.
        is_broken = gap.split()[:1] in (["of"], ["for"]) and run[-1][0].lower() not in _BODIES
        if run and (is_broken or not _JOINER.fullmatch(gap)):
            yield run
            run = []
        run.append(word)
    if run:
        yield run
