"""Reads a vocabulary's file in whichever format it has."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from indexer.vocabulary.table import table_terms
from indexer.vocabulary.term import Term
from kb.errors import InputError

_COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")


class VocabularyFile:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(f"There is no vocabulary file at {path}. Check the path.")
        self.path = path
        plain = path.with_suffix("") if path.suffix.lower() in _COMPRESSIONS else path
        self._suffix = plain.suffix.lower()
        self.name = unicodedata.normalize("NFC", plain.stem).lower()

    def terms(self) -> Iterable[Term]:
        """One for each id."""
        terms: dict[str, Term] = {}
        for term in self._entries():
            if (first := terms.setdefault(term.id, term)) is not term:
                _join(first, term)
        for term in terms.values():
            if not term.name:
                raise InputError(f"The id {term.id!r} in {self.path} has no name. Give it one, or delete it.")
        if not terms:
            raise InputError(f"{self.path} has no terms with an id and a name.")
        return terms.values()

    def _entries(self) -> Iterator[Term]:
        return table_terms(self.path)


def _join(term: Term, more: Term) -> None:
    term.name = term.name or more.name
    term.description = term.description or more.description
    term.synonyms += [more.name, *more.synonyms] if more.name else more.synonyms
    term.narrower_names += more.narrower_names
    term.types += more.types
    term.parents += more.parents
    term.other_ids += more.other_ids
