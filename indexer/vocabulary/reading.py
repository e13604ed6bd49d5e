"""Reads a vocabulary's file in whichever format it has."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from indexer.vocabulary.obo import obo_terms
from indexer.vocabulary.skos import RDF_SUFFIXES, rdf_terms
from indexer.vocabulary.table import table_terms
from indexer.vocabulary.term import Term, term_key
from kb.compression import plain_name
from kb.errors import InputError

_ENGLISH = "en"


class VocabularyFile:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(f"There is no vocabulary file at {path}. Check the path.")
        self.path = path
        plain = plain_name(path.name)
        self._suffix = plain.suffix.lower()
        self.name = unicodedata.normalize("NFC", plain.stem).lower()

    def terms(self) -> list[Term]:
        """One for each id and language."""
        terms: dict[tuple[str, str], Term] = {}
        try:
            for term in self._entries():
                first = terms.setdefault((term_key(self.name, term.id), term.language), term)
                if first is not term:
                    _join(first, term)
        except UnicodeError:
            raise InputError(f"{self.path} is not in UTF-8. Save it in that encoding.") from None
        except (EOFError, OSError) as error:
            raise InputError(f"Cannot read {self.path} ({error}). Copy or download it again.") from None
        # An ontology lists the terms that it borrows from others by their ids alone.
        named = [term for term in terms.values() if term.name]
        if not named:
            raise InputError(f"{self.path} has no named rows, [Term] stanzas, SKOS concepts or OWL classes.")
        return named

    def _entries(self) -> Iterator[Term]:
        if self._suffix == ".obo":
            return obo_terms(self.path)
        return rdf_terms(self.path) if self._suffix in RDF_SUFFIXES else table_terms(self.path)


def main_language(terms: Iterable[Term]) -> str:
    """English, unless it names under half as many terms as another language."""
    counts = Counter(term.language or _ENGLISH for term in terms)
    [(commonest, most)] = counts.most_common(1)
    return _ENGLISH if 2 * counts[_ENGLISH] >= most else commonest


def in_language(terms: Iterable[Term], language: str) -> list[Term]:
    """One term for each id: in this language, else in none, else in English, else in any."""
    ranks = {_ENGLISH: 1, "": 2, language.partition("-")[0]: 3}
    best: dict[str, Term] = {}
    for term in terms:
        if ranks.get(term.language, 0) > ranks.get(best.setdefault(term.id, term).language, 0):
            best[term.id] = term
    return list(best.values())


def _join(term: Term, more: Term) -> None:
    term.name = term.name or more.name
    term.description = term.description or more.description
    term.synonyms += [more.name, *more.synonyms] if more.name else more.synonyms
    term.narrower_names += more.narrower_names
    term.types += more.types
    term.parents += more.parents
    term.other_ids += more.other_ids
