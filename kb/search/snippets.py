"""Chooses the sentence that shows why a concept was found."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from kb.search import analysis

LONGEST_SNIPPET = 300
_PLACES_A_WORD = 3
_WORDS_SOUGHT = 3
_SENTENCE_END = re.compile(r"\n| (?<=[\w)]{2}[.!?] )(?=[^a-z])")


class Snippets:
    """The snippets for one query's words."""

    def __init__(self, words: Sequence[str], language: str) -> None:
        self._analyze = analysis.analyzer(language).analyze
        # A long word is likelier to be the telling one.
        longest_first = sorted(words, key=len, reverse=True)
        self._starts = {stem: _start(word, stem) for word in longest_first for stem in self._analyze(word)}

    def choose(self, description: str, read_text: Callable[[], str]) -> str:
        """The description, unless a sentence of the text has more of the words."""
        best, missing = description, self._missing(description)
        if missing:
            starts = [self._starts[stem] for stem in missing[:_WORDS_SOUGHT]]
            for sentence in _sentences_with(starts, read_text()):
                if len(lacking := self._missing(sentence)) < len(missing):
                    best, missing = sentence, lacking
                if not missing:
                    break
        if len(best) <= LONGEST_SNIPPET:
            return best
        return best[: LONGEST_SNIPPET - 2].rsplit(" ", 1)[0] + " …"

    def _missing(self, sentence: str) -> list[str]:
        present = set(self._analyze(sentence))
        return [stem for stem in self._starts if stem not in present]


def _start(word: str, stem: str) -> str:
    """What the word's forms start with. A stem's last letter may not be theirs: "therapi" for "therapy"."""
    return word.lower()[: len(stem) - 1 if len(stem) > 4 else len(stem)]


def _sentences_with(starts: list[str], text: str) -> Iterator[str]:
    # A plain search of lowered text is many times faster than a pattern that ignores case.
    lowered = text.replace("İ", "I").lower()  # the one letter that would grow, and shift what follows
    for start in starts:
        for place in islice(_words_starting(start, lowered), _PLACES_A_WORD):
            first = max(0, place - LONGEST_SNIPPET // 2)
            before = _SENTENCE_END.split(text[first : place + 1])
            end = _SENTENCE_END.search(text, place, place + LONGEST_SNIPPET + 1)
            opening = "… " + before[0].split(" ", 1)[-1] if first and len(before) == 1 else before[-1]
            yield opening + text[place + 1 : end.start() if end else place + LONGEST_SNIPPET + 1]


def _words_starting(start: str, lowered: str) -> Iterator[int]:
    place = lowered.find(start)
    while place >= 0:
        if not lowered[place - 1 : place].isalnum():
            yield place
        place = lowered.find(start, place + 1)
