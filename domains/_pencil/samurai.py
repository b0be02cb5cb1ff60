"""Samurai Sudoku: five grids, of which the middle one shares a box with each of the others."""

from functools import cache

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Cell, Clues, cells_of, entries

_BOXES = {8: 2, 21: 3}  # the side of a box, by the size
_SHARED = "#e4e7ee"


class FiveGrids(pcg.Rule):
    """Each number once in every row, column and box of each grid."""

    techniques = [
        technique
        for technique in (*pcg.Latin.techniques, *pcg.Boxes.techniques)
        if technique.traits[0][0] != "counting"  # the engine seeks no fish among so many lines
    ]
    phrases = """
        rule-grids = There are five Sudokus: one at each corner, and one in the middle that shares a
            tinted box with each. Fill each so that every row, column and box holds each number
            once.
        tip-shared = When one grid is stuck, work on the next. A shared box carries news between
            them.
        row = the row from {cell} to {last}
        column = the column from {cell} to {last}
        box = the box at {cell}
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        if board.rows != board.columns or board.rows not in _BOXES:
            raise pcg.InputError("The grid must be 21 cells square, or 8.")
        box = _BOXES[board.rows]
        side = box * box
        model.add(cells := _cells(board.rows), range(1, side + 1))
        for top, left in _corners(board.rows):
            for n in range(side):
                model.all_different([(top + n, left + c) for c in range(side)], "row")
                model.all_different([(top + r, left + n) for r in range(side)], "column")
        for r, c in (cell for cell in cells if cell[0] % box == cell[1] % box == 0):
            model.all_different([(r + s, c + d) for s, d in cells_of(box, box)], "box", effort=1)

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        if stray := {cell for cell, _ in entries(clues["givens"])}.difference(_cells(board.rows)):
            r, c = min(stray)
            raise pcg.InputError(f"givens, row {r + 1}, column {c + 1}, is in none of the grids.")

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        box, (*outer, middle) = _BOXES[sketch.rows], _corners(sketch.rows)
        for corner in outer:
            sketch.shade(sorted(_grid(corner, box) & _grid(middle, box)), _SHARED)
        sketch.grid(box, _cells(sketch.rows))
        for corner in outer:
            sketch.grid(0, sorted(_grid(corner, box)))


class Samurai(pcg.PuzzleType, rules=[FiveGrids(), pcg.Givens()]):
    """Samurai Sudoku: five Sudokus that share their corner boxes."""

    sizes, usual_size = tuple(_BOXES), 21
    cuts = CUTS["samurai"]
    grades = (
        pcg.Sudoku.grades
        | {"easy": pcg.Grade(allows="naked-single", shows=0.4)}
        | {"hard": pcg.Grade("pointing", "hidden-triple")}
    )
    phrases = """
        title = Samurai Sudoku
        short-rules = Fill five Sudokus that overlap. In each, use every number once in every row,
            every column and every box.
    """


def _corners(size: int) -> list[Cell]:
    """The top left cell of each grid. The middle one is last."""
    far = size - _BOXES[size] ** 2
    return [(0, 0), (0, far), (far, 0), (far, far), (far // 2, far // 2)]


def _grid(corner: Cell, box: int) -> set[Cell]:
    return {(corner[0] + r, corner[1] + c) for r, c in cells_of(box * box, box * box)}


@cache
def _cells(size: int) -> list[Cell]:
    return sorted({cell for corner in _corners(size) for cell in _grid(corner, _BOXES[size])})
