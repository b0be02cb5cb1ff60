"""Shaded cells that never touch, and that leave the rest in one piece."""

import pcg
from pcg.grids import Clues


class Shading(pcg.Rule):
    """Its variables are the cells, which are 1 if they are shaded."""

    techniques = [
        pcg.Technique("Keep the way open", "one-rule white", effort=4),
    ]
    phrases = """
        rule-apart = No two shaded cells share a side.
        rule-white = The white cells are all joined, side to side.
        tip-white = Put a dot in each cell that must stay white, as those beside a shaded one do.
        pair = the pair from {cell} to {last}
        white = one white area
        white-step = To shade {cell} would cut the white cells in two.
        value-1 = shading
        holds-1 = shading in {cells}
        holds-0 = white in {cells}
        amount-1 = one shaded cell
        amount = {number} shaded cells
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        model.add(board.cells, (0, 1))
        for pair in ((a, b) for a in board.cells for b in board.beside(a) if a < b):
            model.count(pair, (0, 1), "pair", effort=0)
        model.connected(board.cells, "white", value=0, effort=4)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()
