"""Makes further training sets from a gold one: with namesakes, without types, or with little context."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from linker.coreference.entities import Chain, ChainedDocument, GivenMention, Kind
from linker.coreference.gold import Gold
from linker.document import Document

_FEWEST_DOCUMENTS_OF_A_NAMESAKE = 3
_FIRST_NAMES = ("James", "John", "Robert", "Michael", "William", "David", "Mary")
_SURNAMES = (
    "Smith",
    "Johnson",
    "Williams",
    "Brown",
    "Jones",
    "Miller",
    "Davis",
    "Wilson",
    "Lee",
    "Wang",
    "Kim",
)
_SNIPPETS = 4_000


def with_namesakes(gold: Gold, sharing: int, seed: int = 0) -> Gold:
    """Only the people, so many `sharing` each name: real namesakes are too rare to learn from.

    An odd `seed` gives them common names, and an even one each other's.
    """
    names = defaultdict[str, Counter[str]](Counter)
    for document, chain, cluster in _chains(gold):
        said = [document.text[one.start : one.end] for one in chain.mentions]
        if chain.type == "person":
            names[cluster].update({name for name in said if re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", name)})
    people = [
        c for c, own in names.items() if max(own.values(), default=0) >= _FEWEST_DOCUMENTS_OF_A_NAMESAKE
    ]
    full = [names[cluster].most_common(1)[0][0].split() for cluster in people]
    order = np.random.default_rng(seed).permutation(len(full)).tolist()
    common = [
        (_FIRST_NAMES[n % len(_FIRST_NAMES)], _SURNAMES[n % len(_SURNAMES)])
        for n in range(seed, seed + len(full))
    ]
    new_names = common if seed % 2 else full
    renamed = {
        old: new
        for place, number in enumerate(order)
        for old, new in zip(full[number], new_names[order[place - place % sharing]], strict=True)
    }
    pattern = re.compile(rf"\b(?:{'|'.join(renamed)})\b")
    changed = Gold([], {})
    for document in gold.entries:
        growth = np.zeros(len(document.text) + 1, int)
        for word in pattern.finditer(document.text):
            growth[word.end()] = len(renamed[word[0]]) - len(word[0])
        moved = (np.arange(len(growth)) + growth.cumsum()).tolist()
        chains = []
        for chain in document.entities:
            if chain.type == "person":
                mentions = [
                    GivenMention(moved[one.start], moved[one.end], one.kind) for one in chain.mentions
                ]
                chains.append(Chain(mentions, chain.type))
                changed.clusters[document.id, mentions[0].start] = gold.clusters[
                    document.id, chain.mentions[0].start
                ]
        text = pattern.sub(lambda word: renamed[word[0]], document.text)
        changed.entries.append(ChainedDocument(text, chains, document.id))
    return changed


def as_bare_spans(gold: Gold) -> Gold:
    """Only the capitalised names, with neither chains nor types, as a user's own tagger may give them."""
    bare, spans = Gold([], {}), defaultdict[str, list[tuple[int, int]]](list)
    for document, chain, cluster in _chains(gold):
        for one in chain.mentions:
            is_free = all(end <= one.start or one.end <= start for start, end in spans[document.id])
            if one.kind is Kind.NAME and chain.type != "time" and is_free:
                spans[document.id].append((one.start, one.end))
                bare.clusters[document.id, one.start] = cluster
    bare.entries.extend(Document(document.text, document.id, spans[document.id]) for document in gold.entries)
    return bare


def as_snippets(gold: Gold, widths: Sequence[int], type_: str = "") -> Gold:
    """Each name as a document of its own, with so many words on each side. Half of them get `type_`."""
    snippets, random = Gold([], {}), np.random.default_rng(0)
    mentions = [
        (document, start, end)
        for document in gold.entries
        for start, end in {document.text[s:e]: (s, e) for s, e in document.spans}.values()
        if (document.id, start) in gold.clusters
    ]
    for place in random.permutation(len(mentions))[:_SNIPPETS].tolist():
        (document, start, end), width, id_ = mentions[place], random.choice(widths), str(place)
        before = " ".join([*document.text[:start].split()[::-1][:width][::-1], ""])
        text = " ".join([before + document.text[start:end], *document.text[end:].split()[:width]])
        span = len(before), len(before) + end - start
        is_typed = type_ and random.random() < 0.5
        chains = [Chain([GivenMention(*span)], type_)]
        snippets.entries.append(
            ChainedDocument(text, chains, id_) if is_typed else Document(text, id_, [span])
        )
        snippets.clusters[id_, span[0]] = gold.clusters[document.id, start]
    return snippets


def _chains(gold: Gold) -> Iterator[tuple[ChainedDocument, Chain, str]]:
    for document in gold.entries:
        for chain in document.entities:
            yield document, chain, gold.clusters[document.id, chain.mentions[0].start]
