"""Rooms of up to 64 cells, in which a set of cells is one word, row by row from bit 0."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import ONE, ZERO
from pcg._kernels.jit import inlined

MAX_CELLS = 64
LEFT, UP, RIGHT, DOWN = range(4)  # so that `^ 2` reverses a direction

Cells = np.uint64


class Grid(NamedTuple):
    width: np.uint64
    height: int
    not_left: Cells  # every cell but those of the first column
    not_right: Cells


def grid_of(width: int, height: int) -> Grid:
    first_column = sum(1 << row * width for row in range(height))
    every = (1 << width * height) - 1
    sides = Cells(every ^ first_column), Cells(every ^ first_column << width - 1)
    return Grid(np.uint64(width), height, *sides)


@inlined
def shifted(grid: Grid, cells: Cells, direction: int) -> Cells:
    """The cells one step on. Going down may leave the grid, so mask the result with floor."""
    if direction == LEFT:
        return (cells & grid.not_left) >> ONE
    if direction == RIGHT:
        return (cells & grid.not_right) << ONE
    return cells >> grid.width if direction == UP else cells << grid.width


@inlined
def grown(grid: Grid, cells: Cells) -> Cells:
    """The cells and their neighbours."""
    across = (cells & grid.not_left) >> ONE | (cells & grid.not_right) << ONE
    return cells | across | cells >> grid.width | cells << grid.width


@inlined
def flooded(grid: Grid, seeds: Cells, floor: Cells) -> Cells:
    """The floor that is joined to the seeds."""
    reached = ZERO
    while seeds != reached:
        reached, seeds = seeds, grown(grid, seeds) & floor
    return reached


@inlined
def first_of(cells: Cells) -> Cells:
    return cells & ~(cells - ONE)
