"""Adds vocabularies' terms to a store: each joins a concept or becomes one."""

from collections.abc import Mapping, Sequence

import msgspec

from indexer.vocabulary.matching import match_terms
from indexer.vocabulary.taxonomy import Taxonomy
from indexer.vocabulary.term import Term, identifier, term_key
from kb.concept import PARENT, ConceptRecord, Fact, Name, NameSource
from kb.progress import Progress
from kb.store.overlay import Overlay

_TERMS_AT_ONCE = 10_000
_RANK = {source: rank for rank, source in enumerate(NameSource)}


class Layering:
    def __init__(self, store: Overlay, progress: Progress) -> None:
        self._store = store
        self._progress = progress
        self._types = {type_.iri: type_ for type_ in store.types}
        self._properties = dict(store.properties)
        self._counts = dict(store.summary.counts)
        store.begin()

    def add(self, name: str, terms: Sequence[Term]) -> None:
        store = self._store
        keys = [term_key(name, term.id) for term in terms]
        joining = match_terms(terms, keys, store)
        taxonomy = Taxonomy(name, terms, keys, self._types)
        next_number = store.concept_count()
        ids = self._concept_ids(name, terms, joining)
        for start in range(0, len(terms), _TERMS_AT_ONCE):
            self._progress.advance(start / len(terms))
            added: list[ConceptRecord] = []
            changed: list[ConceptRecord] = []
            placed = []
            for place, term in enumerate(terms[start : start + _TERMS_AT_ONCE], start):
                if place in joining:
                    changed.append(record := store.concept(joining[place]))
                else:
                    added.append(record := self._new_record(next_number, keys[place], ids[place], term))
                    next_number += 1
                record.vocabularies.append(name)
                self._describe(record, term, place, taxonomy, ids)
                placed.append((keys[place], term.id, record.number))
            store.add_concepts(added)
            store.change_concepts(changed)
            store.add_terms(placed)
        self._counts["concepts"] = next_number
        self._count("vocabulary_terms", len(terms))
        self._count("merged_terms", len(joining))
        if unknown := taxonomy.unknown_parents:
            self._progress.note(
                f"{name} names {len(unknown):,} parents that it has no term for, such as {unknown[0]!r}. "
                "They are types without names of their own."
            )

    def finish(self) -> None:
        counts = self._counts | {"types": len(self._types)}
        summary = msgspec.structs.replace(self._store.summary, counts=counts)
        self._store.finish(summary, list(self._types.values()), self._properties)

    def _concept_ids(self, name: str, terms: Sequence[Term], joining: Mapping[int, int]) -> list[str]:
        """A term whose id means something else already gets its vocabulary's name before it."""
        own = {term.id for term in terms}
        ids = []
        for place, term in enumerate(terms):
            id_ = self._store.concept(joining[place]).id if place in joining else term.id
            while place not in joining and (self._store.is_taken(id_) or (id_ != term.id and id_ in own)):
                id_ = f"{name}:{id_}"
            own.add(id_)
            ids.append(id_)
        return ids

    def _new_record(self, number: int, key: str, id_: str, term: Term) -> ConceptRecord:
        self._count("names", 1)
        names = [Name(term.name, NameSource.TITLE)]
        return ConceptRecord(number=number, key=key, id=id_, title=term.name, names=names)

    def _describe(
        self, record: ConceptRecord, term: Term, place: int, taxonomy: Taxonomy, ids: list[str]
    ) -> None:
        record.description = record.description or term.description
        self._count("names", -len(record.names))
        record.names = _names(record.names, term)
        self._count("names", len(record.names))
        record.own_types += taxonomy.own_types(place)
        record.types = [*dict.fromkeys(record.types + taxonomy.types_above(place) + record.own_types)]
        # The term's own id comes first in its scheme: output formats with room for one id take the first.
        for scheme, value in filter(None, map(identifier, [term.id, *term.other_ids])):
            self._properties.setdefault(scheme, scheme)
            if value not in (values := record.identifiers.setdefault(scheme, [])):
                values.append(value)
        if parents := taxonomy.parents(place):
            self._properties.setdefault(PARENT, PARENT)
            record.facts = sorted(
                {*record.facts, *(Fact(PARENT, label, ids[parent]) for parent, label in parents)}
            )

    def _count(self, what: str, more: int) -> None:
        self._counts[what] = self._counts.get(what, 0) + more


def _names(known: list[Name], term: Term) -> list[Name]:
    """The surest first, each under its surest source."""
    names = {name.text: name for name in known}
    for source, texts in (
        (NameSource.ALIAS, [term.name, *term.synonyms]),
        (NameSource.BROADER, term.narrower_names),
    ):
        for text in texts:
            if not (before := names.get(text)):
                names[text] = Name(text, source)
            elif _RANK[source] < _RANK[before.source]:
                names[text] = Name(text, source, before.links)
    return sorted(names.values(), key=lambda name: _RANK[name.source])
