"""The placements still possible in a challenge, as bitsets.

A variable is an open cell or an unplaced piece, and its values are the candidates that would
settle it. Candidates are renumbered as they die, which keeps the bitsets short.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pcg._kernels.bits import (
    ONE,
    ZERO,
    Integers,
    Words,
    bit,
    lowest_bit,
    popcount,
    set_first_bits,
    words_for,
)
from pcg._kernels.jit import inlined
from pcg.domains._pentominoes.pieces import LETTERS, SIZE
from pcg.domains._pentominoes.placements import Placements

PIECES = len(LETTERS)
FIRST_PIECE = SIZE * PIECES  # variables below this are cells
VARIABLES = FIRST_PIECE + PIECES

# What `forced_move` returns when it has no candidate to give.
IMPOSSIBLE = -1
NOTHING_FORCED = -2

_STATUS = np.dtype([(name, np.int64) for name in ("candidates", "words", "cells", "pieces")])


class Candidates(NamedTuple):
    masks: Integers  # placement -> its cells
    borders: Integers  # placement -> the cells beside it
    settles: NDArray[np.uint8]  # placement -> its five cells, then its piece, as variables
    placement: NDArray[np.uint16]  # candidate -> placement
    values: Words  # variable -> its candidates
    live: Words  # the candidates that are not yet ruled out
    width: Integers  # variable -> how many of its values are live
    status: np.ndarray  # the numbers of candidates and words; the bit sets of open variables


def settled_by(placements: Placements) -> NDArray[np.uint8]:
    return np.column_stack([placements.bits, FIRST_PIECE + placements.piece]).astype(np.uint8)


def candidates_on(placements: Placements) -> Candidates:
    words = words_for(len(placements))
    return Candidates(
        masks=placements.masks,
        borders=placements.borders,
        settles=settled_by(placements),
        placement=np.zeros(len(placements), np.uint16),
        values=np.zeros((VARIABLES, words), np.uint64),
        live=np.zeros(words, np.uint64),
        width=np.zeros(VARIABLES, np.int64),
        status=np.zeros(1, _STATUS),
    )


@inlined
def load(state: Candidates, pieces: int, hints: Integers) -> None:
    """Reset the state to a challenge with this bit set of pieces and these hint placements."""
    cells = (1 << SIZE * popcount(np.uint64(pieces))) - 1
    for i in range(len(hints)):
        cells, pieces = left_by(state, hints[i], cells, pieces)
    state.status[0]["cells"], state.status[0]["pieces"] = cells, pieces
    count = 0
    for placement in range(len(state.masks)):
        state.placement[count] = placement
        fits = state.masks[placement] & ~cells == 0
        count += fits & (_piece_bit(state, placement) & pieces > 0)
    _index(state, count)


@inlined
def renumber(state: Candidates) -> None:
    """Drop the dead candidates, and number the live ones from 0."""
    count = 0
    for w in range(state.status[0]["words"]):
        live = state.live[w]
        while live:
            state.placement[count] = state.placement[64 * w + lowest_bit(live)]
            live &= live - ONE
            count += 1
    _index(state, count)


@inlined
def _index(state: Candidates, count: int) -> None:
    state.status[0]["candidates"], state.status[0]["words"] = count, words_for(count)
    set_first_bits(state.live, count)
    for variable in range(VARIABLES):
        state.width[variable] = 0
    for w in range(words_for(count)):
        for variable in range(VARIABLES):
            state.values[variable, w] = ZERO
        for candidate in range(64 * w, min(64 * w + 64, count)):
            placement = state.placement[candidate]
            for i in range(SIZE + 1):
                state.values[state.settles[placement, i], w] |= bit(candidate)
        for variable in range(VARIABLES):
            state.width[variable] += popcount(state.values[variable, w])


@inlined
def left_by(state: Candidates, placement: int, cells: int, pieces: int) -> tuple[int, int]:
    """The open cells and pieces once the placement is laid."""
    return cells & ~state.masks[placement], pieces & ~_piece_bit(state, placement)


@inlined
def _piece_bit(state: Candidates, placement: int) -> int:
    return 1 << (np.int64(state.settles[placement, SIZE]) - FIRST_PIECE)  # type: ignore[return-value]


@inlined
def kill_conflicts(state: Candidates, live: Words, candidate: int) -> None:
    """Kill in `live` every other candidate that shares a cell or the piece."""
    settles = state.settles[state.placement[candidate]]
    a, b, c, d, e, piece = settles[0], settles[1], settles[2], settles[3], settles[4], settles[5]
    for w in range(state.status[0]["words"]):
        values = state.values[:, w]
        live[w] &= ~(values[a] | values[b] | values[c] | values[d] | values[e] | values[piece])
    live[candidate >> 6] |= bit(candidate)


@inlined
def strike(state: Candidates, candidate: int) -> bool:
    """Kill the candidate. True if that leaves a variable with one value, or none."""
    state.live[candidate >> 6] &= ~bit(candidate)
    placement = state.placement[candidate]
    forces = False
    for i in range(SIZE + 1):
        variable = state.settles[placement, i]
        state.width[variable] -= 1
        forces |= state.width[variable] <= 1
    return forces


@inlined
def forced_move(
    state: Candidates, live: Words, cells: int, pieces: int, near: int
) -> tuple[int, int]:
    """An open variable with one live value, and that value; or IMPOSSIBLE, or NOTHING_FORCED.

    The cells in `near` are looked at first, since a piece mostly forces its neighbours.
    """
    for first, variables in ((0, cells & near), (0, cells & ~near), (FIRST_PIECE, pieces)):
        while variables:
            variable = first + lowest_bit(np.uint64(variables))
            candidate = _only_value(state, live, variable)
            if candidate != NOTHING_FORCED:
                return variable, candidate
            variables &= variables - 1
    return 0, NOTHING_FORCED


@inlined
def _only_value(state: Candidates, live: Words, variable: int) -> int:
    values = state.values[np.uint64(variable)]  # unsigned, to skip the negative-index check
    folded = ZERO  # two bits here prove two values, more cheaply than counting
    for w in range(state.status[0]["words"]):
        folded |= values[w] & live[w]
    if folded & (folded - ONE):
        return NOTHING_FORCED
    if not folded:
        return IMPOSSIBLE
    count = candidate = 0
    for w in range(state.status[0]["words"]):
        if values[w] & live[w]:
            count += 1
            candidate = 64 * w + lowest_bit(folded)
    return candidate if count == 1 else NOTHING_FORCED
