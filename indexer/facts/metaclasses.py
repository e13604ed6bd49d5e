"""The types that Wikidata's metaclasses imply.

Influenza is an instance of "class of disease", and its superclasses need not lead to "disease". Aspirin is
an instance of "type of chemical entity", as water is, and only its uses show that it is a medication.
"""

from collections.abc import Set

from indexer.facts.vocabulary import WDT
from kb.identifiers import WIKIDATA_ENTITY


def _entities(*qids: str) -> frozenset[str]:
    return frozenset(WIKIDATA_ENTITY + qid for qid in qids)


_MEDICATION = WIKIDATA_ENTITY + "Q12140"
_CHEMICALS = _entities("Q113145171", "Q59199015", "Q119892838", "Q11173")
_MEDICAL_USES = {WDT + "P2175", WDT + "P267"}  # a condition that it treats, an ATC code
_METACLASSES = {
    WIKIDATA_ENTITY + "Q12136": _entities("Q112193867"),
    WIKIDATA_ENTITY + "Q169872": _entities("Q112965645"),
    WIKIDATA_ENTITY + "Q4936952": _entities("Q112826905", "Q103812529"),
}
LABELS = {
    WIKIDATA_ENTITY + "Q12136": "disease",
    WIKIDATA_ENTITY + "Q169872": "symptom",
    WIKIDATA_ENTITY + "Q4936952": "anatomical structure",
    _MEDICATION: "medication",
}
"""Of the implied types, for facts that never mention them."""


def implied_types(instance_of: Set[str], predicates: Set[str]) -> set[str]:
    """`instance_of` includes the ancestors; `predicates` are those of all statements on the item."""
    implied = {root for root, metaclasses in _METACLASSES.items() if not metaclasses.isdisjoint(instance_of)}
    if not _CHEMICALS.isdisjoint(instance_of) and not _MEDICAL_USES.isdisjoint(predicates):
        implied.add(_MEDICATION)
    return implied
