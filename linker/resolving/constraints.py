"""What the user has ruled: the types wanted, and the names that are blocked or pinned."""

from collections.abc import Mapping

import numpy as np

from kb.concept import Name, NameSource
from kb.store.reader import Store
from linker.arrays import Array
from linker.spotting.entries import entry
from linker.spotting.lexicon import RIVAL, Lexicon
from linker.spotting.spotter import Spans, spot
from linker.spotting.tokens import Tokens

_UNSEEN, _OUT, _IN = range(3)


class TypeFilter:
    """Looks each concept up once, when it is first a candidate."""

    def __init__(self, store: Store, iris: frozenset[str], concepts: int) -> None:
        self._store, self.iris = store, iris
        self._verdicts = np.full(concepts + 1, _UNSEEN, np.int8)
        self._verdicts[RIVAL] = _IN  # its type is unknown, so it stays to speak for "none"

    def allows(self, concepts: Array) -> Array:
        for number in np.unique(concepts[self._verdicts[concepts] == _UNSEEN]).tolist():
            types = self._store.types.with_ancestors(self._store.concept(number).types)
            self._verdicts[number] = _OUT if self.iris.isdisjoint(types) else _IN
        allowed: Array = self._verdicts[concepts] == _IN
        return allowed


class Corrections:
    def __init__(self, concepts_by_name: Mapping[str, int | None]) -> None:
        self._lexicon = Lexicon.of(
            entry(Name(name, NameSource.TITLE), RIVAL if concept is None else concept)
            for name, concept in concepts_by_name.items()
        )

    def find(self, tokens: Tokens) -> tuple[Spans, Array]:
        """Where corrected names stand, and their concepts: -1 for one that is blocked."""
        spans = spot(tokens, self._lexicon)
        return spans, self._lexicon.sense_concepts[self._lexicon.first_senses[spans.names]]
