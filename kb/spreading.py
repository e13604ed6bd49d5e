"""Spreading activation. A pulse reads only the edges of the active nodes, so the graph may have any size."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np
from scipy import sparse

Node = TypeVar("Node", int, str)

MOST_ACTIVE = 200
"""How many nodes fire in one pulse."""


def adjacency(rows: Iterable[Mapping[Node, float]]) -> tuple[sparse.csr_array, list[Node]]:
    """A matrix with these rows, and the node of each of its columns."""
    columns: dict[Node, int] = {}
    places: list[int] = []
    weights: list[float] = []
    ends = [0]
    for row in rows:
        places += [columns.setdefault(node, len(columns)) for node in row]
        weights += row.values()
        ends.append(len(places))
    matrix = (np.array(weights, float), np.array(places, np.int32), np.array(ends, np.int32))
    return sparse.csr_array(matrix, shape=(len(ends) - 1, len(columns))), list(columns)


def pulses(
    start: Mapping[Node, float], edges: Callable[[Node], Mapping[Node, float]]
) -> Iterator[dict[Node, float]]:
    """What each node receives in each pulse, without end. Pulse k passes on a k-th of what came before."""
    active, pulse = dict(start), 0
    while True:
        pulse += 1
        firing = sorted(active, key=lambda node: (-active[node], node))[:MOST_ACTIVE]
        matrix, reached = adjacency(map(edges, firing))
        received = np.array([active[node] / pulse for node in firing]) @ matrix
        active = dict(zip(reached, received.tolist(), strict=True))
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
