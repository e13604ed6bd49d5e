"""Finds what a user probably meant."""

from collections.abc import Iterable

_MOST_SUGGESTIONS = 5


def did_you_mean(given: str, known: Iterable[str]) -> str:
    """A sentence, after a space, that names the nearest known values; empty when none is near."""
    from rapidfuzz import fuzz, process, utils

    choices = sorted(set(known), key=lambda choice: (len(choice), choice))
    near = process.extract(
        given,
        choices,
        scorer=fuzz.WRatio,
        processor=utils.default_process,
        score_cutoff=70,
        limit=_MOST_SUGGESTIONS,
    )
    return f" Did you mean {', '.join(repr(choice) for choice, _, _ in near)}?" if near else ""
