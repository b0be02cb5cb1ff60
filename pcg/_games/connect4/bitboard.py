"""Connect-4 bitboards. Bit 7 * column + row is a cell; the seventh of each column stays empty."""

import numpy as np

from pcg._kernels.bits import ONE, ZERO
from pcg._kernels.jit import inlined

Cells = np.uint64

COLUMNS, ROWS = 7, 6
CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)

BOTTOM = np.uint64(sum(1 << 7 * column for column in range(COLUMNS)))
BOARD = BOTTOM * np.uint64(0b111111)
ODD_ROWS = BOTTOM * np.uint64(0b010101)  # counted from 1 at the bottom
EVEN_ROWS = BOTTOM * np.uint64(0b101010)


@inlined
def column_cells(column: int) -> Cells:
    return np.uint64(0b111111) << np.uint64(7 * column)


@inlined
def playable(filled: Cells) -> Cells:
    """The lowest empty cell of each column."""
    return (filled + BOTTOM) & BOARD


@inlined
def list_columns(cells: Cells, columns: np.ndarray) -> int:
    count = 0
    for column in CENTRE_FIRST:
        if cells & column_cells(column):
            columns[count] = column
            count += 1
    return count


@inlined
def has_four(own: Cells) -> bool:
    return bool(_fours(own, 1) | _fours(own, 6) | _fours(own, 7) | _fours(own, 8) != ZERO)


def cells_in_fours(own: Cells) -> Cells:
    cells = ZERO
    for step in (1, 6, 7, 8):
        for i in range(4):
            cells |= _fours(own, step) << np.uint64(i * step)
    return cells


@inlined
def threats(own: Cells, filled: Cells) -> Cells:
    """The empty cells that would complete a four."""
    above = own << ONE & own << np.uint64(2) & own << np.uint64(3)
    across = _threats_along(own, 6) | _threats_along(own, 7) | _threats_along(own, 8)
    return (above | across) & BOARD & ~filled


@inlined
def safe_moves(own: Cells, filled: Cells) -> Cells:
    """The playable cells after which the opponent cannot win at once."""
    moves, dangers = playable(filled), threats(own ^ filled, filled)
    forced = moves & dangers
    if forced:
        moves = ZERO if forced & (forced - ONE) else forced
    return moves & ~(dangers >> ONE)


@inlined
def _fours(own: Cells, step: int) -> Cells:
    pairs = own & own >> np.uint64(step)
    return pairs & pairs >> np.uint64(2 * step)


@inlined
def _threats_along(own: Cells, step: int) -> Cells:
    """The cells that would complete a four along lines whose cells are `step` bits apart."""
    one, two, three = np.uint64(step), np.uint64(2 * step), np.uint64(3 * step)
    before, after = own << one, own >> one
    two_before, two_after = before & own << two, after & own >> two
    return two_before & (own << three | after) | two_after & (own >> three | before)
