"""Says in words why a concept won."""

from collections.abc import Callable

from kb.concept import Concept, NameSource
from linker.document import Method
from linker.ranking.evidence import ANY_FORM, Evidence
from linker.resolving.scoring import Scored
from linker.spotting.lexicon import SOURCE_BITS, VARIANT

_SOURCES = {
    SOURCE_BITS[NameSource.TITLE]: "The name is its title.",
    SOURCE_BITS[NameSource.REDIRECT]: "The name redirects to it.",
    SOURCE_BITS[NameSource.BOLD]: "Its page sets the name in bold.",
    SOURCE_BITS[NameSource.ALIAS]: "The name is one of its synonyms.",
    SOURCE_BITS[NameSource.SHORT_TITLE]: "The name is its title without the qualifier.",
    SOURCE_BITS[NameSource.DISAMBIGUATION]: "The name's disambiguation page offers it.",
    SOURCE_BITS[NameSource.BROADER]: "The name leads to a section of its page.",
    VARIANT: "The name is a variant of one of its names.",
}
_METHODS = {
    Method.MAJORITY: "That is a clear majority.",
    Method.RANKER: "The ranker weighed this with the context.",
    Method.TAGGER: "The tagger weighed this with the context.",
}


def why(
    evidence: Evidence, scored: Scored, winner: int, method: Method, concept: Callable[[int], Concept]
) -> str:
    candidates = scored.candidates
    sense, name = candidates.senses[winner], scored.spans.names[candidates.spans[winner]]
    if sense < 0:
        reasons = [
            f"The name is unlisted, and one of its names is {candidates.similarities[winner]:.0%} alike."
        ]
    else:
        reasons = [reason for bit, reason in _SOURCES.items() if evidence.lexicon.sense_bits[sense] & bit][:1]
        if links := evidence.counts.name_links[name, ANY_FORM]:
            share = f"{evidence.counts.sense_links[sense, ANY_FORM]:,} of {links:,}"
            reasons.append(f"It has {share} links with this name.")
    number = int(candidates.concepts[winner])
    if evidence.traits.heirs[number] != number:
        reasons = [
            f"The name leads to “{concept(number).id}”, a title without facts that editors use for it."
        ]
    return " ".join([*reasons, _METHODS[method]])
