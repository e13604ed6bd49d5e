"""Decides which terms of a vocabulary are concepts that the store already has."""

from collections import Counter
from collections.abc import Sequence

from indexer.vocabulary.term import Term, identifier
from kb.concept import ConceptRecord, NameSource
from kb.names import name_key
from kb.store.reader import Store

_LOOSE_NAMES = (NameSource.ANCHOR, NameSource.BROADER, NameSource.DISAMBIGUATION)
# A code of a classification covers many concepts, so sharing one proves nothing alone.
_CLASSIFICATIONS = ("icd", "atc")


def match_terms(terms: Sequence[Term], keys: Sequence[str], store: Store) -> dict[int, int]:
    """For each term that joins a concept, by its place in `terms`, the concept's number.

    A concept takes at most one term, since the vocabulary's author told them apart.
    """
    if not store.concept_count():
        return {}
    uses = Counter(pair for term in terms for pair in {*map(identifier, [term.id, *term.other_ids])})
    offers = []
    for place, term in enumerate(terms):
        for number, by_own_id in _candidates(term, keys[place], uses, store).items():
            record = store.concept(number)
            likeness = _likeness(term, record)
            offers.append((not by_own_id, -likeness, not record.has_page, number, place))
    numbers: dict[int, int] = {}
    taken = set()
    for *_, number, place in sorted(offers):
        if place not in numbers and number not in taken:
            numbers[place] = number
            taken.add(number)
    return numbers


def _candidates(term: Term, key: str, uses: Counter[tuple[str, str] | None], store: Store) -> dict[int, bool]:
    """Each concept that may be the term, and whether the term's own id says so."""
    own = identifier(term.id)
    found = {}
    for pair in filter(None, map(identifier, term.other_ids)):
        numbers = store.numbers_identified(pair[1], pair[0])
        for record in map(store.concept, numbers):
            is_telling = uses[pair] == len(numbers) == 1 and not pair[0].startswith(_CLASSIFICATIONS)
            if _likeness(term, record) > 1 or (is_telling and not _contradicts(term, record)):
                found[record.number] = False
    if own:
        for number in store.numbers_identified(own[1], own[0]):
            if not own[0].startswith(_CLASSIFICATIONS) or _likeness(term, store.concept(number)):
                found[number] = True
    if (same := store.number_of_key(key)) is not None:
        found[same] = True
    # A plain id such as "C3" or "7" may equal a title by chance, so a name must agree as well.
    if (same := store.number_of_id(term.id)) is not None and _likeness(term, store.concept(same)):
        found[same] = True
    return found


def _likeness(term: Term, record: ConceptRecord) -> int:
    """3 when the main names agree, 2 when the concept has the term's name, 1 when they share any name."""
    known = {name_key(name.text) for name in record.names if name.source not in _LOOSE_NAMES}
    if name_key(term.name) in known:
        return 3 if name_key(term.name) == name_key(record.title) else 2
    return int(not known.isdisjoint(map(name_key, term.synonyms)))


def _contradicts(term: Term, record: ConceptRecord) -> bool:
    """Whether the two have different identifiers in one scheme."""
    pairs = [*filter(None, map(identifier, [term.id, *term.other_ids]))]
    compared = {s for s, _ in pairs if s in record.identifiers and not s.startswith(_CLASSIFICATIONS)}
    return bool(compared - {scheme for scheme, value in pairs if value in record.identifiers.get(scheme, ())})
