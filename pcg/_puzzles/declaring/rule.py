"""`pcg.Rule`: one rule of a puzzle type, and how a list of them makes models and genes."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from pcg._base.errors import InputError
from pcg._puzzles.declaring.encoding import Encoding
from pcg._puzzles.declaring.joining import joined
from pcg._puzzles.declaring.sketch import Sketch
from pcg._puzzles.forms.clues import Clues
from pcg._puzzles.forms.techniques import Technique
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.modelling.places import Cell, Variable


class Board:
    """A grid before it has a solution: its size, and the clues that lay it out, such as walls."""

    def __init__(self, rules: Sequence["Rule"], rows: int, columns: int, layout: Clues) -> None:
        self._rules, self.rows, self.columns, self.layout = rules, rows, columns, layout
        self.cells: list[Cell] = [(r, c) for r in range(rows) for c in range(columns)]

    @cached_property
    def lines(self) -> dict[tuple[str, int], list[Cell]]:
        """Each row and column, by its name."""
        cells, width = self.cells, self.columns
        rows = {("row", r + 1): cells[r * width : (r + 1) * width] for r in range(self.rows)}
        return rows | {("column", c + 1): cells[c::width] for c in range(width)}

    def beside(self, cell: Cell) -> list[Cell]:
        """The cells that share a side with this one."""
        r, c = cell
        near = (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)
        return [(s, d) for s, d in near if 0 <= s < self.rows and 0 <= d < self.columns]

    def cells_in(self, numbers: Sequence[int], place: str) -> list[Cell]:
        """The cells of a clue `[r1, c1, r2, c2, ...]`, counted from 1. Errors name `place`."""
        cells = [(r - 1, c - 1) for r, c in zip(numbers[::2], numbers[1::2], strict=False)]
        is_inside = all(0 <= r < self.rows and 0 <= c < self.columns for r, c in cells)
        if len(numbers) % 2 or not (cells and is_inside) or len(set(cells)) < len(cells):
            raise InputError(
                f"{place} must be the rows and columns of different cells, counted from 1, not "
                f"{list(numbers)}."
            )
        return cells

    def grid(self, items: Mapping[Cell, Any]) -> list[list[Any]]:
        """The items as a grid, with None for the other cells."""
        flat, width = [*map(items.get, self.cells)], self.columns
        return [flat[start : start + width] for start in range(0, len(flat), width)]

    def model(self) -> Model:
        """A new model of the empty board."""
        return self._framed.copy()

    @cached_property
    def _framed(self) -> Model:
        model = Model()
        for rule in self._rules:
            rule.frame(model, self)
        return model


class Rule:
    """A rule owns its fields of the clues, its constraints, genes, drawing, phrases and techniques.

    Every member is optional. docs/puzzle-types.md describes them.
    """

    fields: Mapping[str, str] = {}
    layout: Sequence[str] = ()  # its fields that come before a solution, which are full grids
    phrases = ""
    techniques: Sequence[Technique] = ()

    def frame(self, model: Model, board: Board) -> None:
        """Add the variables and constraints that depend on no clue but the layout."""

    def constrain(self, model: Model, board: Board, clues: Clues) -> None:
        """Add the constraints of its other clues."""

    def lay_out(self, rows: int, columns: int, rng: Random) -> Clues | None:
        """Random clues for `layout`, or None to be asked again."""
        return {}

    def sample(self, board: Board, rng: Random) -> Mapping[Variable, int] | None:
        """A random solution, if it has a better way to one than backtracking."""
        return None

    def genes(
        self, board: Board, solution: Mapping[Variable, int], rng: Random
    ) -> Encoding | Clues | None:
        """An encoding of its clues for a solution, or fixed clues, or None to be asked again."""
        return {}

    def draw(self, clues: Clues, sketch: Sketch) -> None:
        """Draw its part of the grid, and its clues."""


def board_of(rules: tuple[Rule, ...], shape: tuple[int, int], clues: Clues) -> Board:
    layout = [(name, tuple(map(tuple, clues[name]))) for rule in rules for name in rule.layout]
    return _board(rules, shape, *layout)


@lru_cache(16)
def _board(rules: tuple[Rule, ...], shape: tuple[int, int], *layout: Any) -> Board:
    return Board(rules, *shape, {name: [*map(list, grid)] for name, grid in layout})


def model_from(rules: tuple[Rule, ...], shape: tuple[int, int], clues: Clues) -> Model:
    model = (board := board_of(rules, shape, clues)).model()
    for rule in rules:
        rule.constrain(model, board, clues)
    return model


def encoding_from(rules: tuple[Rule, ...], shape: tuple[int, int], rng: Random) -> Encoding | None:
    layout: Clues = {}
    for rule in rules:
        if (own := rule.lay_out(*shape, rng)) is None:
            return None
        layout |= own
    board = board_of(rules, shape, layout)
    samples = (rule.sample(board, rng) for rule in rules)
    if not (solution := next(filter(None, samples), None) or board._framed.random_solution(rng)):
        return None
    parts = [layout, *(rule.genes(board, solution, rng) for rule in rules)]
    if None in parts:
        return None
    (encoding := joined([part for part in parts if part]))._solution = solution
    return encoding
