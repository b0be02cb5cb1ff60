"""Slitherlink: one loop along the edges of a grid."""

from collections.abc import Mapping
from itertools import accumulate
from operator import xor
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.rules.loop import Edge, Loop, sides_of
from pcg.domains._pencil.slitherlink_patterns import PATTERNS
from pcg.grids import Clues, Grid, entries


class Numbers(pcg.Rule):
    """A number counts the sides of its cell that are on the loop."""

    fields = {"numbers": "grid"}
    techniques = [
        pcg.Technique("Finished number", "one-rule number full", effort=1),
        pcg.Technique("Just enough room", "one-rule number needy", effort=1),
        *PATTERNS,
        pcg.Technique("Lines at a corner", "relay 2", effort=14),
        pcg.Technique("Along a diagonal", "relay", effort=28),
    ]
    phrases = """
        rule-numbers = A number says how many sides of its cell are on the loop. A cell without one
            may have any.
        tip-zero = Begin at the 0s, and put a cross on each edge that cannot be on the loop.
        tip-threes = Two 3s side by side have a line between them, and one on the far side of each.
        number = the {number} at {cell}
        number-full = {name} has all its lines.
        number-needy = {name} has only just enough sides left.
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        for (r, c), number in entries(clues["numbers"]):
            if number > 4:
                raise pcg.InputError(f"numbers, row {r + 1}, column {c + 1}, must be at most 4.")
            model.part(_add_number, r, c, number)

    def genes(self, board: pcg.Board, solution: Mapping[Edge, int], rng: Random) -> pcg.Encoding:
        numbers = {cell: sum(map(solution.__getitem__, sides_of(*cell))) for cell in board.cells}
        return pcg.Hiding(
            {"numbers": board.grid(numbers)}, {"numbers": 1}, symmetric=rng.random() < 0.5
        )

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for cell, number in entries(clues["numbers"]):
            sketch.write(cell, number)


def _worth(top: int, left: int, width: int) -> float:
    """A few clues go furthest where the loop is long, and 3s lie by other 3s and by 0s."""
    bottom, right = top >> width, left >> 1
    threes = top & bottom & (left | right) | left & right & (top | bottom)
    zeros = ~(top | left | bottom | right)
    pairs = sum((threes & threes >> way).bit_count() for way in (1, width - 1, width, width + 1))
    by_zeros = threes & (zeros << 1 | zeros >> 1 | zeros << width | zeros >> width)
    return 0.25 * (top.bit_count() + left.bit_count()) + pairs + by_zeros.bit_count()


class Slitherlink(pcg.PuzzleType, rules=[Loop(worth=_worth, bends=8), Numbers()]):
    """Slitherlink: one loop, with numbers that count the sides of their cells on it."""

    sizes, usual_size, is_square, blank = range(4, 16), 10, False, 0
    cuts = CUTS["slitherlink"]
    grades = {
        "easy": pcg.Grade(allows="diagonal-threes"),
        "medium": pcg.Grade("corner", "line-into-a-two"),
        "hard": pcg.Grade("line-into-a-three", "lines-at-a-corner"),
        "expert": pcg.Grade("along-a-diagonal", "inside-and-outside"),
    }
    phrases = """
        title = Slitherlink
        short-rules = Join the dots to make one loop that never crosses or touches itself. A number
            says how many sides of its square are on the loop.
    """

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
            for edge, cell in zip(sides_of(r, c), beyond, strict=True):
                if None not in (here, there := inside.get(cell, 0)):
                    known[edge] = here ^ there
        return known

    def mark(self, variable: Edge, value: int, sketch: pcg.Sketch) -> None:
        sketch.line(variable, 0.13)


def _add_number(model: pcg.Model, r: int, c: int, number: int) -> None:
    model.count(
        sides_of(r, c), number, ("number", number, (r, c)), clue=("numbers", r, c), effort=1
    )
