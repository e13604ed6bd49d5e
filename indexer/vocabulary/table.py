"""Reads terms from a table."""

import re
from collections.abc import Iterator
from pathlib import Path

from indexer.vocabulary.term import Term, identifier
from kb.errors import InputError
from kb.identifiers import SCHEME_OF_WIKIDATA_PROPERTY, WIKIDATA
from kb.tables import Row, read_table, tidy

# The Comparative Toxicogenomics Database puts the subject before these headings.
_SUBJECTS = ("disease", "chemical", "anatomy", "pathway")
_SCHEMES = (WIKIDATA, *SCHEME_OF_WIKIDATA_PROPERTY.values())
_COLUMNS = {
    "id": ["identifier", "concept id", "term id", "class id", "code", *(f"{s} id" for s in _SUBJECTS)],
    "name": [
        *("label", "preferred label", "pref label", "preferred name", "preferred term", "concept name"),
        *("term", "title", *(f"{subject} name" for subject in _SUBJECTS)),
    ],
    "synonyms": ["synonym", "aliases", "alias", "alt labels", "alt label", "other names"],
    "description": ["definition", "definitions"],
    "type": ["types", "semantic type", "semantic types"],
    "parents": ["parent", "parent ids", "parent id", "broader", "is a"],
    "identifiers": ["xrefs", "xref", "alt ids", "other ids", *(f"alt {s} ids" for s in _SUBJECTS)],
    **{scheme: [f"{scheme} id", f"{scheme} ids"] for scheme in _SCHEMES},
}
_COLUMNS[WIKIDATA].append("qid")
_COLUMNS["umls"].append("cui")
_ID_SEPARATORS = re.compile(r"[|;,\n]")
_BARS = re.compile(r"[|\n]")
# A name may hold a comma, as in "Influenza, Human", or a semicolon within brackets, as in "t(9;22)".
_SEMICOLONS = re.compile(r"\n|;(?![^()]{0,80}\))")
# What R, pandas, databases and people write in an empty cell.
_NOTHING = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "None", "NULL", "null", "\\N", "-"}
_MANGLED_SYMBOL = re.compile(r"\d{4}-\d\d-\d\d(?: 00:00:00)?|\d\d?-(?:Feb|Mar|Apr|Sep|Oct|Nov|Dec)")


def table_terms(path: Path) -> Iterator[Term]:
    """A term a row. Several rows may have one id."""
    id_above = ""
    lists = plain_cells = 0
    with_commas: list[Row] = []
    for row in read_table(path, _COLUMNS, ["id", "name"]):
        term = _term(row.cells)
        if fault := _fault(term, id_above):
            raise InputError(f"Line {row.line} of {path} {fault}")
        id_above = term.id
        if len(term.synonyms) > 1 or "|" in row.cells.get("synonyms", ""):
            lists += 1
        elif term.synonyms and ", " not in term.synonyms[0]:
            plain_cells += 1
        elif term.synonyms and not lists:
            with_commas.append(row)
        yield term
    if not lists and 4 * len(with_commas) > plain_cells:
        line, cells = with_commas[0]
        raise InputError(
            f"Line {line} of {path}: is {tidy(cells['synonyms'])[:80]!r} one synonym or several? "
            "Separate synonyms with |. If the commas belong to the names, end this cell with |."
        )


def _term(cells: dict[str, str]) -> Term:
    filled = {column: cell for column, cell in cells.items() if cell and cell.strip() not in _NOTHING}
    other_ids = _split(filled.get("identifiers"), _ID_SEPARATORS)
    for scheme in _SCHEMES:
        if scheme in filled:
            other_ids += [f"{scheme}:{value}" for value in _split(filled[scheme], _ID_SEPARATORS)]
    return Term(
        tidy(cells["id"]),
        tidy(cells["name"]),
        synonyms=_names(filled.get("synonyms")),
        description=tidy(filled.get("description", "")),
        types=_names(filled.get("type")),
        parents=_split(filled.get("parents"), _BARS),
        other_ids=other_ids,
    )


def _fault(term: Term, id_above: str) -> str | None:
    if not term.id:
        return "has no id. Give it one, or delete the row."
    if not term.name and term.id != id_above:
        return "has no name. Give it one, or delete the row."
    if _MANGLED_SYMBOL.fullmatch(term.name):
        return f"has the date {term.name} for a name, as spreadsheets make of SEPT2. Type it again as text."
    for other in term.other_ids:
        if not identifier(other) and "://" not in other:
            return f"has {other!r}, which is no identifier. Write it like mesh:D007251."
    return None


def _names(cell: str | None) -> list[str]:
    return _split(cell, _BARS if cell and "|" in cell else _SEMICOLONS)


def _split(cell: str | None, separators: re.Pattern[str]) -> list[str]:
    return [*filter(None, map(tidy, separators.split(cell)))] if cell else []
