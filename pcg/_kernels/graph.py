"""A graph that grows inside kernels, with each vertex's neighbours stored contiguously."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers
from pcg._kernels.jit import inlined
from pcg._kernels.ucb import Nodes

_BLOCK = np.dtype([("start", np.int64), ("degree", np.int64)])


class Edges(NamedTuple):
    """Adjacency lists. Each is a block of `pool`, and moves to one twice as large when full."""

    blocks: np.ndarray
    pool: Nodes
    used: Integers  # one element, so that kernels can change it


def no_edges(vertices: int, *, room: int) -> Edges:
    return Edges(np.zeros(vertices, _BLOCK), np.zeros(room, np.int32), np.zeros(1, np.int64))


def enlarged(edges: Edges) -> Edges:
    pool = np.zeros(2 * len(edges.pool), np.int32)
    pool[: edges.used[0]] = edges.pool[: edges.used[0]]
    return edges._replace(pool=pool)


@inlined
def has_room(edges: Edges, max_degree: int) -> bool:
    """Whether one more edge surely fits, even if both of its ends must move."""
    return bool(edges.used[0] + 4 * max_degree <= len(edges.pool))


@inlined
def connect(edges: Edges, first: int, second: int) -> None:
    point_to(edges, first, second)
    point_to(edges, second, first)


@inlined
def neighbour_span(edges: Edges, vertex: int) -> tuple[int, int]:
    """The slice of `edges.pool` that holds the vertex's neighbours."""
    block = edges.blocks[vertex]
    return block["start"], block["start"] + block["degree"]


@inlined
def point_to(edges: Edges, vertex: int, neighbour: int) -> None:
    """Add one direction of an edge. A list's blocks total at most four times its length."""
    block = edges.blocks[vertex]
    degree = block["degree"]
    if degree & (degree - 1) == 0:  # blocks hold a power of two, so this one is full
        start = edges.used[0]
        edges.used[0] += max(1, 2 * degree)
        for i in range(degree):
            edges.pool[start + i] = edges.pool[block["start"] + i]
        block["start"] = start
    edges.pool[block["start"] + degree] = neighbour
    block["degree"] += 1
