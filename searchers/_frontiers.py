"""Best-first frontiers, as pairing heaps threaded through one array of vertices.

Most vertices are added and never taken, and a pairing heap adds in constant time.
"""

import numpy as np

from pcg._kernels.jit import inlined

EMPTY = -1

LINKS = [("priority", np.float64), ("below", np.int32), ("beside", np.int32)]


@inlined
def push(vertices: np.ndarray, top: int, vertex: int) -> int:
    """Returns the new top. Of equals the newer leads, so that a search drifts over a plateau."""
    vertices[vertex]["below"] = EMPTY
    return _merge(vertices, vertex, top)


@inlined
def pop(vertices: np.ndarray, top: int) -> int:
    """Returns the top of the rest."""
    first, pairs = int(vertices[top]["below"]), int(EMPTY)
    while first != EMPTY:
        second = int(vertices[first]["beside"])
        following = int(EMPTY if second == EMPTY else vertices[second]["beside"])
        pair = _merge(vertices, first, second)
        vertices[pair]["beside"] = pairs
        first, pairs = following, pair
    rest = int(EMPTY)
    while pairs != EMPTY:
        following = int(vertices[pairs]["beside"])
        rest, pairs = _merge(vertices, pairs, rest), following
    return rest


@inlined
def _merge(vertices: np.ndarray, first: int, second: int) -> int:
    if second == EMPTY:
        return first
    if vertices[second]["priority"] > vertices[first]["priority"]:
        first, second = second, first
    vertices[second]["beside"] = vertices[first]["below"]
    vertices[first]["below"] = second
    return first
