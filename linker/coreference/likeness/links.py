"""How alike the concepts are that two entities may mean."""

from collections.abc import Sequence

import numpy as np

from kb.names import trigrams, without_qualifier
from kb.search.document import is_established
from kb.store.reader import Store
from linker.arrays import Array, group_sum
from linker.coreference.finding import Entity
from linker.coreference.names import name_words
from linker.coreference.rows import Pairs, Rows, heaviest, rows_of, unit_rows
from linker.ranking.context import dots, unit
from linker.ranking.evidence import ANY_FORM, HAS_PAGE, Evidence


class Links:
    def __init__(self, entities: Sequence[Entity], evidence: Evidence, store: Store) -> None:
        language = store.summary.site.language
        self.concepts = np.array([entity.concept for entity in entities])
        self._scores = np.array([entity.score for entity in entities], np.float32)
        numbers, self._places = np.unique(self.concepts, return_inverse=True)
        records = [store.concept(number) if number >= 0 else None for number in numbers.tolist()]
        self._identifiers = rows_of(
            [(scheme, value) for scheme, values in one.identifiers.items() for value in values] if one else ()
            for one in records
        )
        self._schemes = rows_of(one.identifiers.keys() if one else () for one in records)
        self._titles = unit_rows(rows_of(sorted(trigrams(one.title)) if one else () for one in records))
        self._synonyms = unit_rows(
            rows_of(
                [name_words(name.text, language) for name in one.names if is_established(name)] if one else ()
                for one in records
            )
        )
        self._contexts = unit(evidence.counts.concept_contexts[numbers])
        titles = [name_words(without_qualifier(one.title), language) if one else () for one in records]

        # Each concept that the longest name may mean, by its share of the name's links.
        lexicon = evidence.lexicon
        names = lexicon.names_written([entity.described.longest for entity in entities])
        owners, senses = lexicon.senses_of(names)
        links = evidence.counts.sense_links[senses, ANY_FORM] + 0.5
        totals = group_sum(owners, links, len(entities))
        shares: list[dict[int, float]] = [{} for _ in entities]
        meant = evidence.traits.heirs[lexicon.sense_concepts[senses]]
        for owner, concept, share in zip(
            *(a.tolist() for a in (owners, meant, links / totals[owners])), strict=True
        ):
            if concept >= 0:
                shares[owner][concept] = shares[owner].get(concept, 0) + share
        columns: dict[int, int] = {}
        self.senses = rows_of(shares, columns)
        self._guesses = rows_of(
            ([number] if number >= 0 else [] for number in self.concepts.tolist()), columns
        )
        self.senses.resize(self._guesses.shape)
        self._traits = np.column_stack(
            [
                self._scores,
                names >= 0,
                np.log1p(totals) / 4,
                [own.get(entity.concept, 0) for own, entity in zip(shares, entities, strict=True)],
                [
                    titles[place] == name_words(entity.described.longest, language)
                    for place, entity in zip(self._places.tolist(), entities, strict=True)
                ],
                evidence.traits.of_concepts[self.concepts, HAS_PAGE],
            ]
        ).astype(np.float32)

    @property
    def identifiers(self) -> Rows:
        return self._identifiers[self._places]

    @property
    def meanings(self) -> Rows:
        return heaviest(self.senses, 2) + self._guesses

    def features(self, pairs: Pairs) -> list[Array]:
        same, sureness = pairs.same(self.concepts), pairs.least(self._scores)
        concepts = Pairs(self._places[pairs.firsts], self._places[pairs.seconds])
        share_identifier = concepts.dot(self._identifiers) > 0
        offered = np.sqrt([pairs.dot(self.senses, self._guesses), pairs.dot(self._guesses, self.senses)])
        return [
            same,
            same * sureness,
            pairs.differ(self.concepts) * sureness,
            (share_identifier & ~same) * sureness,
            ((concepts.dot(self._schemes) > 0) & ~share_identifier) * sureness,
            np.sqrt(pairs.dot(self.senses)),
            offered.min(axis=0),
            offered.max(axis=0),
            concepts.dot(self._titles),
            concepts.dot(self._synonyms),
            dots(self._contexts[concepts.firsts], self._contexts[concepts.seconds]),
            *pairs.least(self._traits).T,
            *pairs.most(self._traits).T,
        ]
