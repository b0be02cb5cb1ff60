"""One loop, along the borders of cells or through their middles."""

from collections.abc import Callable
from functools import cache
from random import Random

import pcg
from pcg.grids import Cell, Clues, beside, cells_of, may_flip, random_area

Edge = tuple[tuple[float, float], tuple[float, float]]
# Its masks have a bit for each point with a line to the east, and to the south, in rows of a width.
Worth = Callable[[int, int, int], float]

_INSIDE_SHARE = 0.58


class Loop(pcg.Rule):
    """Its variables are edges, which are 1 on the loop."""

    techniques = [
        pcg.Technique("Lines at a dot", "one-rule corner", effort=1.5),
        pcg.Technique("No early loop", "one-rule", effort=4),
        pcg.Technique("Inside and outside", "implied", effort=35),
        pcg.Technique("Short loop", "short-loop", effort=20),
        pcg.Technique("Same side", "colours"),
        pcg.Technique("Cut off", "enclosure"),
        pcg.Technique("Bottleneck", "bottleneck"),
    ]
    phrases = """
        rule-loop = Join dots that are side by side, or one above the other, to make a single loop.
            It never crosses or touches itself.
        corner-full = A dot has two lines or none.
        corner-needy = A line cannot end at a dot.
        loop = a single loop
        loop-step = The loop may not close while any line is left outside it.
        value-1 = a line
        holds-1 = a line {cells}
        holds-0 = no line {cells}
        amount-1 = one line
        amount = {number} lines
        among = {cells}
        lettered = on the edges marked {name}
        ringed = on the marked edges
    """

    def __init__(
        self, *, through_cells: bool = False, worth: Worth | None = None, bends: int = 0
    ) -> None:
        """A random loop is bent, so many times for each cell, toward a greater `worth`."""
        self._worth, self._bends = worth, bends
        self._inset = int(through_cells)  # rows and columns that the loop's own grid lacks

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        if not (edges := sorted(self._lines_round(set(), board))):
            raise pcg.InputError("The grid is too small for a loop.")
        model.add(edges, (0, 1))
        model.loop(edges, "loop", effort=4)

    def sample(self, board: pcg.Board, rng: Random) -> dict[Edge, int]:
        rows, columns = board.rows - self._inset, board.columns - self._inset
        inside, width = random_area(rows, columns, _INSIDE_SHARE, rng), columns + 3
        bits, best = sum(1 << r * width + c for r, c in inside), 0.0
        for r, c in rng.choices(cells_of(rows, columns), k=self._bends * rows * columns):
            if self._worth and may_flip(inside, (r, c)):
                bent = bits ^ 1 << r * width + c
                worth = self._worth(bent ^ bent << width, bent ^ bent << 1, width)
                if worth > best - rng.expovariate(1):
                    inside, bits, best = inside ^ {(r, c)}, bent, worth
        return self._lines_round(inside, board)

    def _lines_round(self, inside: set[Cell], board: pcg.Board) -> dict[Edge, int]:
        """Each edge's value, if the loop is the outline of these squares between its points."""
        lines, shift = {}, 0.5 if self._inset else 0
        for r, c in cells_of(board.rows - self._inset, board.columns - self._inset):
            for edge, near in zip(sides_of(r + shift, c + shift), beside((r, c)), strict=True):
                lines[edge] = int(((r, c) in inside) != (near in inside))
        return lines

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        if self._inset:
            sketch.grid()
        else:
            sketch.margin(0.15, 0.15, 0.15, 0.15)
            sketch.dots()


@cache
def sides_of(r: float, c: float) -> list[Edge]:
    """Those of the square that has this top left corner."""
    first, last = (r, c), (r + 1, c + 1)
    return [(first, (r, c + 1)), (first, (r + 1, c)), ((r, c + 1), last), ((r + 1, c), last)]
