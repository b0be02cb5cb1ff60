"""Whether the pieces can fill an outline. It needs no tables, since each outline is met once."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, lowest_bit
from pcg._kernels.jit import inlined
from pcg.domains._pentominoes.creatures.anatomy import COLUMNS, ROWS
from pcg.domains._pentominoes.pieces import FORMS, LETTERS, SIZE

_PATIENCE = 1500  # pieces laid, after which an outline counts as unfilled
_WIDTH = 2 * COLUMNS
_MOST_MOVES = 63 * 60  # every form at every cell
_FRAME = np.dtype([(name, np.int64) for name in ("open", "cell", "next", "count")])


class Filler(NamedTuple):
    forms: Integers  # form -> its piece's bit, then its cells' places relative to the first
    bit_at: Integers  # place in the picture -> the bit of its cell, or 0
    cells: Integers  # depth, move -> the cells of a move that still fits
    pieces: Integers  # likewise, its piece's bit
    stack: np.ndarray


def filler() -> Filler:
    forms = [
        [1 << piece, *(r * _WIDTH + c - form[0][1] for r, c in form)]
        for piece, letter in enumerate(LETTERS)
        for form in FORMS[letter]
    ]
    cells, pieces = np.zeros((2, len(LETTERS) + 1, _MOST_MOVES), np.int64)
    bit_at = np.zeros((ROWS + SIZE) * _WIDTH, np.int64)
    return Filler(np.array(forms, np.int64), bit_at, cells, pieces, np.zeros(len(cells), _FRAME))


@inlined
def can_fill(filler: Filler, half: Integers, spine: int) -> bool:
    """Backtrack from the cell that the fewest moves cover, until a tiling is found."""
    stack, depth, laid = filler.stack, 0, 0
    stack[0]["open"] = _number_cells(filler.bit_at, half, spine)
    stack[0]["count"] = _list_moves(filler)
    _choose_cell(stack[0], filler.cells[0])
    while depth >= 0 and laid < _PATIENCE:
        frame, cells, pieces = stack[depth], filler.cells[depth], filler.pieces[depth]
        move = frame["next"]
        while move < frame["count"] and not cells[move] & frame["cell"]:
            move += 1
        if move == frame["count"]:
            depth -= 1
            continue
        if cells[move] == frame["open"]:
            return True
        frame["next"], depth, laid, kept = move + 1, depth + 1, laid + 1, 0
        covers, piece = cells[move], pieces[move]
        for other in range(frame["count"]):
            filler.cells[depth, kept], filler.pieces[depth, kept] = cells[other], pieces[other]
            kept += (cells[other] & covers | pieces[other] & piece) == 0
        stack[depth]["open"], stack[depth]["count"] = frame["open"] ^ covers, kept
        _choose_cell(stack[depth], filler.cells[depth])
    return False


@inlined
def placement_count(filler: Filler) -> int:
    """How many placements the latest outline has."""
    return int(filler.stack[0]["count"])


@inlined
def _number_cells(bit_at: Integers, half: Integers, spine: int) -> int:
    bit = 1
    for row in range(ROWS):
        for column in range(_WIDTH):
            is_on = half[row] >> max(column - COLUMNS, COLUMNS - 1 + spine - column) & 1
            bit_at[row * _WIDTH + column] = bit * is_on
            bit <<= is_on
    return bit - 1


@inlined
def _list_moves(filler: Filler) -> int:
    count = 0
    for place in range(ROWS * _WIDTH):
        if filler.bit_at[place]:
            for form in range(len(filler.forms)):
                cells, fits = 0, True
                for i in range(1, SIZE + 1):
                    bit = filler.bit_at[place + filler.forms[form, i]]
                    cells, fits = cells | bit, fits & (bit != 0)
                filler.cells[0, count], filler.pieces[0, count] = cells, filler.forms[form, 0]
                count += fits
    return count


@inlined
def _choose_cell(frame: np.void, moves: Integers) -> None:
    """Count the moves on all cells at once, with a word for each binary digit, and take a least."""
    ones = twos = fours = eights = many = 0
    for i in range(frame["count"]):
        carry = moves[i]
        ones, carry = ones ^ carry, ones & carry
        twos, carry = twos ^ carry, twos & carry
        fours, carry = fours ^ carry, fours & carry
        eights, many = eights ^ carry, many | eights & carry
    fewest = frame["open"]
    for digit in (many, eights, fours, twos, ones):
        fewest = fewest & ~digit or fewest
    frame["cell"], frame["next"] = 1 << lowest_bit(np.uint64(fewest)), 0
