"""Gathers the lexicon's entries."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from kb.concept import ConceptRecord, Name, NameSource
from kb.names import POSSESSIVE, name_key
from linker.spotting import lexicon
from linker.spotting.lexicon import RIVAL, SOURCE_BITS, Entry
from linker.spotting.variants import Variants, respellings

# CHARGE and CREST are syndromes, and words. Longer capitals are mostly a vocabulary's house style.
_WORDLIKE_ACRONYM = re.compile(r"[A-Z]{5,7}")
_HAS_VARIANTS = lexicon.SYNONYM
_TEACHES_VARIANTS = _HAS_VARIANTS | SOURCE_BITS[NameSource.SHORT_TITLE] | SOURCE_BITS[NameSource.ANCHOR]


def entries(
    records: Iterable[ConceptRecord],
    rival_names: Iterable[Name],
    anchors: Iterable[tuple[str, int]],
    language: str,
) -> Iterator[Entry]:
    """`anchors` are more names, each with its concept."""
    all_keys, synonyms = [], []
    for record in records:
        listed = [entry(name, record.number) for name in record.names]
        yield from listed
        all_keys.append(tuple(dict.fromkeys(key for key, _, bits in listed if bits & _TEACHES_VARIANTS)))
        synonyms.append(tuple({key for key, _, bits in listed if bits & _HAS_VARIANTS}))
        for name in record.names:
            if SOURCE_BITS[name.source] & _HAS_VARIANTS:
                for text in respellings(name.text):
                    yield name_key(text), record.number, lexicon.VARIANT
    variants = Variants(all_keys, language)
    rivals, rival_links = [], defaultdict[str, int](int)
    for name in rival_names:
        rivals.append(rival := entry(name, RIVAL))
        rival_links[rival[0]] += name.links
    lost_redirects = set()
    for number, keys in enumerate(synonyms):
        for key in variants.of(keys):
            yield key, number, lexicon.VARIANT
            # One link to "Breast carcinoma" is to a redirect that the export lacks, not to another sense.
            if rival_links.get(key) == 1:
                lost_redirects.add(key)
    yield from (rival for rival in rivals if rival[0] not in lost_redirects)
    yield from (entry(Name(text, NameSource.ANCHOR), concept) for text, concept in anchors)


def entry(name: Name, concept: int) -> Entry:
    text, bits = name.text, SOURCE_BITS[name.source]
    if bits == lexicon.BROADER and not name.links:
        bits |= lexicon.VARIANT  # a redirect to a section, which stands without any link
    if text.endswith(("s", "S")) and POSSESSIVE.match(text[-2:]):
        bits |= lexicon.ENDS_POSSESSIVE
    if text.endswith(")") and " (" in text:
        bits |= lexicon.QUALIFIED
    if text.isupper() and _WORDLIKE_ACRONYM.fullmatch(text):
        bits |= lexicon.NEEDS_CAPITALS
    return name_key(text), concept, bits
