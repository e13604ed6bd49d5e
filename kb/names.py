"""Normalises names, so that the ways of writing one name share one key."""

import re
import unicodedata
from functools import lru_cache

NORMALISER_VERSION = 1
"""Raise it with any change to the keys: whatever was compiled from them is stamped with it."""

_LONGEST_ACRONYM = 4
_APOSTROPHES = "'’ʼ′"
_DASHES = "\\-\u2010-\u2013\u2212"
_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff"
_MARKS = "".join(chr(code) for code in range(0x300, 0x2100) if unicodedata.category(chr(code))[0] == "M")
_SMALL_DIGITS = "²³¹\u2070\u2074-\u2079\u2080-\u2089"
_GREEK = "\u0370-\u03ff\u1f00-\u1fff"
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W\d_ʼ{_SMALL_DIGITS}{_GREEK}{_UNSPACED}]"

# Spaces, hyphens and apostrophes are no tokens, and a change of script or to digits starts a new one,
# so "COVID-19" equals "covid19", and "IFNβ" equals "IFN beta". A blank line is one: no name spans it.
TOKEN = re.compile(
    rf"({_LETTER}+(?:[{_MARKS}\u00ad]+{_LETTER}*)*(?:[{_APOSTROPHES}][sSt]\b)?"
    rf"|[\d{_SMALL_DIGITS}]+"
    rf"|[{_GREEK}][{_GREEK}{_MARKS}]*"
    rf"|[^\s_{_DASHES}{_APOSTROPHES}{_INVISIBLE}]"
    r"|\n[^\S\n]*\n)"
)
POSSESSIVE = re.compile(rf"[{_APOSTROPHES}][sS]$")
_SILENT = re.compile(rf"[\u0300-\u036f\u00ad{_APOSTROPHES}]")
_GREEK_NAMES = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξοπρστυφχψω"
}
_QUALIFIER = re.compile(r" \([^()]+\)$")

_LIGATURE, _SHORTEST_WITH_LIGATURE = re.compile(r"[ao]e(?!s?$)"), 6  # oedema, anaemia
_SHORTEST_PLURAL, _NO_PLURALS = 4, ("ss", "us", "is")  # abscess, virus, arthritis
# Each rule is the shortest word it applies to, its endings, how many letters go, and what comes instead.
# A stem need not be a word: it is enough that both forms arrive at the same one.
_STEM_RULES = [
    (6, ("our",), 3, "or"),  # tumour
    (5, ("bre", "tre"), 2, "er"),  # fibre
    (9, ("isation",), 7, "ization"),
    (5, ("ie",), 2, "y"),  # antibodies
    (5, ("se", "xe", "ze", "oe", "ae", "che", "she"), 1, ""),  # viruses, rashes, mosquitoes, vertebrae
    (7, ("sis",), 3, "s"),  # metastasis, metastases
    (5, ("i",), 1, "us"),  # thrombi
    (8, ("ium", "lum", "tum", "rion"), 2, "a"),  # bacterium, flagellum, mitochondrion
]
_ENDINGS = tuple(ending for _, endings, _, _ in _STEM_RULES for ending in endings)


def fold(token: str) -> str:
    """A token without case, accents or possessive, and a Greek letter by its name."""
    folded = _plain(token).casefold()
    return _GREEK_NAMES.get(folded, folded)


def folded_words(text: str) -> list[str]:
    """The folded words and numbers of a text, without its punctuation."""
    return [fold(token) for token in TOKEN.findall(text) if token[0].isalnum()]


@lru_cache(maxsize=1 << 17)
def stem(token: str) -> str:
    """A folded token, the same for singular and plural, and for British and American spelling."""
    word = fold(token)
    if len(word) >= _SHORTEST_WITH_LIGATURE:
        word = _LIGATURE.sub("e", word)
    if len(word) >= _SHORTEST_PLURAL and not word.endswith(_NO_PLURALS):
        word = word.removesuffix("s")
    if word.endswith(_ENDINGS):
        for shortest, endings, cut, instead in _STEM_RULES:
            if len(word) >= shortest and word.endswith(endings):
                word = word[:-cut] + instead
    return word


def acronym(token: str) -> str | None:
    """The key of a short token whose case tells it from a word (AIDS, WHO, mRNA, ICUs); else None."""
    if token[1:].islower() or not token[0].isalpha():
        return None
    letters = _plain(token)
    if letters.endswith("s") and letters[-2:-1].isupper() and len(letters) > 2:
        letters = letters[:-1]
    return letters if len(letters) <= _LONGEST_ACRONYM and letters[1:] != letters[1:].lower() else None


@lru_cache(maxsize=1 << 17)
def name_key(name: str) -> str:
    """The stems of a name's tokens, with a space between them. A lone acronym keeps its case."""
    tokens = TOKEN.findall(name)
    return (len(tokens) == 1 and acronym(tokens[0])) or " ".join(map(stem, tokens))


def without_qualifier(title: str) -> str:
    """ "Cell" for "Cell (biology)"."""
    return _QUALIFIER.sub("", title)


def trigrams(name: str) -> set[str]:
    """The character trigrams of a name's words, whatever their order."""
    return set().union(*map(_trigrams_of_token, TOKEN.findall(name)))


@lru_cache(maxsize=1 << 15)
def _trigrams_of_token(token: str) -> list[str]:
    padded = f"_{stem(token)}_" if token[0].isalnum() else ""
    return [padded[start : start + 3] for start in range(len(padded) - 2)]


def _plain(token: str) -> str:
    if token.isascii() and token.isalnum():
        return token
    # Some signs decompose to a space and a mark, and a key's spaces must be those between tokens.
    return _SILENT.sub("", unicodedata.normalize("NFKD", POSSESSIVE.sub("", token))).replace(" ", "")
