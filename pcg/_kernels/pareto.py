"""The UCB core's Pareto backup and hypervolume, for two objectives that are both maximised.

A front is a row of numbers: how many points it has, then each point, by falling first objective.
"""

from pcg._kernels.bits import Floats
from pcg._kernels.jit import inlined

MAX_POINTS = 16
FRONT_WIDTH = 1 + 2 * MAX_POINTS


@inlined
def join_front(front: Floats, x: float, y: float) -> bool:
    """Add a point, or return False if it is dominated. A full front drops its last point."""
    count, kept = int(front[0]), 0
    for i in range(count):
        other_x, other_y = front[1 + 2 * i], front[2 + 2 * i]
        if other_x >= x and other_y >= y:
            return bool(other_x == x and other_y == y)
    for i in range(count):
        if front[1 + 2 * i] > x or front[2 + 2 * i] > y:
            front[1 + 2 * kept], front[2 + 2 * kept] = front[1 + 2 * i], front[2 + 2 * i]
            kept += 1
    at = min(kept, MAX_POINTS - 1)
    front[0] = at + 1
    while at and front[2 * at - 1] < x:
        front[1 + 2 * at], front[2 + 2 * at] = front[2 * at - 1], front[2 * at]
        at -= 1
    front[1 + 2 * at], front[2 + 2 * at] = x, y
    return True


@inlined
def scaled(value: float, low: float, high: float) -> float:
    """The value scaled to run from 0 at `low` to 1 at `high`, or 1 if those are equal."""
    return (value - low) / (high - low) if high > low else 1.0


@inlined
def hypervolume(front: Floats, bounds: Floats) -> float:
    """The share of the box that the front dominates. `bounds` has each objective's low and high."""
    area = height = 0.0
    for i in range(int(front[0])):
        y = scaled(front[2 + 2 * i], bounds[1, 0], bounds[1, 1])
        area += scaled(front[1 + 2 * i], bounds[0, 0], bounds[0, 1]) * (y - height)
        height = y
    return area
