"""Finds the abbreviations that a text defines, in either order, and where it uses them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_BRACKETED = re.compile(r"[(\[]\s*((?:[^()\[\]\n]|\n(?!\s*\n)|\([^()\n]{1,8}\)){1,120}?)\s*(?:[)\]]|[;,:]\s)")
_CLAUSE_START = re.compile(r"(?s:.*)(?:[.;:!?]\s(?![a-z])|\s[(\[](?![^()\[\]]*[)\]])|\n\s*\n)")
_WORD = re.compile(r"[^\W_]+")
_LAST_TERM = re.compile(r"[^\s(\[]+$")
_SHORT_FORM = re.compile(r"[^\W_][^\s=<>%]{0,11}(?: [^\s=<>%]{1,6})?")
_NO_SHORT_FORM = re.compile(
    r"[ivx]+|(?i:e\.?g\.?|i\.?e\.?|fig(?:ure|s)?\b.*|table\b.*|see\b.*|and\b.*|or\b.*)|[\d.]+ .*"
)
_LINKING_WORDS = frozenset(
    ["a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "s", "the", "to", "with"]
)
_NEVER_IN_A_NAME = frozenset(
    ["are", "been", "had", "has", "have", "is", "that", "was", "we", "were", "which"]
)
_LOOKED_BACK = 160
_SKIPPED_WORD_COST = 0.7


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
    found = list(_WORD.finditer(before))[-min(len(letters) + 5, 2 * len(letters) + 1) :]
    words = [word[0].lower() for word in found]
    if len(letters) == 1:
        return found[-1].start() if words and words[-1][0] == letters and len(words[-1]) > 3 else None
    best, best_score = None, -1.0
    for first in range(len(words) - 1, -1, -1):
        if words[first] in _NEVER_IN_A_NAME or (words[first] == short.lower() and len(short) > 2):
            break
        if words[first] not in _LINKING_WORDS and (score := _fit(letters, words[first:])) > best_score:
            best, best_score = first, score
    if best is None:
        return None
    # A name does not start inside a compound, as "fluorouracil" would in "5-fluorouracil".
    while (
        best
        and len(words[best - 1]) <= 2
        and before[found[best - 1].end() : found[best].start()] in ("-", ",")
    ):
        best -= 1
    return found[best].start() if len(before) - found[best].start() > len(short) + 1 else None


def _fit(letters: str, words: list[str]) -> float:
    """One for each word whose initial is used, less a cost for each that is not; -1 if they do not fit."""
    initials = [word[0] for word in words if word not in _LINKING_WORDS]
    alphabetic = "".join(filter(str.isalpha, letters))
    spelt = "".join(words)
    if spelt[0] in (letters[0], alphabetic[0]) and _is_within(alphabetic, spelt):
        used = _longest_common(initials, letters)
        if used * 2 >= len(initials) or len(initials) <= 3:
            return used - _SKIPPED_WORD_COST * (len(initials) - used)
    elif len(alphabetic) > 2 and sorted(filter(str.isalpha, initials)) == sorted(alphabetic):
        return len(initials) - 1.0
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
