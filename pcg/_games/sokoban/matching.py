"""A lower bound on the pushes that remain: the cheapest matching of crates to goals.

This is the Hungarian method, a crate at a time, so that a push costs one more step of it. Crates
and goals are numbered from 1, and 0 stands for none.
"""

from pcg._kernels.bits import Integers
from pcg._kernels.jit import inlined, subroutine

UNREACHABLE = 1 << 20  # as a number of pushes
ROWS = 6  # of a matching, which has a column for each number
_CRATE_PRICE, _GOAL_PRICE, _OWNER, _SLACK, _PATH, _IS_SEEN = range(ROWS)
_ENDLESS = 1 << 60


@inlined
def match_all(matching: Integers, pushes: Integers, crates: Integers) -> None:
    """Match every crate. `pushes` is shaped [cells, goals], and `crates` holds their cells."""
    for number in range(len(crates)):
        for row in range(_OWNER + 1):
            matching[row, number] = 0
    for crate in range(1, len(crates)):
        _match(matching, pushes, crates, crate)


@inlined
def rematched(
    before: Integers, matching: Integers, pushes: Integers, crates: Integers, moved: int
) -> int:
    """The pushes in the cheapest matching, given the one from `before` a crate was moved."""
    for number in range(len(crates)):
        for row in range(_OWNER + 1):
            matching[row, number] = before[row, number]
        if matching[_OWNER, number] == moved:
            matching[_OWNER, number] = 0
    _match(matching, pushes, crates, moved)
    total = 0
    for goal in range(1, len(crates)):
        total += pushes[crates[matching[_OWNER, goal]], goal]
    return total


@subroutine
def _match(matching: Integers, pushes: Integers, crates: Integers, crate: int) -> None:
    """Give a goal to a crate that has none, along the cheapest chain of exchanges."""
    for other in range(len(crates)):
        matching[_SLACK, other], matching[_IS_SEEN, other] = _ENDLESS, 0
    matching[_OWNER, 0], goal = crate, 0
    while matching[_OWNER, goal]:
        matching[_IS_SEEN, goal] = 1
        owner, least, nearest = matching[_OWNER, goal], _ENDLESS, 0
        for other in range(1, len(crates)):
            if not matching[_IS_SEEN, other]:
                prices = matching[_CRATE_PRICE, owner] + matching[_GOAL_PRICE, other]
                slack = pushes[crates[owner], other] - prices
                if slack < matching[_SLACK, other]:
                    matching[_SLACK, other], matching[_PATH, other] = slack, goal
                if matching[_SLACK, other] < least:
                    least, nearest = matching[_SLACK, other], other
        for other in range(len(crates)):
            if matching[_IS_SEEN, other]:
                matching[_CRATE_PRICE, matching[_OWNER, other]] += least
                matching[_GOAL_PRICE, other] -= least
            else:
                matching[_SLACK, other] -= least
        goal = nearest
    while goal:
        matching[_OWNER, goal] = matching[_OWNER, matching[_PATH, goal]]
        goal = matching[_PATH, goal]
