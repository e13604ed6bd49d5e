"""Generates a large wiki from a small one, and a large vocabulary."""

import csv
import random
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from urllib.parse import quote, unquote

import numpy as np
from xopen import xopen

from benchmarks.inputs import Wiki

MOST_COPIES = len(ascii_lowercase)

_IDS_A_COPY = 10**10
_WIKIPEDIA = "<https://en.wikipedia.org/wiki/"
_KEPT_WORDS = """a an and are as at be by can for from has have in is it list may of on or refer that the this
to was which with category file image redirect disambiguation thumb see also references external links"""
# Markup is passed over, and the group is the first letter of any other word.
_WORD = re.compile(
    rb"<(?:model|format|timestamp|ip)>[^<]*|<redirect title=|<[^>]*>|&lt;/?\w+|&(?:amp;)?#?\w+;|https?://[^\s<|\]]*"
    rb"|\{\{[^|{}<]*|\| *\w+ *=|__\w+__|(?i:%b)\b|([A-Za-z])[A-Za-z']*"
    % "|".join(_KEPT_WORDS.split()).encode()
)
_PAGE = re.compile(rb"<page>\s*<title>([^<]*)</title>.*?</page>", re.DOTALL)
_NAMES_A_TERM = 3
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class Renamer:
    """Copy n has the first letter of each word n places on in the alphabet.

    So it has the shape, links and ambiguity of the original, with words and names of its own.
    """

    def __init__(self, text: bytes) -> None:
        self._bytes = np.frombuffer(text, np.uint8)
        self._initials = np.fromiter((word.start() for word in _WORD.finditer(text) if word[1]), np.int64)

    def copy(self, n: int) -> bytes:
        moved, renamed = np.arange(256, dtype=np.uint8), self._bytes.copy()
        for alphabet in (ascii_lowercase, ascii_uppercase):
            moved[[*alphabet.encode()]] = np.roll([*alphabet.encode()], -n)
        renamed[self._initials] = moved[renamed[self._initials]]
        return renamed.tobytes()


def enlarged_wiki(wiki: Wiki, copies: int, folder: Path) -> Wiki:
    """Plain XML. A page whose title an earlier copy has is left out."""
    made = Wiki(f"{copies} × {wiki.name}", [folder / f"wiki-{copies}.xml"], folder / f"facts-{copies}.ttl")
    with xopen(wiki.dumps[0], "rb") as source:
        head, opening, pages = source.read().partition(b"<page>")
    renamer, titles = Renamer(opening + pages), set()
    with made.dumps[0].open("wb") as dump:
        dump.write(head)
        for n in range(copies):
            for page in _PAGE.finditer(renamer.copy(n)):
                if page[1] not in titles:
                    titles.add(page[1])
                    dump.write(_renumbered(page[0], n * _IDS_A_COPY))
        dump.write(b"</mediawiki>\n")
    facts = wiki.facts.read_text(encoding="utf-8")
    made.facts.write_text("\n".join([facts, *_copied_facts(facts, copies)]), encoding="utf-8")
    return made


def _renumbered(page: bytes, shift: int) -> bytes:
    return re.sub(rb"(?<=<id>)\d+", lambda number: b"%d" % (int(number[0]) + shift), page)


def _copied_facts(facts: str, copies: int) -> Iterator[str]:
    """Those of pages, which stand one page a line. Each copy has identifiers of its own."""
    for title, rest in re.findall(rf"^{_WIKIPEDIA}(\S+)> (.* \.)$", facts, re.MULTILINE):
        renamer = Renamer(unquote(title).replace("_", " ").encode())
        for n in range(1, copies):
            own = re.sub(r'(wd:Q|wdt:P\d+ "[A-Z]?)(?=\d)', rf"\g<1>{n}00", rest)
            yield f"{_WIKIPEDIA}{quote(renamer.copy(n).replace(b' ', b'_'))}> {own}"


def write_vocabulary(path: Path, names: int, real: list[str]) -> Path:
    """Each name has its term's made-up word, and some words of a `real` name. The first terms are those."""
    chance, made_up = random.Random(1), map(_made_up_word, count(len(_SYLLABLES) ** 2))
    real = real[: names // _NAMES_A_TERM]
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "name", "synonyms", "type"])
        for number in range(names // _NAMES_A_TERM):
            word, listed = next(made_up), []
            for _ in range(_NAMES_A_TERM):
                words = chance.choice(real).split()[-chance.randint(1, 3) :]
                words.insert(chance.randint(0, len(words)), word)
                listed.append(" ".join(words))
            title = real[number] if number < len(real) else listed[0]
            table.writerow([f"X:{number}", title, "|".join(listed[1:]), "disease"])
    return path


def _made_up_word(number: int) -> str:
    rest, last = divmod(number, len(_SYLLABLES))
    return (_made_up_word(rest) if rest else "") + _SYLLABLES[last]
