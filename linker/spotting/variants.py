"""Ways of writing a name that no source lists: another word order, or another word for one of its words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

_FEWEST_CONCEPTS_FOR_A_SWAP = 3
_LEAST_SHARE_AGREEING = 0.4
_SHORTEST_SWAPPED_WORD = 4
_MOST_SWAPS_A_WORD = 4
_LONGEST_VARIED = 4
_MOST_KEYS_A_FRAME = 40


class Variants:
    """Learns from the names themselves which words stand for each other, as "renal" does for "kidney"."""

    def __init__(self, keys_by_concept: Sequence[Sequence[str]], language: str) -> None:
        self._english = language.partition("-")[0] == "en"
        agreeing: Counter[tuple[str, str]] = Counter()
        for keys in keys_by_concept:
            if len(keys) > 1:
                agreeing.update(_swaps(keys))
        likely = {swap for swap, count in agreeing.items() if count >= _FEWEST_CONCEPTS_FOR_A_SWAP}
        differing = _differing(keys_by_concept, likely)
        self._swaps: defaultdict[str, list[str]] = defaultdict(list)
        for swap in sorted(likely, key=lambda swap: (-agreeing[swap], swap)):
            if agreeing[swap] >= _LEAST_SHARE_AGREEING * (agreeing[swap] + differing[swap]):
                self._swaps[swap[0]].append(swap[1])

    def of(self, keys: Iterable[str]) -> set[str]:
        """The variants of one concept's name keys."""
        known = set(keys)
        names = [words for key in known if 1 < len(words := key.split(" ")) <= _LONGEST_VARIED]
        if self._english:
            names += [uninverted for key in known for uninverted in _uninverted(key)]
        names += [
            [*words[:place], other, *words[place + 1 :]]
            for words in names
            for place, word in enumerate(words)
            for other in self._swaps.get(word, ())[:_MOST_SWAPS_A_WORD]
        ]
        if self._english:
            names += [reordered for words in names for reordered in _reordered(words)]
        return {*map(" ".join, names)} - known


def _uninverted(key: str) -> Iterator[list[str]]:
    """Indexes write "carcinoma, renal cell"."""
    parts = key.split(" , ")
    if 1 < len(parts) <= 3 and "and" not in key.split(" "):
        yield " ".join(reversed(parts)).split(" ")


def _reordered(words: list[str]) -> Iterator[list[str]]:
    """ "Carcinoma of the breast" and "breast carcinoma", each from the other."""
    if "of" in words[1:-1]:
        place = words.index("of", 1)
        head, owner = words[:place], [word for word in words[place + 1 :] if word != "the"]
        yield owner + head
    elif len(words) <= 3 and all(len(word) >= 3 and word.isalpha() for word in words):
        head, owner = words[-1:], words[:-1]
    else:
        return
    yield [*head, "of", *owner]
    yield [*head, "of", "the", *owner]


def _frames(key: str) -> Iterator[tuple[str, str]]:
    """Each word of a name, with what is left when it is taken out."""
    words = key.split(" ")
    if 1 < len(words) <= _LONGEST_VARIED:
        for place, word in enumerate(words):
            if len(word) >= _SHORTEST_SWAPPED_WORD and word.isalpha():
                yield " ".join([*words[:place], "_", *words[place + 1 :]]), word


def _swaps(keys: Iterable[str]) -> set[tuple[str, str]]:
    fillers = defaultdict(set)
    for key in keys:
        for frame, word in _frames(key):
            fillers[frame].add(word)
    return {
        swap
        for words in fillers.values()
        if len(words) <= _MOST_KEYS_A_FRAME
        for swap in permutations(words, 2)
    }


def _differing(
    keys_by_concept: Sequence[Sequence[str]], swaps: set[tuple[str, str]]
) -> Counter[tuple[str, str]]:
    """How often each swap turns one concept's name into another's, as "acute" for "chronic" does."""
    others = defaultdict(list)
    for word, other in swaps:
        others[word].append(other)
    concepts = {
        (frame, word): concept
        for concept, keys in enumerate(keys_by_concept)
        for key in keys
        for frame, word in _frames(key)
        if word in others
    }
    return Counter(
        (word, other)
        for (frame, word), concept in concepts.items()
        for other in others[word]
        if concepts.get((frame, other), concept) != concept
    )
