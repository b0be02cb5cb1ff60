"""Caches each vertex's best neighbour, which saves most of UCG's scans and changes no choice.

A well-visited vertex picks the same neighbour many times running. So it remembers that one, and
an upper bound on the scores of the rest. A visit only lowers a score's second term, so the bound
holds until a neighbour gains value or a new one is joined.
"""

import numpy as np

from pcg._kernels import graph, ucb
from pcg._kernels.jit import inlined

_ROUNDING = 1e-12
_ENTRY = np.dtype(
    [
        ("vertex", np.int64),  # plus one, so that zero is none
        ("bound", np.float64),  # no other neighbour scores above this plus the exploration weight
    ]
)


def empty_cache(vertices: int) -> np.ndarray:
    return np.zeros(vertices, _ENTRY)


@inlined
def select(
    cache: np.ndarray,
    edges: graph.Edges,
    stats: ucb.Statistics,
    vertex: int,
    exploration: float,
    descent: int,
) -> int:
    """The neighbour that `ucb.select` would choose."""
    weight = ucb.exploration_weight(exploration, stats[vertex]["visits"])
    entry = cache[vertex]
    chosen: int = entry["vertex"] - 1
    is_unmarked = chosen >= 0 and stats[chosen]["mark"] != descent
    if is_unmarked and ucb.ucb1(stats, chosen, weight) > entry["bound"] + weight + _ROUNDING:
        return chosen
    start, stop = graph.neighbour_span(edges, vertex)
    chosen, runner_up = ucb.best_two(stats, edges.pool[start:stop], weight, descent)
    entry["vertex"], entry["bound"] = chosen + 1, runner_up - weight
    return chosen


@inlined
def invalidate_neighbours(cache: np.ndarray, edges: graph.Edges, vertex: int) -> None:
    start, stop = graph.neighbour_span(edges, vertex)
    for i in range(start, stop):
        cache[edges.pool[i]]["vertex"] = 0
