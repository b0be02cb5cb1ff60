"""The rules of variant Sudoku that bar repeats or count along a line."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from random import Random

import pcg
from pcg.grids import Cell, Clues

_TINT, _DIAGONAL = "#e4e7ee", "#b4bccd"


class _Flag(pcg.Rule):
    """A rule with no clues but its being there, by which some groups of cells have no repeat."""

    field: str
    sign = ""  # above the grid, where nothing in the grid shows the rule
    place = 0

    def __init__(self) -> None:
        self.fields = {self.field: "number"}

    def groups(self, board: pcg.Board) -> Iterator[list[Cell]]:
        raise NotImplementedError

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        for cells in self.groups(board):
            model.all_different(cells, self.field.replace("_", "-"), effort=2)

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        if clues[self.field] != 1:
            raise pcg.InputError(f"{self.field} must be 1, or left out.")

    def genes(self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random) -> Clues:
        return {self.field: 1}

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.margin(top=0.8)
        sketch.text((-0.42, sketch.columns - 0.5 - self.place), self.sign, 0.7)


class Diagonal(_Flag):
    field = "diagonal"
    techniques = [pcg.Technique("Crossover", "overlap", "crowding diagonal", effort=26)]
    phrases = """
        rule-diagonal = Where a grid's two long diagonals are marked, neither has a number twice.
        diagonal = the diagonal from {cell}
    """

    def groups(self, board: pcg.Board) -> Iterator[list[Cell]]:
        yield [(n, n) for n in range(board.rows)]
        yield [(n, board.rows - 1 - n) for n in range(board.rows)]

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        with sketch.beneath():
            for left, right in (0, sketch.rows), (sketch.rows, 0):
                sketch.line([(0, left), (sketch.rows, right)], 0.05, _DIAGONAL)


class Windoku(_Flag):
    field = "windoku"
    techniques = [pcg.Technique("Locked in a window", "overlap", effort=25)]
    phrases = """
        rule-windoku = Each shaded window of nine cells holds every number once.
        windoku = the window at {cell}
    """

    def groups(self, board: pcg.Board | pcg.Sketch) -> Iterator[list[Cell]]:
        if board.rows != 9:
            raise pcg.InputError("windoku needs a grid of size 9.")
        for rows, columns in product([range(1, 4), range(5, 8)], repeat=2):
            yield list(product(rows, columns))

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for cells in self.groups(sketch):
            sketch.shade(cells, _TINT)


class AntiKnight(_Flag):
    field, sign = "anti_knight", "♞"
    moves: tuple[Cell, ...] = (1, 2), (2, 1), (1, -2), (2, -1)
    techniques = [pcg.Technique("Seen from every place", "crowding", effort=27)]
    phrases = """
        rule-anti-knight = Under a ♞, no two cells that are a knight's move apart are the same.
        anti-knight = the knight's move from {cell} to {last}
    """

    def groups(self, board: pcg.Board) -> Iterator[list[Cell]]:
        for (r, c), (down, across) in product(board.cells, self.moves):
            if r + down < board.rows and 0 <= c + across < board.columns:
                yield [(r, c), (r + down, c + across)]


class AntiKing(AntiKnight):
    field, sign, place, moves = "anti_king", "♚", 1, ((1, 1), (1, -1))
    phrases = """
        rule-anti-king = Under a ♚, no two cells that touch, even at a corner, are the same.
        anti-king = the king's move from {cell} to {last}
    """


class Sandwich(pcg.Rule):
    fields = {"sandwich_rows": "by row", "sandwich_columns": "by column"}
    techniques = [pcg.Technique("Sandwich", "one-rule sandwich", effort=6)]
    phrases = """
        rule-sandwich = A number outside the grid is the total of those that lie between the 1 and
            the {size} in its line.
        sandwich = the sandwich of {number} in {other}
        sandwich-step = Look at where the ends of {name} can go, and what can fill it.
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        if board.rows > 9:
            raise pcg.InputError("Sandwich sums need a grid of size 9 or less.")
        for line, cells in board.lines.items():
            field, i = f"sandwich_{line[0]}s", line[1] - 1
            if (total := clues[field][i]) is not None:
                sandwich, name = (
                    _sandwich(board.rows, min(total, 99)),
                    ("sandwich", total, None, line),
                )
                model.automaton(cells, sandwich, name, clue=(field, i), effort=1)

    def genes(self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random) -> pcg.Encoding:
        clues: Clues = {field: [] for field in self.fields}
        for line, cells in board.lines.items():
            clues[f"sandwich_{line[0]}s"].append(_filling([solution[cell] for cell in cells]))
        kept = [(field, line) for field in clues for line in rng.sample(range(board.rows), 2)]
        return pcg.Hiding(clues, dict.fromkeys(self.fields, 0.1), kept=kept)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.margin(left=0.9, bottom=0.9)
        for n in range(sketch.rows):
            sketch.text((n + 0.5, -0.5), clues["sandwich_rows"][n], 0.5)
            sketch.text((sketch.rows + 0.5, n + 0.5), clues["sandwich_columns"][n], 0.5)


def _filling(digits: list[int]) -> int:
    first, last = sorted(map(digits.index, (1, len(digits))))
    return sum(digits[first + 1 : last])


@cache
def _sandwich(size: int, total: int) -> pcg.Automaton:
    """A state is the ends that have come, and the digits since the first."""

    def step(state: tuple[frozenset[int], frozenset[int]], digit: int) -> object:
        ends, filling = state
        if digit in (1, size):
            is_wrong = digit in ends or (ends and sum(filling) != total)
            return None if is_wrong else (ends | {digit}, frozenset())
        if len(ends) != 1:
            return state
        return (
            None if digit in filling or sum(filling) + digit > total else (ends, filling | {digit})
        )

    return pcg.Automaton(range(1, size + 1), (frozenset(),) * 2, step, lambda s: len(s[0]) == 2)
