"""How alike the words are that stand around two entities."""

from collections.abc import Sequence

import numpy as np

from kb.names import stem
from kb.search.weighting import counted_words, damped
from linker.arrays import Array
from linker.coreference.finding import Entity
from linker.coreference.rarity import Rarities
from linker.coreference.rows import Pairs, Rows, heaviest, numbers_of, one_hot, rows_of, unit_rows
from linker.ranking.context import dots, unit
from linker.ranking.evidence import Evidence

_WORDS_OF_A_CONTEXT, _WORDS_OF_A_DOCUMENT, _WORDS_OF_A_TOPIC = 40, 80, 4


class Contexts:
    """Words are weighted by the wiki's counts, so a pair's score depends on its two documents alone."""

    def __init__(self, entities: Sequence[Entity], evidence: Evidence, language: str) -> None:
        spellings: dict[str, str] = {}

        def counted(entity: Entity) -> dict[str, float]:
            words = counted_words(" ".join([*entity.described.nominals, entity.described.context]), language)
            spellings.update((key, word.spelling) for key, word in words.items() if key not in spellings)
            return damped(words)

        columns: dict[str, int] = {}
        uses = rows_of(map(counted, entities), columns)
        rarities = Rarities(evidence)
        numbers = rarities.numbers(stem(spellings[key]) for key in columns)
        weights, vectors = rarities.of(numbers) ** 2, evidence.words.vectors[numbers].astype(np.float32)
        self.documents = numbers_of([str(entity.described.document) for entity in entities])
        in_documents = (one_hot(self.documents).T @ uses).tocsr().sqrt()
        self._words, self._document_words = (
            unit_rows(heaviest(rows.multiply(weights).tocsr(), count))
            for rows, count in ((uses, _WORDS_OF_A_CONTEXT), (in_documents, _WORDS_OF_A_DOCUMENT))
        )
        self._subjects, self._document_subjects = unit(uses @ vectors), unit(in_documents @ vectors)
        self._sizes = np.sqrt(np.diff(self._words.indptr) / _WORDS_OF_A_CONTEXT)

    @property
    def topics(self) -> Rows:
        return heaviest(self._document_words, _WORDS_OF_A_TOPIC)[self.documents]

    def features(self, pairs: Pairs) -> list[Array]:
        documents = Pairs(self.documents[pairs.firsts], self.documents[pairs.seconds])
        return [
            pairs.same(self.documents),
            np.sqrt(pairs.dot(self._words)),
            np.sqrt(documents.dot(self._document_words)),
            dots(self._subjects[pairs.firsts], self._subjects[pairs.seconds]),
            dots(self._document_subjects[documents.firsts], self._document_subjects[documents.seconds]),
            pairs.least(self._sizes),
        ]
