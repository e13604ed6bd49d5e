"""What one text shows of its topics: the articles that it resembles, and the concepts that it mentions."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kb.vectors import OPENING_CHARACTERS
from linker.document import Mention
from linker.topics.published import ARTICLES
from linker.topics.surroundings import Surroundings

_CHARACTERS_A_FURTHER_MENTION = 6_000


class Mentioned(NamedTuple):
    score: float
    """The linker's highest."""
    uses: float
    """The sum of the linker's scores."""
    is_early: bool


class Reading(NamedTuple):
    text: str
    articles: list[tuple[int, float]]
    by_opening: list[int]
    """The articles that resemble its opening. Only the default method reads this and what follows."""
    mentioned: dict[int, Mentioned]
    """In the order of first mention."""


def mentioned_in(mentions: Sequence[Mention], around: Surroundings) -> dict[int, Mentioned]:
    found: dict[int, Mentioned] = {}
    for mention in mentions:
        if mention.concept and (number := around.number_of(mention.concept.id)) is not None:
            score, uses, is_early = found.get(number, (0.0, 0.0, mention.start < OPENING_CHARACTERS))
            found[number] = Mentioned(max(score, mention.score), uses + mention.score, is_early)
    return found


def concept_scores(reading: Reading, around: Surroundings) -> dict[int, float]:
    """Three signs, any of which can carry a concept: it is mentioned often or early, its article resembles
    the text, and the articles that resemble the text link to it. Hubs count for less."""
    doubts = {number: 1 - similarity for number, similarity in reading.articles}
    usual = 2 + len(reading.text) / _CHARACTERS_A_FURTHER_MENTION
    for number, (score, uses, is_early) in reading.mentioned.items():
        stress = 1 - math.exp(-(uses + 1 + is_early) / usual)
        doubts[number] = doubts.get(number, 1.0) * (
            1 - 0.95 * score * stress * around.node(number).rarity ** 0.5
        )
    for number, similarity in reading.articles[:ARTICLES]:
        for target in around.links(number):
            doubts[target] = doubts.get(target, 1.0) * (1 - 0.5 * similarity * around.node(target).rarity)
    return {number: 1 - doubt for number, doubt in doubts.items()}
