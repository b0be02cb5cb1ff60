"""What the puzzles on a Latin square share."""

from functools import cache
from random import Random

import pcg
from pcg.domains._pencil.grids import Cell, Clues, Grid, cells_of, entries, grid_of, lines_of

MAX_SIZE = 25
LATIN_PHRASES = """
rule-latin = Fill the grid so that each row and each column holds every number from 1 to {size},
    once.
tip-only-place = Look for a number that has only one place left in a row or a column.
tip-pencil = When you are stuck, pencil in the numbers that each cell could still hold.
"""


def box_shape(size: int) -> tuple[int, int]:
    height = max(h for h in range(1, size + 1) if size % h == 0 and h * h <= size)
    return height, size // height


@cache
def boxes_of(size: int) -> Grid:
    height, width = box_shape(size)
    return [[r // height * height + c // width for c in range(size)] for r in range(size)]


@cache
def empty_square(size: int, has_boxes: bool) -> pcg.Model:
    model = pcg.Model(cells_of(size, size), range(1, size + 1))
    for box in range(size * has_boxes):
        cells = [cell for cell, number in entries(boxes_of(size)) if number == box]
        model.all_different(cells, ("box", box + 1), effort=1)
    for name, cells in lines_of(size, size).items():
        model.all_different(cells, name)
    return model


def latin_model(clues: Clues, *, has_boxes: bool = False) -> pcg.Model:
    """Rows, columns, any boxes, and the givens."""
    size = len(clues["givens"])
    if size != len(clues["givens"][0]) or size > MAX_SIZE:
        raise pcg.InputError(f"The grid must be square, and at most {MAX_SIZE} cells wide.")
    if has_boxes and box_shape(size)[0] == 1:
        raise pcg.InputError(f"A grid of {size} cannot be cut into boxes.")
    model = empty_square(size, has_boxes).copy()
    for cell, digit in entries(clues["givens"]):
        model.give(cell, digit, clue=("givens", *cell))
    return model


def random_square(size: int, rng: Random, *, has_boxes: bool = False) -> dict[Cell, int]:
    while not (digits := empty_square(size, has_boxes).random_solution(rng)):
        pass
    return digits


def random_grid(size: int, rng: Random, *, has_boxes: bool = False) -> Grid:
    return grid_of(random_square(size, rng, has_boxes=has_boxes), size, size)
