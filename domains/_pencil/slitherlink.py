"""Slitherlink: one loop along the edges of a grid."""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from operator import xor
from random import Random

import pcg
from pcg.domains._pencil import puzzlink
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Cell, Clues, Grid, beside, entries, flat
from pcg.domains._pencil.slitherlink_patterns import PATTERNS

Edge = tuple[Cell, Cell]

_RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
_INSIDE_SHARE = 0.58


class Loop(pcg.Rule):
    """One loop along the edges of the cells."""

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

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        model.add(edges := sorted({edge for cell in board.cells for edge in _sides(*cell)}), (0, 1))
        model.loop(edges, "loop", effort=4)

    def sample(self, board: pcg.Board, rng: Random) -> dict[Edge, int]:
        inside, lines = _random_area(board.rows, board.columns, rng), dict[Edge, int]()
        for cell in board.cells:
            for edge, near in zip(_sides(*cell), beside(cell), strict=True):
                lines[edge] = int((cell in inside) != (near in inside))
        return lines

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.margin(0.15, 0.15, 0.15, 0.15)
        sketch.dots()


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
        numbers = {cell: sum(map(solution.__getitem__, _sides(*cell))) for cell in board.cells}
        return pcg.Hiding({"numbers": board.grid(numbers)}, {"numbers": 1})

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for cell, number in entries(clues["numbers"]):
            sketch.write(cell, number)


class Slitherlink(pcg.PuzzleType, rules=[Loop(), Numbers()]):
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
            for edge, cell in zip(_sides(r, c), beyond, strict=True):
                if None not in (here, there := inside.get(cell, 0)):
                    known[edge] = here ^ there
        return known

    def mark(self, variable: Edge, value: int, sketch: pcg.Sketch) -> None:
        sketch.line(variable, 0.13)

    def address(self, clues: Clues) -> str:
        marks = (None if number is None else str(number) for number in flat(clues["numbers"]))
        return puzzlink.address("slither", *self.shape(clues), puzzlink.with_gaps(marks))


@cache
def _sides(r: int, c: int) -> list[Edge]:
    first, last = (r, c), (r + 1, c + 1)
    return [(first, (r, c + 1)), (first, (r + 1, c)), ((r, c + 1), last), ((r + 1, c), last)]


def _add_number(model: pcg.Model, r: int, c: int, number: int) -> None:
    model.count(_sides(r, c), number, ("number", number, (r, c)), clue=("numbers", r, c), effort=1)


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
