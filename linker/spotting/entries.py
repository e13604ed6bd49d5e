"""Gathers the lexicon's entries from a store."""

import re
from collections.abc import Iterable, Iterator

from kb.concept import Name, NameSource
from kb.names import POSSESSIVE, name_key
from kb.store.reader import Store
from linker.spotting import lexicon
from linker.spotting.lexicon import RIVAL, SOURCE_BITS, Entry
from linker.spotting.variants import Variants

# CHARGE and CREST are syndromes, and words. Longer capitals are mostly a vocabulary's house style.
_WORDLIKE_ACRONYM = re.compile(r"[A-Z]{5,7}")
_HYPHEN_IN_WORD = re.compile(r"(?<=[^\W\d_]{2})-(?=[a-z]{3})")


def entries(store: Store, anchors: Iterable[tuple[str, int]]) -> Iterator[Entry]:
    """`anchors` are more names, each with its concept."""
    keys_by_concept = []
    for record in store.concepts():
        synonyms = set()
        for name in record.names:
            key, _, bits = found = entry(name, record.number)
            yield found
            if bits & lexicon.SYNONYM:
                synonyms.add(key)
                if "-" in name.text and (closed := _HYPHEN_IN_WORD.sub("", name.text)) != name.text:
                    yield name_key(closed), record.number, lexicon.VARIANT
        keys_by_concept.append(tuple(synonyms))
    variants = Variants(keys_by_concept, store.summary.site.language)
    for number, keys in enumerate(keys_by_concept):
        yield from ((key, number, lexicon.VARIANT) for key in variants.of(keys))
    yield from (entry(name, RIVAL) for name in store.rival_names())
    yield from (entry(Name(text, NameSource.ANCHOR), concept) for text, concept in anchors)


def entry(name: Name, concept: int) -> Entry:
    bits = SOURCE_BITS[name.source]
    if name.source is NameSource.BROADER and not name.links:
        bits |= lexicon.VARIANT  # a redirect to a section, which stands without any link
    if POSSESSIVE.search(name.text[-2:]):
        bits |= lexicon.ENDS_POSSESSIVE
    if _WORDLIKE_ACRONYM.fullmatch(name.text):
        bits |= lexicon.NEEDS_CAPITALS
    return name_key(name.text), concept, bits
