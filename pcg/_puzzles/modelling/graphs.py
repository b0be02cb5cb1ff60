"""Graphs as the tables that the engine's filters read."""

from array import array
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain

import numpy as np

from pcg._base.errors import InputError
from pcg._puzzles.modelling.places import Variable, sides_of

Links = Iterable[tuple[Hashable, Hashable]]


def graph_table(nodes: Sequence[Variable], links: Links | None) -> tuple["array[int]", int]:
    """Where each node's neighbours begin, and then those; and the number of nodes.

    A link may name other nodes, which follow the given ones. By default, cells are side by side.
    """
    table, count = _graph_table(tuple(nodes), links if links is None else tuple(map(tuple, links)))
    return table[:], count


@lru_cache(16)
def _graph_table(nodes: Sequence[Variable], links: Links | None) -> tuple["array[int]", int]:
    numbers = {node: number for number, node in enumerate(nodes)}
    if links is None:
        if not all(isinstance(line, int | np.integer) for node in nodes for line in node):
            raise InputError("Without links, an area takes cells, as (row, column).")
        links = [((r, c), b) for r, c in nodes for b in ((r + 1, c), (r, c + 1)) if b in numbers]
    pairs = [[numbers.setdefault(node, len(numbers)) for node in link] for link in links]
    near: list[list[int]] = [[] for _ in numbers]
    for first, second in pairs:
        near[first].append(second)
        near[second].append(first)
    starts = accumulate(map(len, near), initial=len(near) + 1)
    return array("i", chain(starts, *near)), len(near)


def edges_at_points(edges: Iterable[Variable]) -> dict[Hashable, list[Variable]]:
    meeting: dict[Hashable, list[Variable]] = {}
    for edge in edges:
        if not (isinstance(edge[0], tuple) and edge[0] < edge[1]):
            raise InputError("An edge is two points, with the upper or the left one first.")
        for point in edge:
            meeting.setdefault(point, []).append(edge)
    return meeting


def faces_of(edges: Collection[Variable]) -> dict[Hashable, int]:
    """The face that each square by the edges is in, by its upper left corner. Face 0 is all round.

    It is empty unless the edges lie on one grid.
    """
    known, faces = set(edges), dict[Hashable, int]()
    points = [point for edge in edges for point in edge]
    is_even = len({(r % 1, c % 1) for r, c in points}) == 1
    if not is_even or any(edge not in sides_of(edge[0])[:2] for edge in edges):
        return faces
    (top, bottom), (left, right) = ((min(n) - 1, max(n)) for n in zip(*points, strict=True))
    number = -1
    for first in [(top, left), *(square for edge in edges for square in squares_by(edge))]:
        reached, number = [first] * (first not in faces), number + (first not in faces)
        faces.setdefault(first, number)
        for r, c in reached:
            beyond = (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)
            for edge, (s, d) in zip(sides_of((r, c)), beyond, strict=True):
                is_near = top <= s <= bottom and left <= d <= right
                if is_near and edge not in known and (s, d) not in faces:
                    faces[s, d] = number
                    reached.append((s, d))
    return faces


def squares_by(edge: Variable) -> tuple[Variable, Variable]:
    (r, c), (s, _) = edge
    return (r - (r == s), c - (r != s)), (r, c)
