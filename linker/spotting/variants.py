"""Ways of writing a name that no source lists: another word order, another word, or an adjective."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import permutations

from rapidfuzz.distance import Prefix

_FEWEST_CONCEPTS_FOR_A_SWAP = 3
_FEWEST_CONCEPTS_FOR_AN_ENDING = 5
_MOST_ENDINGS = 80
"""A language has only so many. In a large wiki, chance pairs pass any fixed count."""
_LEAST_SHARE_AGREEING = 0.4
_SHORTEST_SWAPPED_WORD = 4
_MOST_SWAPS_A_WORD = 4
_LONGEST_VARIED = 4
_MOST_WORDS_A_FRAME = 40
_SHORTEST_ROOT = 5
_LONGEST_ENDING = 5
_HYPHEN_IN_WORD = re.compile(r"(?<=[^\W\d_]{2})-(?=[a-z]{3})")
_EPONYM = re.compile(r"((?:[A-Z][^\W\d_]+[ –-])+[A-Z][^\W\d_]+) (?:syndrome|disease)")
_TYPED = re.compile(r"(.*?)\b[Tt]ype (\d|[IVX]{1,4})([A-Ea-e]?)\b(.*)")
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_OTHER_NUMERAL = dict(zip([*"123456789", *_ROMAN], [*_ROMAN, *"123456789"], strict=True))

Swap = tuple[str, str]


def respellings(name: str) -> Iterator[str]:
    """Without its hyphens; as a bare eponym; with its type in other numerals or at its other end."""
    if "-" in name and _HYPHEN_IN_WORD.search(name):
        yield _HYPHEN_IN_WORD.sub("", name)
    if name.endswith(("syndrome", "disease")) and (eponym := _EPONYM.fullmatch(name)):
        yield eponym[1]
    if "ype " in name and (typed := _TYPED.fullmatch(name)):
        before, numeral, letter, after = typed.groups()
        if rest := f"{before}{after}".strip(" ,"):
            for kind in {f"type {each}{letter}" for each in (numeral, _OTHER_NUMERAL.get(numeral, numeral))}:
                yield from (f"{rest} {kind}", f"{rest}, {kind}", f"{kind} {rest}")


class Variants:
    """Learns from the names themselves that "renal" stands for "kidney", and "-emic" for "-emia"."""

    def __init__(self, keys_by_concept: Iterable[Sequence[str]], language: str) -> None:
        """Each concept's name keys, with that of its title first."""
        self._english = language.partition("-")[0] == "en"
        concepts: dict[str, int] = {}
        swaps: Counter[Swap] = Counter()
        endings: Counter[Swap] = Counter()
        for concept, keys in enumerate(keys_by_concept):
            for key in keys:
                concepts.setdefault(key, concept)
            if len(keys) > 1:
                swaps.update(_swaps(keys))
                endings.update({pair for key in keys[1:] if (pair := _endings(keys[0], key))})
        self._swaps = _by_first(
            pair for pair, count in swaps.most_common() if count >= _FEWEST_CONCEPTS_FOR_A_SWAP
        )
        commonest = nlargest(_MOST_ENDINGS, ((count, pair) for pair, count in endings.items()))
        self._endings = _by_first(
            pair for count, pair in commonest if count >= _FEWEST_CONCEPTS_FOR_AN_ENDING
        )

        # A change that mostly turns one concept's name into another's ("acute" for "chronic") is none.
        differing = Counter(
            change
            for key, concept in concepts.items()
            for change, changed in [*self._swapped(key), *self._derived(key)]
            if concepts.get(changed, concept) != concept
        )
        self._swaps = _trusted(self._swaps, swaps, differing, _MOST_SWAPS_A_WORD)
        self._endings = _trusted(self._endings, endings, differing, None)

    def of(self, keys: Iterable[str]) -> set[str]:
        """The variants of one concept's name keys."""
        known = set(keys)
        names = (
            known | {plain for key in known for plain in _uninverted(key)} if self._english else set(known)
        )
        names |= {swapped for key in names for _, swapped in self._swapped(key)}
        if self._english:
            names |= {reordered for key in names for reordered in _reordered(key)}
        return (names | {derived for key in known for _, derived in self._derived(key)}) - known

    def _swapped(self, key: str) -> Iterator[tuple[Swap, str]]:
        words = key.split(" ")
        if 1 < len(words) <= _LONGEST_VARIED:
            for place, word in enumerate(words):
                for other in self._swaps.get(word, ()):
                    yield (word, other), " ".join([*words[:place], other, *words[place + 1 :]])

    def _derived(self, key: str) -> Iterator[tuple[Swap, str]]:
        if key.isalpha():
            for place in range(max(_SHORTEST_ROOT - 1, len(key) - _LONGEST_ENDING), len(key)):
                for other in self._endings.get(key[place:], ()):
                    yield (key[place:], other), key[:place] + other


def _by_first(pairs: Iterable[Swap]) -> dict[str, list[str]]:
    grouped = defaultdict(list)
    for first, second in pairs:
        grouped[first].append(second)
    return dict(grouped)


def _trusted(
    changes: Mapping[str, list[str]], agreeing: Counter[Swap], differing: Counter[Swap], most: int | None
) -> dict[str, list[str]]:
    def holds(change: Swap) -> bool:
        return agreeing[change] >= _LEAST_SHARE_AGREEING * (agreeing[change] + differing[change])

    return {
        old: sorted((new for new in news if holds((old, new))), key=lambda new: (-agreeing[old, new], new))[
            :most
        ]
        for old, news in changes.items()
    }


def _swaps(keys: Iterable[str]) -> set[Swap]:
    """The pairs of words in which alone two of these names differ."""
    fillers = defaultdict(set)
    for key in keys:
        words = key.split(" ")
        if 1 < len(words) <= _LONGEST_VARIED:
            for place, word in enumerate(words):
                if len(word) >= _SHORTEST_SWAPPED_WORD and word.isalpha():
                    fillers[(*words[:place], "", *words[place + 1 :])].add(word)
    return {
        pair
        for words in fillers.values()
        if len(words) <= _MOST_WORDS_A_FRAME
        for pair in permutations(words, 2)
    }


def _endings(word: str, other: str) -> Swap | None:
    """How two words of one root end, from the root's last letter on."""
    if word[:_SHORTEST_ROOT] != other[:_SHORTEST_ROOT] or word == other or not (word + other).isalpha():
        return None
    root = Prefix.similarity(word, other)
    return (
        (word[root - 1 :], other[root - 1 :]) if max(len(word), len(other)) - root < _LONGEST_ENDING else None
    )


def _uninverted(key: str) -> Iterator[str]:
    """Indexes write "carcinoma, renal cell"."""
    parts = key.split(" , ")
    if 1 < len(parts) <= 3 and " and " not in key:
        yield " ".join(reversed(parts))


def _reordered(key: str) -> list[str]:
    """Gives "carcinoma of the breast" for "breast carcinoma", and the other way round."""
    head, of, owner = key.partition(" of ")
    if of and key.count(" ") <= _LONGEST_VARIED:
        owner = owner.removeprefix("the ")
        return [f"{owner} {head}", f"{head} of {owner}", f"{head} of the {owner}"]
    words = key.split(" ")
    if 1 < len(words) <= 3 and all(len(word) >= 3 and word.isalpha() for word in words):
        owner, _, head = key.rpartition(" ")
        return [f"{head} of {owner}", f"{head} of the {owner}"]
    return []
