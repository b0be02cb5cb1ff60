"""Best-first frontiers, as pairing heaps threaded through one array of vertices.

Most vertices are added and never taken, and a pairing heap adds in constant time.
"""

import numpy as np

from pcg._kernels.jit import inlined

EMPTY = -1

LINKS = [("priority", np.float64), ("child", np.int32), ("sibling", np.int32)]


@inlined
def push(vertices: np.ndarray, top: int, vertex: int) -> int:
    """Add a vertex and return the new top. Of equals the newer leads, to drift over plateaus."""
    vertices[vertex]["child"] = EMPTY
    return _merge(vertices, vertex, top)


@inlined
def pop(vertices: np.ndarray, top: int) -> int:
    """Remove the top vertex, and return the new top, or EMPTY."""
    first, pairs = int(vertices[top]["child"]), int(EMPTY)
    while first != EMPTY:
        second = int(vertices[first]["sibling"])
        following = int(EMPTY if second == EMPTY else vertices[second]["sibling"])
        pair = _merge(vertices, first, second)
        vertices[pair]["sibling"] = pairs
        first, pairs = following, pair
    rest = int(EMPTY)
    while pairs != EMPTY:
        following = int(vertices[pairs]["sibling"])
        rest, pairs = _merge(vertices, pairs, rest), following
    return rest


@inlined
def _merge(vertices: np.ndarray, first: int, second: int) -> int:
    if second == EMPTY:
        return first
    if vertices[second]["priority"] > vertices[first]["priority"]:
        first, second = second, first
    vertices[second]["sibling"] = vertices[first]["child"]
    vertices[first]["child"] = second
    return first
