"""Fillomino: areas of equal numbers, each as large as its number."""

from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Cell, Clues, beside, flat

_WEIGHTS = {1: 16, 2: 19, 3: 19, 4: 17, 5: 16, 6: 8, 7: 5, 8: 2}  # of the sizes of areas
_LARGEST, _ENDS = 61, 2  # of an area; its latest cells, from which it grows


class Areas(pcg.Rule):
    """An area may have any size, whether or not it has a given."""

    techniques = [
        pcg.Technique("Only way out", "one-rule areas", effort=1),
        pcg.Technique("Only number", "only-value"),
        pcg.Technique("Room to grow", "implied areas", effort=8),
    ]
    phrases = """
        rule-areas = Write a number in every cell. Equal numbers that share a side make an area,
            which has just as many cells as its number.
        rule-hidden = An area may have several printed numbers, or none.
        tip-borders = Draw a border round each finished area. No cell beside it has its number.
        tip-exits = Look for an area that is too small, and has only one way to grow.
        areas = an area
        areas-only-way = The area of {value} at {cell} must grow, and has only one way out.
        areas-room = The area of {value} at {cell} has too little room unless it grows this way.
        areas-finished = The area of {value} at {cell} is finished.
        areas-apart = The area of {value} at {cell} may not grow too large.
        areas-cut-off = There is too little room at {cell} for a large area.
        areas-step = Each area must have its own size.
        only-value = Any other number in {cell} would lack room, or make an area too large.
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        model.add(board.cells, range(1, min(len(board.cells), _LARGEST) + 1))
        model.areas(board.cells, "areas", effort=1, tacit=True)

    def sample(self, board: pcg.Board, rng: Random) -> dict[Cell, int]:
        """An area that comes out the size of a neighbour is taken back, and so is that."""
        sizes, most = dict[Cell, int](), min(board.rows, board.columns)
        weights = {size: weight for size, weight in _WEIGHTS.items() if size <= most}
        while free := [cell for cell in board.cells if cell not in sizes]:
            area = [rng.choice(free)]
            for _ in range(1, rng.choices([*weights], [*weights.values()])[0]):
                ends = (board.beside(cell) for cell in area[-_ENDS:])
                if near := [c for c in flat(ends) if c not in sizes and c not in area]:
                    area.append(rng.choice(near))
            twins = [cell for cell in flat(map(beside, area)) if sizes.get(cell) == len(area)]
            for twin in twins:
                twins += [c for c in beside(twin) if sizes.get(c) == len(area) and c not in twins]
            for twin in {*twins}:
                del sizes[twin]
            sizes |= {} if twins else dict.fromkeys(area, len(area))
        return sizes

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()


class Fillomino(pcg.PuzzleType, rules=[Areas(), pcg.Givens(symmetric=False)]):
    """Fillomino: each joined area of equal numbers has that many cells."""

    sizes, usual_size, is_square, is_outlined = range(4, 13), 9, False, True
    cuts = CUTS["fillomino"]
    grades = {
        "easy": pcg.Grade(allows="only-number"),
        "medium": pcg.Grade(allows="room-to-grow"),
        "hard": pcg.Grade("room-to-grow", "room-to-grow"),
        "expert": pcg.Grade("room-to-grow", "chain"),
    }
    phrases = """
        title = Fillomino
        short-rules = Write a number in every square. Squares with the same number that share a side
            make a shape, which has just that many squares.
    """
