"""The tables that hold a model, and the engine's state while it works on one.

A variable's domain is a mask with a bit for each value that is still possible. A rule is one
constraint, and its scope is its variables.
"""

import operator
from functools import lru_cache
from typing import Any

import numpy as np

from pcg._kernels.bits import lowest_bit, popcount
from pcg._kernels.jit import inlined
from pcg._kernels.tables import Tables, array_of, number_of
from pcg._puzzles.forms.techniques import ARGUMENTS

# The kinds of rule. Those from LINES on read the whole grid, so they wait for the others.
DIFFERENT, COUNT, AUTOMATON, SHAPES, LINES, LOOP, SIDES, NUMBERING, CONNECTED, AREAS = range(10)
# The last two give a cause for each finding: one of these arguments, and a seat that it is about.
FINISHED, APART, ONLY_WAY, CUT_OFF, OUT_OF_REACH, ROOM = range(len(ARGUMENTS))
MAX_VALUE, MAX_TOTAL = 61, 61  # so that a mask, or a set of totals, fits a signed word
AS_EASY = 2.0  # a round takes the moves with up to this many times the least effort
PARTS = 4  # of a solve, over which effort should be spread
NONE = -1
STRIDE = 128  # spots in a row of the board on which patterns are matched

Row = Any  # of a table of records


def _record(integers: str, floats: str = "") -> np.dtype:
    kinds = (integers, np.int64), (floats, np.float64)
    return np.dtype([(name, kind) for names, kind in kinds for name in names.split()])


# `values` are those that a rule counts, or that must all appear. `number` is a mask of the totals
# allowed, or a size. `data` is the address of its automaton or graph. Rules with the same kind of
# name are a `family`, and `label` is the number in the name, which is written at `spot`.
RULE = _record(
    "kind size values number data family label spot is_implied is_ordered is_tacit start end",
    "effort",
)
# `other` is a second rule or a variable. A move has a range of the removals, and one of the notes.
MOVE = _record("technique rule other value first end first_note end_note rung cost", "effort")
REMOVAL = _record("variable values")
CHANGE = _record("variable before cause")
# A rung is one of a type's named techniques. A key gives the traits of its moves, or NONE for any.
KEY = _record("technique first second third fourth rung")
# A scan runs a finder, with a size, for a rung. Scans of the same `search` find the same moves.
SCAN = _record("finder size rung search", "effort")


class Engine(Tables):
    # The model
    variable_count, shown_count, rule_count = number_of(), number_of(), number_of()
    grid_size = number_of()  # the open variables that count as a whole grid
    rules = array_of(RULE)
    scopes, masks = array_of(), array_of()  # a variable, and the values of it that count
    first_watch = array_of()  # variable -> where its rules begin, in `watches`
    watches, seats = array_of(), array_of()  # a rule, and the variable's place in its scope
    late_rules, late_count = array_of(), number_of()
    least_effort = number_of(float)
    filters = array_of()  # kind -> the address of its kernel
    whole, given = array_of(), array_of()  # domains with no clue, and with all
    is_given = array_of(np.bool_)
    is_hidden, spots = array_of(np.bool_), array_of()
    truth = array_of()  # the domains of a solution, if one is known; else zeros
    # The switches: a clue is shown if its gene is. The last gene always is.
    genes, gene_of_rule, gene_of_variable = array_of(np.bool_), array_of(), array_of()
    on, start = array_of(np.bool_), array_of()
    # The techniques
    keys, key_count, rung_count = array_of(KEY), number_of(), number_of()
    scans, scan_count = array_of(SCAN), number_of()
    patterns, counter = array_of(), number_of()
    # The limits
    limit, most_effort, most_chains = number_of(float), number_of(float), number_of()
    count_at = number_of(float)  # the effort past which it is worth looking for two solutions
    is_stepping = number_of()  # whether it makes one move at a time
    # The solve
    domains, placed = array_of(), array_of(np.bool_)
    open, unknowns = number_of(), number_of()  # shown variables that are unplaced, now and at first
    failed, clashes = number_of(), number_of()  # a rule that cannot be met, or NONE
    dirty = array_of(np.bool_)  # rule -> whether its variables have changed since it was read
    due, due_count = array_of(), number_of()  # the rules that may offer a move
    bounds, read_at = array_of(np.float64), array_of()  # the least effort of such a move, or 0
    quiet, quiet_count = array_of(), number_of()  # dirty rules whose effort is 0
    moves, move_count = array_of(MOVE), number_of()
    removals, removal_count = array_of(REMOVAL), number_of()
    notes, note_count = array_of(), number_of()  # what the moves rest on
    capacity = number_of()  # of each of those three
    scan, allowed_effort, refused = number_of(), number_of(float), array_of()
    missing = number_of()  # a scan whose finder is not compiled yet, or NONE
    chosen, reached, latest = number_of(), number_of(), number_of()  # a move, rung and variable
    # Its record
    rating, efforts = number_of(float), array_of(np.float64)
    uses, chains = array_of(), number_of()  # by rung
    top, harder, variety = number_of(), number_of(), number_of()  # as a `Path` has them
    crux_at, left_at_crux = number_of(float), number_of()
    opening = number_of(float)  # the share that was solved before the first harder move
    # Assumptions, and counting
    trail, trail_top = array_of(CHANGE), number_of()
    queue, queued, queue_mask = array_of(), array_of(np.bool_), number_of()
    head, tail, depth = number_of(), number_of(), number_of()
    solutions, first, patience = number_of(), array_of(), number_of()
    differs = array_of(np.bool_)  # variable -> whether the second solution has another value
    rng = array_of(np.uint64)
    urgent, urgent_value = number_of(), number_of()  # a guess that a filter suggests
    # Working space
    keep, verdict = array_of(), number_of()  # what a filter allows at each place of a scope
    causes = array_of()  # by place: a seat, times 8, plus an argument
    is_thorough = number_of()  # whether a filter tries its slowest argument
    marks, stamp = array_of(), number_of()  # a new stamp marks cells without clearing the rest
    scratch, room, scores = array_of(), number_of(), array_of(np.float64)
    peers, sets, words, has_peers = array_of(), array_of(), number_of(), number_of()
    board, has_board = array_of(np.int32), number_of()

    model: Any = None
    ladder: Any = None

    def __init__(self, variables: int, candidates: int, rules: int, places: int, room: int) -> None:
        """Tables for a model of at most this size. `room` is what one rule's filter needs."""
        super().__init__()
        self._sizes = variables, candidates, rules, places, room
        self.variable_count, self.words = variables, (words := variables + 63 >> 6)
        self.capacity, self.room = places + candidates + 64, max(room, variables, rules) + 512
        self.queue_mask, self.missing = (1 << rules.bit_length()) - 1, NONE
        lengths = {
            "whole given is_given is_hidden spots truth gene_of_variable start differs": variables,
            "domains placed first keep causes scores first_watch": variables + 1,
            "rules late_rules gene_of_rule on dirty due bounds read_at quiet queued": rules,
            "scopes masks watches seats": places,
            "moves removals notes": self.capacity,
            "marks": 2 * self.room,
            "trail": candidates + 1,
            "queue": self.queue_mask + 1,
            "efforts": PARTS,
            "genes rng": 1,
            "sets": 80 * words,
        }
        self._allocate({name: n for names, n in lengths.items() for name in names.split()})
        self.genes[0], self.rule_bytes = True, self.rules.view(np.uint8).data
        self.scratch = np.empty(16 * self.room, np.int64)
        self.peers = np.empty(variables * words, np.int64)

    def holds(self, variables: int, *sizes: int) -> bool:
        return variables == self._sizes[0] and all(map(operator.le, sizes, self._sizes[1:]))


@lru_cache(4096)
def values_in(mask: int) -> tuple[int, ...]:
    return tuple(value for value in range(mask.bit_length()) if mask >> value & 1)


@inlined
def is_single(mask: int) -> bool:
    return mask & (mask - 1) == 0


@inlined
def size_of(mask: int) -> int:
    return popcount(mask)


@inlined
def lowest(mask: int) -> int:
    """The least value in a mask."""
    return lowest_bit(mask)


@inlined
def new_stamp(engine: Engine, count: int) -> int:
    """The first of `count` numbers that no cell of `marks` holds yet."""
    engine.stamp += count
    return int(engine.stamp - count + 1)
