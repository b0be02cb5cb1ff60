"""Slitherlink: one loop along the edges of a grid."""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from operator import xor
from random import Random

import pcg
from pcg.domains._pencil import puzzlink
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Cell, Clues, Grid, beside, cells_of, entries, flat, grid_of
from pcg.domains._pencil.techniques import (
    COUNTING,
    NUMBERS,
    OVERLAP,
)

Edge = tuple[Cell, Cell]

_RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
_INSIDE_SHARE = 0.58


class Slitherlink(pcg.PuzzleType):
    """Slitherlink: one loop, with numbers that count the sides of their cells on it."""

    fields = {"numbers": "grid"}
    sizes, usual_size, is_square, blank = range(4, 16), 10, False, 0
    cuts = CUTS["slitherlink"]
    techniques = {
        **NUMBERS,
        "one-rule corner": "Lines at a dot",
        "one-rule loop": "No early loop",
        "implied": "Inside and outside",
        **OVERLAP,
        **COUNTING,
    }
    phrases = """
        title = Slitherlink
        short-rules = Join the dots to make one loop that never crosses or touches itself. A number
            says how many sides of its square are on the loop.
        rule-loop = Join dots that are side by side, or one above the other, to make a single loop.
            It never crosses or touches itself.
        rule-numbers = A number says how many sides of its cell are on the loop. A cell without one
            may have any.
        tip-zero = Begin at the 0s, and put a cross on each edge that cannot be on the loop.
        tip-threes = Two 3s side by side have a line between them, and one on the far side of each.
        number = the {number} at {cell}
        number-full = {name} has all its lines.
        number-needy = {name} has only just enough sides left.
        corner-full = A dot has two lines or none.
        corner-needy = A line cannot end at a dot.
        loop = a single loop
        loop-step = The loop may not close while any line is left outside it.
        value-1 = a line
        holds-1 = a line {cells}
        holds-0 = no line {cells}
    """

    def model(self, clues: Clues) -> pcg.Model:
        model = _empty_grid(*self.shape(clues)).copy()
        for (r, c), number in entries(clues["numbers"]):
            if number > 4:
                raise pcg.InputError(f"numbers, row {r + 1}, column {c + 1}, must be at most 4.")
            model.count(
                _sides(r, c), number, ("number", number, (r, c)), clue=("numbers", r, c), effort=1
            )
        return model

    def encoding(self, rng: Random) -> pcg.Encoding:
        inside, cells = (
            _random_area(self.rows, self.columns, rng),
            cells_of(self.rows, self.columns),
        )
        numbers = {c: sum((b in inside) != (c in inside) for b in beside(c)) for c in cells}
        return pcg.Hiding({"numbers": grid_of(numbers, self.rows, self.columns)}, {"numbers": 1})

    def solution(self, clues: Clues, values: Mapping[Edge, int]) -> Grid:
        rows, columns = self.shape(clues)
        crossings = ([values[(r, c), (r + 1, c)] for c in range(columns)] for r in range(rows))
        return [list(accumulate(row, xor)) for row in crossings]

    def entered(self, clues: Clues, entries: Grid) -> dict[Edge, int]:
        """An edge is known where both its sides are. All round the grid is outside."""
        rows, columns = self.shape(clues)
        inside = {(r, c): entries[r][c] for r in range(rows) for c in range(columns)}
        known = {}
        for (r, c), here in inside.items():
            beyond = (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)
            for edge, cell in zip(_sides(r, c), beyond, strict=True):
                if None not in (here, there := inside.get(cell, 0)):
                    known[edge] = here ^ there
        return known

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.margin(0.15, 0.15, 0.15, 0.15)
        sketch.dots()
        for cell, number in entries(clues["numbers"]):
            sketch.write(cell, number)

    def mark(self, variable: Edge, value: int, sketch: pcg.Sketch) -> None:
        sketch.line(variable, 0.13)

    def address(self, clues: Clues) -> str:
        marks = (None if number is None else str(number) for number in flat(clues["numbers"]))
        return puzzlink.address("slither", *self.shape(clues), puzzlink.with_gaps(marks))


def _sides(r: int, c: int) -> list[Edge]:
    first, last = (r, c), (r + 1, c + 1)
    return [(first, (r, c + 1)), (first, (r + 1, c)), ((r, c + 1), last), ((r + 1, c), last)]


@cache
def _empty_grid(rows: int, columns: int) -> pcg.Model:
    edges = sorted({edge for cell in cells_of(rows, columns) for edge in _sides(*cell)})
    model = pcg.Model(edges, (0, 1))
    model.loop(edges, "loop", effort=4)
    return model


def _random_area(rows: int, columns: int, rng: Random) -> set[Cell]:
    """An area with no hole, grown where it touches least, so that its outline winds."""
    inside = {first := (rng.randrange(rows), rng.randrange(columns))}
    edge = beside(first)
    while edge and len(inside) < _INSIDE_SHARE * rows * columns:
        r, c = edge.pop(rng.randrange(len(edge)))
        if (r, c) in inside or not (0 <= r < rows and 0 <= c < columns):
            continue
        ring = [(r + down, c + across) in inside for down, across in _RING]
        is_simple = sum(ring[i] != ring[i - 1] for i in range(8)) == 2
        if is_simple and (sum(ring[1::2]) == 1 or rng.random() < 0.08):
            inside.add((r, c))
            edge += beside((r, c))
    return inside
