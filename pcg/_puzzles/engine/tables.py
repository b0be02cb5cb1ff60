"""The arrays that hold a model, and the engine's state while it works on one.

A variable's domain is a mask with a bit for each value that is still possible. A rule is one
constraint, and its scope is its variables.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Floats, Integers, popcount
from pcg._kernels.jit import inlined

# The kinds of rule. Those from LINES on read the whole grid, so they wait for the others.
DIFFERENT, COUNT, AUTOMATON, LINES, LOOP, SIDES, CONNECTED = range(7)
MAX_VALUE, MAX_TOTAL = 61, 61  # so that a mask, or a set of totals, fits a signed word
MAX_FAMILIES = 32
AS_EASY = 2.0  # a round takes the moves with up to this many times the least effort
NONE = -1

RULE = np.dtype(
    [
        (name, np.int64)
        for name in (
            "kind",
            "start",  # of its scope
            "size",
            "values",  # those that it counts, or that must all appear
            "number",  # a mask of the totals allowed, a line's length, or a count of pairs
            "data",  # where its automaton or its pairs begin
            "effort",  # in hundredths; 0 if a solver needs no step for it
            "family",  # rules with the same kind of name, such as the rows
            "is_implied",  # by other rules taken together
            "is_ordered",
        )
    ]
)
MOVE = np.dtype(
    [
        ("technique", np.int64),
        ("rule", np.int64),
        ("other", np.int64),  # a second rule, or a mask of what a subset or a count takes in
        ("value", np.int64),  # or a mask of values
        ("first", np.int64),  # of its removals
        ("end", np.int64),
        ("effort", np.float64),
    ]
)
STATUS = np.dtype(
    [
        ("open", np.int64),  # variables not yet placed
        ("failed", np.int64),  # a rule that cannot be met, or NONE
        ("clashes", np.int64),
        ("moves", np.int64),
        ("removals", np.int64),
        ("trail", np.int64),
        ("head", np.int64),  # of the queue
        ("tail", np.int64),
        ("depth", np.int64),  # of the latest propagation
        ("stamp", np.int64),  # which marks scratch cells without clearing them
        ("technique", np.int64),  # the hardest so far
        ("rating", np.float64),
    ]
)


class Engine(NamedTuple):
    rules: np.ndarray
    scopes: Integers
    data: np.ndarray
    late_rules: Integers
    first_watch: Integers  # variable -> where the rules that it is in begin, in `watches`
    watches: Integers
    on: np.ndarray  # rule -> whether its clue is shown
    start: Integers  # the domains that the clues leave
    truth: Integers  # those of a solution, if one is known; else zeros
    domains: Integers
    placed: np.ndarray
    dirty: np.ndarray  # rule -> whether its variables have changed since it was read
    pending: Floats  # rule -> the effort of a move that it still offers, or 0
    keep: Integers  # place in a scope -> the values that a rule allows there
    marks: Integers
    scratch: Integers
    trail: Integers  # rows of a variable, its earlier domain, and the rule that narrowed it
    queue: Integers
    queued: np.ndarray
    moves: np.ndarray
    removals: Integers  # rows of a variable and the values to remove
    notes: Integers  # one for each variable
    scores: Floats  # likewise
    status: np.ndarray


def engine_for(
    rules: np.ndarray, scopes: Integers, data: np.ndarray, start: Integers, values: int, room: int
) -> Engine:
    """`values` is a full domain, and `room` the most nodes that one rule's graph can have."""
    count, variables = len(rules), len(start)
    order = np.argsort(scopes, kind="stable")
    candidates = variables * values.bit_count()
    room = max(room, variables, count) + 1024
    return Engine(
        rules=rules,
        scopes=scopes,
        data=data,
        late_rules=np.flatnonzero(rules["kind"] >= LINES),
        first_watch=np.searchsorted(scopes[order], np.arange(variables + 1)),
        watches=np.repeat(np.arange(count), rules["size"])[order],
        on=np.ones(count, np.bool_),
        start=start,
        truth=np.zeros(variables, np.int64),
        domains=start.copy(),
        placed=np.zeros(variables, np.bool_),
        dirty=np.zeros(count, np.bool_),
        pending=np.zeros(count),
        keep=np.empty(variables, np.int64),
        marks=np.zeros(2 * room, np.int64),
        scratch=np.empty(2 * room, np.int64),
        trail=np.empty((candidates + 1, 3), np.int64),
        queue=np.empty(1 << count.bit_length(), np.int64),
        queued=np.zeros(count, np.bool_),
        moves=np.empty(len(scopes) + candidates, MOVE),
        removals=np.empty((len(scopes) + candidates, 2), np.int64),
        notes=np.zeros(variables, np.int64),
        scores=np.zeros(variables),
        status=np.zeros(1, STATUS),
    )


def values_in(mask: int) -> list[int]:
    return [value for value in range(mask.bit_length()) if mask >> value & 1]


@inlined
def is_single(mask: int) -> bool:
    return mask & (mask - 1) == 0


@inlined
def size_of(mask: int) -> int:
    return popcount(np.uint64(mask))


@inlined
def lowest(mask: int) -> int:
    """The least value in a mask."""
    return size_of((mask & -mask) - 1)


@inlined
def new_stamp(status: np.ndarray, count: int) -> int:
    """The first of `count` numbers that no cell of `marks` holds yet."""
    status[0]["stamp"] += count
    return int(status[0]["stamp"] - count + 1)
