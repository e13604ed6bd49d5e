"""Reads terms from a table."""

import re
from collections.abc import Iterator
from pathlib import Path

from indexer.vocabulary.term import Term, identifier
from kb.errors import InputError
from kb.identifiers import SCHEME_OF_WIKIDATA_PROPERTY, WIKIDATA
from kb.tables import read_table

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
# A name may hold a comma or a semicolon, as in "Influenza, Human" and "t(9;22)".
_NAME_SEPARATORS = re.compile(r"[|\n]")


def table_terms(path: Path) -> Iterator[Term]:
    """A term a row. Several rows may have one id."""
    id_above = ""
    for line, cells in read_table(path, _COLUMNS, ["id", "name"]):
        id_, name = _tidy(cells["id"]), _tidy(cells["name"])
        if not id_:
            raise InputError(f"Line {line} of {path} has no id. Give it one, or delete the row.")
        if not name and id_ != id_above:
            raise InputError(f"Line {line} of {path} has no name. Give it one, or delete the row.")
        id_above = id_
        other_ids = _split(cells.get("identifiers"), _ID_SEPARATORS)
        for scheme in _SCHEMES:
            if scheme in cells:
                other_ids += [f"{scheme}:{value}" for value in _split(cells[scheme], _ID_SEPARATORS)]
        for other in other_ids:
            if not identifier(other) and "://" not in other:
                raise InputError(
                    f"Line {line} of {path}: {other!r} is no identifier. Write it like mesh:D007251."
                )
        yield Term(
            id_,
            name,
            synonyms=_split(cells.get("synonyms"), _NAME_SEPARATORS),
            description=_tidy(cells.get("description", "")),
            types=_split(cells.get("type"), _NAME_SEPARATORS),
            parents=_split(cells.get("parents"), _NAME_SEPARATORS),
            other_ids=other_ids,
        )


def _tidy(cell: str) -> str:
    return " ".join(cell.split())


def _split(cell: str | None, separators: re.Pattern[str]) -> list[str]:
    return [*filter(None, map(_tidy, separators.split(cell)))] if cell else []
