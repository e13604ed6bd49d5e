"""Writes the labelled sentences in the formats that other tools train on."""

import re
from collections.abc import Iterator
from itertools import pairwise

import msgspec

from kb.generation import Generation
from linker.sentences import LabelledSentence, labelled_sentences

_TOKEN = re.compile(r"[\w\u0300-\u036f]+|\S")
_OUTSIDE = "O"


def json_lines(generation: Generation) -> Iterator[bytes]:
    """Each line is a document with its mentions, as `link` prints one."""
    for number, (page, text, links) in enumerate(labelled_sentences(generation.store), 1):
        mentions = [
            {"start": start, "end": end, "text": text[start:end], "concept": generation.concept(concept)}
            for start, end, concept in links
        ]
        line = {"id": f"s{number}", "page": page, "url": generation.site.url(page), "text": text}
        yield msgspec.json.encode(line | {"mentions": mentions}) + b"\n"


def conll_lines(generation: Generation) -> Iterator[bytes]:
    """A token and its BIO tag a line. An empty line ends a sentence, and -DOCSTART- begins a page."""
    page = None
    for sentence in labelled_sentences(generation.store):
        if sentence.page != page:
            page = sentence.page
            yield f"-DOCSTART-\t{_OUTSIDE}\n\n".encode()
        yield "".join(f"{token}\t{tag}\n" for token, tag in _tagged(sentence, generation)).encode() + b"\n"


def _tagged(sentence: LabelledSentence, generation: Generation) -> Iterator[tuple[str, str]]:
    """A link's edge always ends a token, even within a word."""
    concepts = {start: concept for start, _, concept in sentence.links}
    edges = sorted({0, len(sentence.text), *(edge for link in sentence.links for edge in link[:2])})
    for start, end in pairwise(edges):
        label = "_".join(generation.concept(concepts[start]).id.split()) if start in concepts else None
        for place, token in enumerate(_TOKEN.findall(sentence.text[start:end])):
            yield token, f"{'I' if place else 'B'}-{label}" if label else _OUTSIDE
