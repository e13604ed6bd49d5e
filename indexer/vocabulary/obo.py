"""Reads terms from an ontology in the OBO flat file format."""

import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from indexer.vocabulary.term import Term
from kb.compression import decompressing
from kb.errors import InputError

_QUOTED = re.compile(r'"(?P<text>(?:[^"\\]|\\.)*)"\s*(?P<scope>\w*)')
# A plain value may be followed by {qualifiers} and by a ! comment.
_TRAILER = re.compile(r"\s(?:\{[\w:]+ ?=.*|!(?:\s.*)?)$")
_ESCAPE = re.compile(r"\\(.)")
_SYNONYM_TAGS = {"synonym": "", "exact_synonym": "EXACT", "narrow_synonym": "NARROW", "related_synonym": ""}


def obo_terms(path: Path) -> Iterator[Term]:
    with decompressing(path) as stream, io.TextIOWrapper(stream, "utf-8-sig") as lines:
        for clauses in _term_stanzas(lines):
            if not any(tag == "is_obsolete" and _plain(value) == "true" for _, tag, value in clauses):
                yield _term(clauses, path)


def _term_stanzas(lines: Iterable[str]) -> Iterator[list[tuple[int, str, str]]]:
    """The line number, tag and value of each clause."""
    clauses: list[tuple[int, str, str]] | None = None
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("["):
            if clauses:
                yield clauses
            clauses = [] if line.lower().startswith("[term]") else None
        elif clauses is not None and line:
            tag, _, value = line.partition(":")
            clauses.append((number, tag.strip(), value.strip()))
    if clauses:
        yield clauses


def _term(clauses: list[tuple[int, str, str]], path: Path) -> Term:
    term = Term("", "")
    for number, tag, value in clauses:
        if tag == "id":
            term.id = _plain(value)
        elif tag == "name":
            term.name = _plain(value)
        elif tag == "is_a":
            term.parents += value.split()[:1]
        elif tag in ("xref", "alt_id"):
            term.other_ids += _plain(value).split()[:1]
        elif tag == "namespace":
            term.types.append(_plain(value).replace("_", " "))
        elif tag == "def" or tag in _SYNONYM_TAGS:
            if not (quoted := _QUOTED.match(value)):
                raise InputError(f"Line {number} of {path}: put the text of {tag} in double quotes.")
            text, scope = _unescaped(quoted["text"]), _SYNONYM_TAGS.get(tag) or quoted["scope"]
            if tag == "def":
                term.description = text
            elif text and scope == "NARROW":
                term.narrower_names.append(text)
            elif text and scope != "BROAD":  # it names more than this term
                term.synonyms.append(text)
    if not term.id:
        raise InputError(f"The [Term] at line {clauses[0][0]} of {path} has no id. Give it one.")
    return term


def _plain(value: str) -> str:
    return _unescaped(_TRAILER.sub("", value))


def _unescaped(text: str) -> str:
    return " ".join(_ESCAPE.sub(lambda escape: " " if escape[1] in "ntW" else escape[1], text).split())
