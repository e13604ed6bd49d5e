"""How alike two entities' names are."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler, Levenshtein, Prefix

from kb.names import trigrams
from linker.arrays import Array
from linker.coreference.finding import Entity
from linker.coreference.names import Class, name_words
from linker.coreference.rarity import Rarities
from linker.coreference.rows import Pairs, Rows, numbers_of, rows_of, unit_rows
from linker.ranking.evidence import Evidence

_ROOT_LETTERS = 6
_MARK = re.compile(r"\d+|\w|[ivx]{2,4}|alpha|beta|gamma|delta|[+#]")
"""What tells the members of a series apart."""


class Names:
    def __init__(self, entities: Sequence[Entity], evidence: Evidence, language: str) -> None:
        described = [entity.described for entity in entities]
        longest = [one.longest for one in described]
        words = [name_words(name, language) for name in longest]
        every = [[name_words(name, language) for name in one.names or one.nominals] for one in described]
        said = [[*one.names, *one.nominals] for one in described]
        self._spelt = np.array([" ".join(own) for own in words], object)
        self.keys = numbers_of(["".join(own) for own in words])
        self._typed, self.heads = numbers_of(longest), numbers_of([own[-1] for own in words])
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
        in_wiki = Rarities(evidence)
        rarities = in_wiki.of(in_wiki.numbers(columns))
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
    def abbreviations(self) -> Rows:
        return self._acronyms.multiply(self._shorts.sum(axis=0) > 0) + self._shorts

    def clash(self, pairs: Pairs) -> Array:
        """Whether they are proper names like Maria Okafor and Peter Okafor, but not M. Okafor."""
        clash: Array = pairs.same(self.heads) & pairs.differ(self._first_names)
        for place in np.flatnonzero(clash).tolist():
            one, other = (self._spelt[side[place]].split()[:-1] for side in pairs)
            clash[place] = not any(_may_be_one(word, rival) for word in one for rival in other)
        return clash

    def features(self, pairs: Pairs) -> list[Array]:
        shared, sizes = pairs.dot(self._weighted), np.diff(self._roots.indptr)
        lighter, heavier = pairs.least(self._weights), pairs.most(self._weights)
        spelt = self._spelt[pairs.firsts], self._spelt[pairs.seconds]
        return [
            *map(pairs.same, (self.keys, self._typed, self.root_keys, self.heads, self._openings)),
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


def _may_be_one(first_name: str, other: str) -> bool:
    """As Alex, Alexis and A. may."""
    return Prefix.similarity(first_name, other) >= min(4, len(first_name), len(other))


def _share_of_capitals(names: Sequence[str]) -> float:
    """Of the longer words, in the name that has fewest."""
    words = ([word for word in name.split() if len(word) > 3] or name.split() for name in names)
    return min((sum(word[0].isupper() for word in own) / len(own) for own in words if own), default=0.0)
