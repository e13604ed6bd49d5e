"""The features that the default adds to the published ones: of names, of links, and of contexts."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler, Levenshtein, Prefix

from kb.names import stem, trigrams, without_qualifier
from kb.search.document import is_established
from kb.search.weighting import counted_words, damped
from kb.store.reader import Store
from linker.arrays import Array, group_sum, places
from linker.coreference.finding import Entity
from linker.coreference.names import Class, name_words
from linker.coreference.rows import Pairs, Rows, heaviest, numbers_of, one_hot, rows_of, unit_rows
from linker.ranking.context import dots, unit
from linker.ranking.evidence import ANY_FORM, HAS_PAGE, SEEN, Evidence
from linker.spotting.tokens import word_hash

_ROOT_LETTERS = 6
_MARK = re.compile(r"\d+|\w|[ivx]{2,4}|alpha|beta|gamma|delta|[+#]")
"""What tells the members of a series apart."""
_WORDS_OF_A_CONTEXT, _WORDS_OF_A_DOCUMENT, _WORDS_OF_A_TOPIC = 40, 80, 4
_SMALLEST_CORPUS = 1_000_000


class Names:
    def __init__(self, entities: Sequence[Entity], evidence: Evidence, language: str) -> None:
        described = [entity.described for entity in entities]
        longest = [one.longest for one in described]
        words = [name_words(name, language) for name in longest]
        every = [[name_words(name, language) for name in one.names or one.nominals] for one in described]
        said = [[*one.names, *one.nominals] for one in described]
        self._spelt = np.array([" ".join(own) for own in words], object)
        self.keys = numbers_of(["".join(own) for own in words])
        self._typed, self._heads = numbers_of(longest), numbers_of([own[-1] for own in words])
        self._openings = numbers_of([own[0] for own in words])
        self._initials = numbers_of([own[0][:1] for own in words])
        self._marks = numbers_of([tuple(sorted(filter(_MARK.fullmatch, own))) or None for own in words])
        self._roots = rows_of([word[:_ROOT_LETTERS] for word in own] for own in words)
        self.root_keys = numbers_of([frozenset(word[:_ROOT_LETTERS] for word in own) for own in words])

        keys: dict[str, int] = {}
        wholes = [["".join(name) for name in own] for own in every]
        acronyms = [["".join(word[:1] for word in name) for name in own if len(name) > 1] for own in every]
        shorts = [
            [name.lower().replace(".", "") for name in one.names if name.isupper()] for one in described
        ]
        self.wholes, self._acronyms, self._shorts = (rows_of(own, keys) for own in (wholes, acronyms, shorts))
        for rows in (self.wholes, self._acronyms, self._shorts):
            rows.resize(len(entities), len(keys) + 1)

        columns: dict[str, int] = {}
        self.words = rows_of(words, columns)
        rarities = _rarities(_word_numbers(columns, evidence), evidence)
        self._weighted = self.words.multiply(np.sqrt(rarities)).tocsr()
        self._weights = self.words @ rarities
        self._all_words = unit_rows(
            rows_of([word for name in own for word in name_words(name, language)] for own in said)
        )
        grams = {name: sorted(trigrams(name)) for name in {*longest, *(name for own in said for name in own)}}
        self._trigrams = unit_rows(rows_of(grams[name] for name in longest))
        self._all_trigrams = unit_rows(
            rows_of([gram for name in own for gram in grams[name]] for own in said)
        )
        classes = np.array([entity.class_ for entity in entities])
        self._classes = np.where(classes == Class.OTHER, -1, classes)
        is_personal = np.isin(classes, [Class.PERSON, Class.OTHER]) & [name.istitle() for name in longest]
        self._first_names = np.where(is_personal & (np.diff(self.words.indptr) > 1), self._openings, -1)
        self.is_named = np.array([bool(own) for own in said])
        self._traits = np.column_stack(
            [
                [_share_of_capitals(one.names) for one in described],
                [name.isupper() and len(name) <= 6 for name in longest],
                [not one.names for one in described],
                np.log(np.diff(self.words.indptr)),
                np.log([len(name) for name in longest]),
                self.words.multiply(rarities).max(axis=1).toarray().ravel(),
                self._marks >= 0,
                self._first_names >= 0,
                *(classes == class_ for class_ in Class if class_),
            ]
        ).astype(np.float32)

    @property
    def heads(self) -> Array:
        return self._heads

    @property
    def abbreviations(self) -> Rows:
        return self._acronyms.multiply(self._shorts.sum(axis=0) > 0) + self._shorts

    def clash(self, pairs: Pairs) -> Array:
        """Whether they are proper names like Maria Okafor and Peter Okafor, but not M. Okafor."""
        clash: Array = pairs.same(self._heads) & pairs.differ(self._first_names)
        for place in np.flatnonzero(clash).tolist():
            one, other = (self._spelt[side[place]].split()[:-1] for side in pairs)
            clash[place] = not any(_may_be_one(word, rival) for word in one for rival in other)
        return clash

    def features(self, pairs: Pairs) -> list[Array]:
        shared, sizes = pairs.dot(self._weighted), np.diff(self._roots.indptr)
        lighter, heavier = pairs.least(self._weights), pairs.most(self._weights)
        spelt = self._spelt[pairs.firsts], self._spelt[pairs.seconds]
        return [
            *map(pairs.same, (self.keys, self._typed, self.root_keys, self._heads, self._openings)),
            pairs.same(self._initials),
            pairs.dot(self.wholes) > 0,
            pairs.dot(self._acronyms, self._shorts) + pairs.dot(self._shorts, self._acronyms) > 0,
            pairs.differ(self._marks),
            pairs.differ(self._classes),
            shared / lighter,
            shared / heavier,
            np.minimum(lighter - shared, 2),
            np.minimum(heavier - shared, 2),
            pairs.dot(self._roots) / pairs.least(sizes),
            *map(pairs.dot, (self._all_words, self._trigrams, self._all_trigrams)),
            process.cpdist(*spelt, scorer=JaroWinkler.normalized_similarity),
            1 / (1.0 + process.cpdist(*spelt, scorer=Levenshtein.distance, score_cutoff=9)),
            *pairs.least(self._traits).T,
            *pairs.most(self._traits).T,
        ]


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
        numbers = _word_numbers((stem(spellings[key]) for key in columns), evidence)
        weights, vectors = (
            _rarities(numbers, evidence) ** 2,
            evidence.words.vectors[numbers].astype(np.float32),
        )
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


def _word_numbers(stems: Iterable[str], evidence: Evidence) -> Array:
    """With a last -1, for the spare column that all `Rows` have."""
    return np.append(places(evidence.words.hashes, np.frombuffer(b"".join(map(word_hash, stems)), "<u8")), -1)


def _rarities(numbers: Array, evidence: Evidence) -> Array:
    """From near 0 for the commonest word to 1 for an unseen one, on one scale for small and large wikis."""
    seen = evidence.counts.words[:, SEEN]
    shares = np.where(numbers >= 0, seen[numbers], 0) / max(1, seen.sum())
    rarities: Array = np.log(np.clip(shares, 1 / _SMALLEST_CORPUS, 0.5)) / -np.log(_SMALLEST_CORPUS)
    return rarities.astype(np.float32)


def _may_be_one(first_name: str, other: str) -> bool:
    """As Alex, Alexis and A. may."""
    return Prefix.similarity(first_name, other) >= min(4, len(first_name), len(other))


def _share_of_capitals(names: Sequence[str]) -> float:
    """Of the longer words, in the name that has fewest."""
    words = ([word for word in name.split() if len(word) > 3] or name.split() for name in names)
    return min((sum(word[0].isupper() for word in own) / len(own) for own in words if own), default=0.0)
