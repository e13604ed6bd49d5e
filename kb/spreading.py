"""Spreading activation. A pulse reads only the edges of the active nodes, so the graph may have any size."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

Node = TypeVar("Node", int, str)

MOST_ACTIVE = 200
"""How many nodes fire in one pulse."""


def pulses(
    start: Mapping[Node, float], edges: Callable[[Node], Mapping[Node, float]]
) -> Iterator[dict[Node, float]]:
    """What each node receives in each pulse, without end. Pulse k passes on a k-th of what came before."""
    active, pulse = dict(start), 0
    while True:
        pulse += 1
        received: dict[Node, float] = {}
        for node in sorted(active, key=lambda node: (-active[node], node))[:MOST_ACTIVE]:
            output = active[node] / pulse
            for target, weight in edges(node).items():
                received[target] = received.get(target, 0.0) + output * weight
        active = received
        yield active


def spread(
    start: Mapping[Node, float], edges: Callable[[Node], Mapping[Node, float]], count: int
) -> dict[Node, float]:
    """The start's activation, plus what `count` pulses bring."""
    total = dict(start)
    for _, received in zip(range(count), pulses(start, edges), strict=False):
        for node, activation in received.items():
            total[node] = total.get(node, 0.0) + activation
    return total


def shared_among(nodes: Sequence[Node]) -> dict[Node, float]:
    """Edges that divide a node's output, so that a node with many edges has no more say than any other."""
    return {node: 1 / len(nodes) for node in nodes}
