"""Proves who wins a Connect-4 position, by a depth-first search that can be paused and resumed.

The question is whether the mover can get at least a draw, or at least a win. It is yes if some move
leaves the opponent a no to the other question.
"""

from typing import NamedTuple

import numpy as np

from pcg._games.connect4.bitboard import (
    BOARD,
    CENTRE_FIRST,
    EVEN_ROWS,
    ODD_ROWS,
    Cells,
    column_cells,
    has_four,
    playable,
    safe_moves,
    threats,
)
from pcg._kernels.bits import ONE, ZERO, Words, lowest_bit, popcount
from pcg._kernels.jit import inlined, kernel

AT_LEAST_DRAW, AT_LEAST_WIN = 0, 1
NO, YES, OPEN = 0, 1, 2

_FRAME = np.dtype(
    [
        ("own", np.uint64),
        ("filled", np.uint64),
        ("need", np.int64),
        ("left", np.int64),  # the number of untried moves; the most promising is last
        ("moves", np.int64, 7),  # each is 64 * the mover's threats after it + its cell
    ]
)
_STATUS = np.dtype([("depth", np.int64), ("answer", np.int64)])


class Connect4Solver(NamedTuple):
    frames: np.ndarray
    status: np.ndarray
    table: Words  # transposition table. A word holds a whole question and answer: no hit is false


def new_solver(table_bits: int = 19) -> Connect4Solver:
    return Connect4Solver(np.zeros(43, _FRAME), np.zeros(1, _STATUS), np.full(2**table_bits, ZERO))


@kernel
def start_search(solver: Connect4Solver, own: Cells, filled: Cells, need: int) -> None:
    """Start the search for whether the mover can get `need`, in a position that is not over."""
    status = solver.status[0]
    status["depth"] = 0
    can_win = threats(own, filled) & playable(filled)
    status["answer"] = YES if can_win else _expand(solver, 0, own, filled, need)


@kernel
def continue_search(solver: Connect4Solver, most: int) -> int:
    """Search until the answer is known or `most` positions are visited. Returns the visits."""
    status = solver.status[0]
    depth, answer, done = status["depth"], status["answer"], 0
    while done < most and (answer == OPEN or depth > 0):
        depth -= answer != OPEN
        frame = solver.frames[depth]
        if answer == NO or frame["left"] == 0:
            answer = YES if answer == NO else NO
            question = _question(frame["own"], frame["filled"], frame["need"])
            solver.table[_table_index(solver, question)] = question | np.uint64(answer)
        else:
            frame["left"] -= 1
            disc = ONE << np.uint64(frame["moves"][frame["left"]] & 63)
            other, filled = frame["own"] ^ frame["filled"], frame["filled"] | disc
            depth += 1
            answer = _expand(solver, depth, other, filled, 1 - frame["need"])
            done += 1
    status["depth"], status["answer"] = depth, answer
    return done


def answer_of(solver: Connect4Solver) -> int:
    return OPEN if solver.status[0]["depth"] else int(solver.status[0]["answer"])


@inlined
def _expand(solver: Connect4Solver, depth: int, own: Cells, filled: Cells, need: int) -> int:
    """Answer without searching, or else list the moves worth trying and return OPEN.

    The mover must not be able to win at once.
    """
    moves = safe_moves(own, filled)
    if moves == ZERO:
        return NO
    discs = popcount(filled)
    if discs >= 40:
        return YES if need == AT_LEAST_DRAW else NO
    if depth == 0 and is_refuted(own, filled, need):
        return NO
    frame, left = solver.frames[depth], 0
    other, ranked = own ^ filled, frame["moves"]
    for column in CENTRE_FIRST:
        disc = moves & column_cells(column)
        if disc == ZERO:
            continue
        question = _question(other, filled | disc, 1 - need)
        known = solver.table[_table_index(solver, question)] ^ question
        if known == np.uint64(YES):
            continue
        if known == np.uint64(NO) or is_refuted(other, filled | disc, 1 - need):
            return YES
        move, at = 64 * popcount(threats(own | disc, filled | disc)) + lowest_bit(disc), left
        while at > 0 and ranked[at - 1] >> 6 >= move >> 6:
            ranked[at] = ranked[at - 1]
            at -= 1
        ranked[at] = move
        left += 1
    frame["own"], frame["filled"], frame["need"], frame["left"] = own, filled, need, left
    return OPEN


@inlined
def is_refuted(own: Cells, filled: Cells, need: int) -> bool:
    """Whether the opponent can deny the mover's need just by answering each disc on top of it.

    With an even number of empty cells, that leaves the mover the odd rows. Columns of odd height
    are answered in one another, and to be safe we grant the mover all that it could play now.
    """
    empty, other = BOARD ^ filled, own ^ filled
    reach = own | empty & ODD_ROWS | playable(filled)
    if popcount(filled) & 1 == 0:
        return not has_four(reach) and (need == AT_LEAST_WIN or has_four(BOARD ^ reach))
    # With an odd number, the opponent needs a threat on an odd row. Its column is left till last.
    traps = threats(other, filled) & ODD_ROWS & ~playable(filled)
    while traps:
        trap = traps & ~(traps - ONE)
        column = column_cells(lowest_bit(trap) // 7) & empty
        if not has_four(reach & ~column | column & (trap - ONE) & (EVEN_ROWS | playable(filled))):
            return True
        traps ^= trap
    return False


@inlined
def _question(own: Cells, filled: Cells, need: int) -> Cells:
    return (own + filled + ONE) << np.uint64(2) | np.uint64(2 * need)


@inlined
def _table_index(solver: Connect4Solver, question: Cells) -> Cells:
    hashed = question * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(38)
    return hashed & np.uint64(len(solver.table) - 1)
