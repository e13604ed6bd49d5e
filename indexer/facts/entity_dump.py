"""Answers from a Wikidata JSON dump. What a harvest may ask is unpacked once, into a scratch file."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from indexer.facts import vocabulary, wikidata
from indexer.facts.wikidata import Sitelink, Statement
from indexer.sources.scratch import ScratchDatabase
from kb.compression import decompressing
from kb.errors import InputError
from kb.hierarchy import closure
from kb.identifiers import WIKIDATA_ENTITY
from kb.site import Site
from kb.store.records import Triple

_SCHEMA = """
CREATE TABLE entities (qid TEXT PRIMARY KEY, title TEXT, statements BLOB);
CREATE INDEX by_title ON entities (title) WHERE title IS NOT NULL;
"""
_LONGEST_LINE = 64_000_000
_PARENTS = {vocabulary.WDT + property_ for property_ in wikidata.PARENTS}
_IDENTIFYING = {vocabulary.WDT + property_ for property_ in wikidata.IDENTIFYING}

# PHP writes an empty map as an empty list.
_Map = dict[str, msgspec.Raw] | list[Any]


class _Entity(msgspec.Struct):
    id: str
    labels: _Map = {}
    aliases: _Map = {}
    descriptions: _Map = {}
    claims: _Map = {}
    sitelinks: _Map = {}


class EntityDump:
    def __init__(self, path: Path, site: Site, scratch: Path) -> None:
        self.name = path.name
        self._path = path
        self._site = site
        self._wiki_id = wikidata.edition(site).replace("-", "_") + "wiki"
        self._db = ScratchDatabase(scratch, _SCHEMA)

    def close(self) -> None:
        self._db.close()

    def load(self, on_progress: Callable[[float], None]) -> None:
        with self._db.writing() as database:
            database.executemany("INSERT OR REPLACE INTO entities VALUES (?, ?, ?)", self._rows(on_progress))

    def sitelinks(self, titles: Sequence[str]) -> Iterator[dict[str, Sitelink | None]]:
        yield {title: self._sitelink(title) for title in titles}

    def items(self, qids: Sequence[str]) -> Iterator[dict[str, list[Triple]]]:
        yield {qid: wikidata.as_triples(qid, self._statements(qid), self._site, False) for qid in qids}

    def classes(self, qids: Sequence[str]) -> Iterator[dict[str, list[Triple]]]:
        found = {}

        def parents(qid: str) -> set[str]:
            said = [s for s in self._statements(qid) if s.predicate in {vocabulary.LABEL, *_PARENTS}]
            found[qid] = wikidata.as_triples(qid, said, self._site, True)
            return wikidata.entities_in(found[qid])

        closure(qids, parents)
        yield found

    def _sitelink(self, title: str) -> Sitelink | None:
        row = self._db.execute("SELECT qid FROM entities WHERE title = ?", [title]).fetchone()
        if not row:
            return None
        return Sitelink(row[0], any(said.predicate in _IDENTIFYING for said in self._statements(row[0])))

    def _statements(self, qid: str) -> list[Statement]:
        row = self._db.execute("SELECT statements FROM entities WHERE qid = ?", [qid]).fetchone()
        return msgspec.msgpack.decode(row[0], type=list[Statement]) if row else []

    def _rows(self, on_progress: Callable[[float], None]) -> Iterator[tuple[str, str | None, bytes]]:
        number, is_open, size = 0, False, self._path.stat().st_size
        try:
            with self._path.open("rb") as file, decompressing(file) as stream:
                for number, line in enumerate(iter(lambda: stream.readline(_LONGEST_LINE), b""), 1):
                    line = line.strip().removesuffix(b",")
                    if line in (b"[", b"]"):
                        is_open = line == b"["
                    elif line and (row := self._row(msgspec.json.decode(line, type=_Entity))):
                        yield row
                    if number % 1_000 == 0:
                        on_progress(file.tell() / size)
            if is_open:
                raise EOFError
        except EOFError:
            raise InputError(f"{self._path} is cut off after line {number:,}. Download it again.") from None
        except (ValueError, KeyError, TypeError, AttributeError, OSError):
            raise InputError(
                f"{self._path} is no Wikidata JSON dump, or is damaged at line {max(number, 1):,}. "
                "Give a file with an entity a line, such as latest-all.json.gz; RDF goes to --facts."
            ) from None

    def _row(self, entity: _Entity) -> tuple[str, str | None, bytes] | None:
        sitelink = _part(entity.sitelinks, self._wiki_id)
        # Most entities are instances without a page, such as scholarly articles, and are never asked for.
        is_instance = "P31" in entity.claims and not any(name in entity.claims for name in wikidata.PARENTS)
        if is_instance and not sitelink and not entity.id.startswith("P"):
            return None
        said = [statement for name in wikidata.PROPERTIES for statement in _truthy(entity, name)]
        for language in wikidata.label_languages(self._site):
            for predicate, terms in (
                (vocabulary.LABEL, [_part(entity.labels, language)]),
                (vocabulary.DESCRIPTION, [_part(entity.descriptions, language)]),
                (vocabulary.ALIAS, _part(entity.aliases, language) or []),
            ):
                said += [Statement(predicate, term["value"], language) for term in terms if term]
        return entity.id, sitelink["title"] if sitelink else None, msgspec.msgpack.encode(said)


def _part(parts: _Map, name: str) -> Any:
    return msgspec.json.decode(parts[name]) if isinstance(parts, dict) and name in parts else None


def _truthy(entity: _Entity, property_: str) -> Iterator[Statement]:
    """What `wdt:` gives: the values of the best rank that is not deprecated."""
    claims = _part(entity.claims, property_) or []
    best = "preferred" if any(claim["rank"] == "preferred" for claim in claims) else "normal"
    for claim in claims:
        if claim["rank"] == best and "datavalue" in claim["mainsnak"]:
            value = claim["mainsnak"]["datavalue"]["value"]
            if isinstance(value, str):
                yield Statement(vocabulary.WDT + property_, value, "")
            else:
                qid = value.get("id") or f"Q{value['numeric-id']}"
                yield Statement(vocabulary.WDT + property_, WIKIDATA_ENTITY + qid, None)
