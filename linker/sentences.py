"""Sentences, and the editors' links in them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kb.store.reader import Store
from linker.learning.texts import LinkedText, wiki_texts

SENTENCES_A_CONCEPT = 50

_SENTENCE_END = re.compile(
    r"""(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:al|vs|Dr|St|Mr|Ms|No)\.)(?<!\b(?:e\.g|i\.e|Fig|Mrs)\.)["”')]*(\s+)(?=[^a-z\s])"""
    r"|(\s*\n[^\S\n]*\n\s*)"
)


class LabelledSentence(NamedTuple):
    page: str
    text: str
    links: list[tuple[int, int, int]]
    """Start, end and concept number, which is below 0 where the target is no concept."""


def sentence_ranges(text: str) -> list[tuple[int, int]]:
    edges = [
        0,
        *(edge for end in _SENTENCE_END.finditer(text) for edge in end.span(end.lastindex or 0)),
        len(text),
    ]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def linking_sentences(texts: Iterable[LinkedText]) -> Iterator[LabelledSentence]:
    """The sentences that link to a concept. A link is never cut in two."""
    for text in texts:
        links = text.links.tolist()[::-1]
        opened = None
        inside = []
        for start, end in sentence_ranges(text.text):
            opened = start if opened is None else opened
            while links and links[-1][0] < end:
                inside.append(links.pop())
            if inside and inside[-1][1] > end:
                continue
            if any(concept >= 0 for _, _, concept in inside):
                shifted = [(first - opened, last - opened, concept) for first, last, concept in inside]
                yield LabelledSentence(text.title, text.text[opened:end], shifted)
            opened, inside = None, []


def labelled_sentences(store: Store) -> Iterator[LabelledSentence]:
    """With their links to concepts, while one of those has fewer than `SENTENCES_A_CONCEPT`."""
    seen: Counter[int] = Counter()
    for sentence in linking_sentences(wiki_texts(store)):
        links = [link for link in sentence.links if link[2] >= 0]
        if any(seen[concept] < SENTENCES_A_CONCEPT for _, _, concept in links):
            seen.update({concept for _, _, concept in links})
            yield sentence._replace(links=links)
