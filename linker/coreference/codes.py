"""Codes in brackets that name what they follow, though they abbreviate nothing: "tacrolimus (FK506)"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from linker.coreference.names import name_words
from linker.coreference.rarity import Rarities
from linker.document import Mention
from linker.resolving.block import DEFAULT_MIN_SCORE

_CODE = re.compile(r"(?=.*[A-Z])[A-Z\d][A-Z\d -]{1,11}")
_ARTICLES = {"a", "an", "the", "this", "these"}
_LEAST_RARITY = 2 / 3
"""That of one word in 10,000."""


def coded_names(
    text: str, mentions: Sequence[Mention], rarities: Rarities, language: str
) -> Iterator[tuple[str, str]]:
    """Each code, with the name that it stands for."""
    for name, code in pairwise(mentions):
        around = text[name.end : code.start].lstrip() + text[code.end : code.end + 1]
        # An entity is called by its longest name, which must not be the code.
        if around != "()" or not _CODE.fullmatch(code.text) or len(code.text) >= len(name.text):
            continue
        if code.concept and code.score >= DEFAULT_MIN_SCORE:
            if code.concept == name.concept:
                yield code.text, name.text
        elif _is_specific(text, name, rarities, language):
            yield code.text, name.text


def _is_specific(text: str, name: Mention, rarities: Rarities, language: str) -> bool:
    """After the word for a kind, a code says which one: "the virus (NICD-SPU)", "gene (F8C)"."""
    # After a proper name, it is more often a party or an employer.
    is_proper = name.text.istitle() and " " in name.text
    has_article = not _ARTICLES.isdisjoint(text[max(0, name.start - 12) : name.start].lower().split()[-1:])
    rarest = rarities.of(rarities.numbers(name_words(name.text, language)))[:-1].max()
    return not is_proper and not has_article and bool(rarest > _LEAST_RARITY)
