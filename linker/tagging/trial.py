"""Tries a linker on held-out texts, from end to end."""

import dataclasses
from collections.abc import Sequence

from kb.generation import Generation
from linker.document import Document
from linker.evaluation.scores import Scores
from linker.learning.labels import UNLINKED_WEIGHT
from linker.learning.texts import UNKNOWN, LinkedText
from linker.resolving.block import Means, mentions_in


def trial(texts: Sequence[LinkedText], means: Means, generation: Generation) -> Scores:
    """A link counts in full. On a wiki page a mention away from all links counts against precision only a
    little, and not at all when the page is about its concept or links to it.
    """
    means = dataclasses.replace(means, evidence=means.evidence.without_heirs())
    right, wrong, gold = 0, 0.0, 0
    for text, mentions in zip(
        texts, mentions_in([Document(text.text) for text in texts], means), strict=True
    ):
        links = {(start, end): concept for start, end, concept in text.links.tolist()}
        on_page = {text.subject, *links.values()}
        gold += sum(concept >= 0 for concept in links.values())
        for mention in mentions:
            concept = generation.find(mention.concept.id) if mention.concept else UNKNOWN
            overlapped = text.links[(text.links[:, 0] < mention.end) & (mention.start < text.links[:, 1]), 2]
            if links.get((mention.start, mention.end)) == concept:
                right += 1
            elif text.scope is not None:
                wrong += text.scope[concept]
            elif len(overlapped):
                wrong += UNKNOWN not in overlapped
            elif concept not in on_page:
                wrong += UNLINKED_WEIGHT
    return Scores.of(right, round(right + wrong), gold)
