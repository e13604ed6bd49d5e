"""Chooses the sentence that shows why a concept was found."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import islice

from kb.search import analysis

_LONGEST_SNIPPET = 300
_SENTENCES_TRIED = 12
_SENTENCE_END = re.compile(r"(?<=[^\W_]{2}[.!?]) (?=[^a-z])|\n")


def snippet(description: str, text: str, words: Sequence[str], language: str) -> str:
    """The description, unless a sentence of the text has more of the words."""
    analyze = analysis.analyzer(language).analyze
    wanted = set(analyze(" ".join(words)))

    def covered(sentence: str) -> int:
        return len(wanted.intersection(analyze(sentence)))

    best = description
    if missing := wanted.difference(analyze(description)):
        best = max([description, *islice(_sentences_with(missing, text), _SENTENCES_TRIED)], key=covered)
    return (
        best if len(best) <= _LONGEST_SNIPPET else textwrap.shorten(best, _LONGEST_SNIPPET, placeholder=" …")
    )


def _sentences_with(stems: set[str], text: str) -> Iterator[str]:
    # A stem's last letter may not be the word's: "therapi" for "therapy".
    starts = "|".join(re.escape(stem[:-1] if len(stem) > 4 else stem) for stem in sorted(stems))
    end = 0
    for match in re.finditer(rf"\b(?:{starts})", text, re.IGNORECASE):
        if match.start() < end:
            continue
        start = max(0, match.start() - _LONGEST_SNIPPET // 2)
        before = _SENTENCE_END.split(text[start : match.start()])
        after = _SENTENCE_END.split(text[match.start() : match.end() + _LONGEST_SNIPPET], maxsplit=1)[0]
        end = match.start() + len(after)
        opening = "… " + before[0].partition(" ")[2] if start and len(before) == 1 else before[-1]
        yield opening + after
