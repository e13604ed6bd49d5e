"""Finds the abbreviations that a text defines, in either order, and where it uses them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_BRACKETED = re.compile(r"[(\[]\s*((?:[^()\[\]\n]|\n(?!\s*\n)|\([^()\n]{1,8}\)){1,120}?)\s*(?:[)\]]|[;,:]\s)")
_CLAUSE_START = re.compile(r"(?s:.*)(?:[.;:!?]\s(?![a-z])|\s[(\[](?![^()\[\]]*[)\]])|\n\s*\n)")
_WORD = re.compile(r"[^\W_]+")
_TERM = re.compile(r"\S+")
_LAST_TERM = re.compile(r"[^\s(\[]+$")
_SHORT_FORM = re.compile(r"[^\W_][^\s=<>%]{0,13}(?: [^\s=<>%]{1,6})?")
_NO_SHORT_FORM = re.compile(
    r"[ivx]+|e\.?g\.?|i\.?e\.?|(?:[Ff]ig(?:ure|s)?|[Tt]able|see|and|or)\b.*|[\d.]+ .*"
)
_DIGITS = dict(
    zip(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"], "123456789", strict=True)
)
_LINKING_WORDS = frozenset(
    ["a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "s", "the", "to", "with"]
)
_NEVER_IN_A_NAME = frozenset(
    ["are", "been", "had", "has", "have", "is", "that", "was", "we", "were", "which"]
)
_SEARCHED_ONE_BY_ONE = 100
_LOOKED_BACK = 160
_SKIPPED_WORD_COST = 0.7
_COST_OF_A_TERM = 0.2


class Definition(NamedTuple):
    short: str
    short_start: int
    long_start: int
    long_end: int


def definitions(text: str) -> Iterator[Definition]:
    for bracket in _BRACKETED.finditer(text):
        inside, opening = bracket[1], bracket.start()
        if opening < 2 or not (text[opening - 1].isspace() or inside.isupper()):
            continue
        reach = max(0, opening - _LOOKED_BACK)
        before = text[reach:opening].rstrip()
        if _is_short_form(inside):
            clause = _CLAUSE_START.match(before)
            start = reach + (clause.end() if clause else 0)
            end = reach + len(before.rstrip("\"'”’"))
            if (long_start := _long_form_start(inside, text[start:end])) is not None:
                yield Definition(inside, bracket.start(1), start + long_start, end)
                continue
        term = _LAST_TERM.search(before[-14:])
        if term and len(inside) > len(short := term[0]) and _is_acronym(short) and _spells_out(short, inside):
            yield Definition(short, reach + len(before) - len(short), *bracket.span(1))


def uses(text: str, shorts: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    """Where each of these singular short forms stands, in the singular or the plural."""
    shorts = list(shorts)
    if len(shorts) > _SEARCHED_ONE_BY_ONE:
        # A book's glossary grows with the book, and most of it is absent from any one part.
        words = {*_WORD.findall(text)}
        words |= {singular(word) for word in words}
        shorts = [short for short in shorts if words.issuperset(_WORD.findall(short))]
    for short in shorts:
        start = text.find(short)
        while start >= 0:
            end = start + len(short)
            end += text[end : end + 1] == "s" and short[-1].isupper()
            if not text[max(0, start - 1) : start].isalnum() and not text[end : end + 1].isalnum():
                yield start, end, short
            start = text.find(short, end)


def singular(short: str) -> str:
    return short[:-1] if len(short) > 2 and short[-1] == "s" and short[-2].isupper() else short


def _is_short_form(text: str) -> bool:
    if not _SHORT_FORM.fullmatch(text) or _NO_SHORT_FORM.fullmatch(text) or not any(map(str.isalpha, text)):
        return False
    return not text.islower() or (2 <= len(text) <= 6 and " " not in text)


def _is_acronym(text: str) -> bool:
    return _is_short_form(text) and sum(map(str.isupper, text)) >= 2


def _spells_out(short: str, long: str) -> bool:
    return long[0].isalpha() and not long.isupper() and _long_form_start(short, long) == 0


def _long_form_start(short: str, before: str) -> int | None:
    """Where in `before` the words begin that best spell `short`. They run to its end."""
    letters = "".join(_WORD.findall(singular(short))).lower()
    terms = list(_TERM.finditer(before))[-min(len(letters) + 5, 2 * len(letters) + 1) :]
    if not terms or terms[-1][0] in _LINKING_WORDS:
        return None
    if len(letters) == 1:
        return terms[-1].start() if terms[-1][0][0].lower() == letters and len(terms[-1][0]) > 3 else None
    plainly = [term[0] for term in terms[-len(letters) :]]
    if "".join(term[0] for term in plainly).lower() == letters and all(
        len(term) > 3 and term.isalpha() for term in plainly
    ):
        return terms[-len(plainly)].start()
    best, best_score = None, -1.0
    parts: list[list[str]] = []
    for term in reversed(terms):
        written = term[0].lower()
        if (
            written in _NEVER_IN_A_NAME
            or (term[0] == short and len(short) > 2)
            or (not written.isalpha() and _is_aside(written))
        ):
            break
        parts.insert(0, [_DIGITS.get(word, word) for word in _WORD.findall(written)])
        if parts[0] and written not in _LINKING_WORDS and (score := _fit(letters, parts)) > best_score:
            best, best_score = term.start() + _lead_in(written, letters[0]), score
    return best if best is not None and len(before) - best > len(short) + 1 else None


def _lead_in(term: str, initial: str) -> int:
    """The length of what opens a term but not the name: a quotation mark, or another name and a slash."""
    return (term.find(f"/{initial}") + 1 if term[0] != initial else 0) or int(term[0] in "\"“'‘")


def _is_aside(term: str) -> bool:
    """Whether it ends an earlier bracket or clause, which no long form reaches across."""
    opened, closed = term.count("(") + term.count("["), term.count(")") + term.count("]")
    return closed > opened or (term[0] in "([" and term.rstrip(",")[-1] in ")]") or term[-1] in ":;"


def _fit(letters: str, terms: list[list[str]]) -> float:
    """One for each word whose initial is used, less a cost for each term that gives none; -1 for no fit.

    A term is the words between two spaces, as the three of "root-mean-square" are.
    """
    if not any(word[0] in letters for word in terms[0]):
        return -1.0
    words = [word for term in terms for word in term]
    initials = [word[0] for word in words if word not in _LINKING_WORDS]
    alphabetic = "".join(filter(str.isalpha, letters))
    # A chemical's name may open with its locants, as "5-fluorouracil" does.
    openings = [place for place, word in enumerate(terms[0]) if word[0] in (letters[0], alphabetic[0])]
    if openings and _is_within(alphabetic, "".join(words[openings[0] :])):
        used = _longest_common(initials, letters)
        telling = sum(any(word not in _LINKING_WORDS for word in term) for term in terms)
        if used * 2 >= telling or telling <= 3:
            return used - _SKIPPED_WORD_COST * max(0, telling - used) - _COST_OF_A_TERM * len(terms)
    elif (
        len(alphabetic) > 1
        and words[0].isalpha()
        and sorted(filter(str.isalpha, initials)) == sorted(alphabetic)
    ):
        return (
            len(initials) - 1.5 - _COST_OF_A_TERM * len(terms)
        )  # in another order, as in "myotonic dystrophy (DM)"
    return -1.0


def _is_within(letters: str, text: str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)


def _longest_common(initials: list[str], letters: str) -> int:
    row = [0] * (len(letters) + 1)
    for initial in initials:
        above = row[:]
        for place, letter in enumerate(letters):
            row[place + 1] = above[place] + 1 if initial == letter else max(row[place], above[place + 1])
    return row[-1]
