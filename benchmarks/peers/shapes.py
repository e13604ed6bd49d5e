"""What passes between the driver and a peer's module."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Mentions = list[tuple[int, int, int]]
Link = Callable[[Json], Mentions]


def most_linked_last(lesson: Json) -> list[tuple[str, int, bool]]:
    """Each name with its concept, and whether it is the title. A tool with no priors breaks ties by this."""
    senses = [
        (links, place == 0, -concept, name)
        for concept, names in enumerate(lesson["concepts"])
        for place, (name, links) in enumerate(names)
    ]
    return [(name, -concept, is_title) for _, is_title, concept, name in sorted(senses)]
