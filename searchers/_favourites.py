"""Spares most of UCG's scans of neighbours, without changing one of its choices.

A well-visited vertex picks the same neighbour many times running. So it remembers that one, and
how well the best of the rest could score. A visit only lowers a score's second term, so that limit
holds until a neighbour gains value or a new one is joined.
"""

import numpy as np

from pcg._kernels import graph, ucb
from pcg._kernels.jit import inlined

_ROUNDING = 1e-12
_FAVOURITE = np.dtype(
    [
        ("vertex", np.int64),  # plus one, so that zero is none
        ("rivals", np.float64),  # no other neighbour scores above this plus the exploration weight
    ]
)


def no_favourites(vertices: int) -> np.ndarray:
    return np.zeros(vertices, _FAVOURITE)


@inlined
def select(
    favourites: np.ndarray,
    edges: graph.Edges,
    stats: ucb.Statistics,
    vertex: int,
    exploration: float,
    descent: int,
) -> int:
    """The neighbour that `ucb.select` would choose."""
    weight = ucb.exploration_weight(exploration, stats[vertex]["visits"])
    memory = favourites[vertex]
    chosen: int = memory["vertex"] - 1
    is_open = chosen >= 0 and stats[chosen]["mark"] != descent
    if is_open and ucb.ucb1(stats, chosen, weight) > memory["rivals"] + weight + _ROUNDING:
        return chosen
    start, stop = graph.neighbour_span(edges, vertex)
    chosen, runner_up = ucb.best_two(stats, edges.pool[start:stop], weight, descent)
    memory["vertex"], memory["rivals"] = chosen + 1, runner_up - weight
    return chosen


@inlined
def forget_around(favourites: np.ndarray, edges: graph.Edges, vertex: int) -> None:
    start, stop = graph.neighbour_span(edges, vertex)
    for i in range(start, stop):
        favourites[edges.pool[i]]["vertex"] = 0
