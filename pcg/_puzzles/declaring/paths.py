"""`pcg.Paths`: a rule whose clues are lines of cells, such as thermometers, which pcg places."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise, permutations
from random import Random
from typing import Any

from pcg._base.errors import InputError
from pcg._puzzles.declaring.encoding import Encoding
from pcg._puzzles.declaring.packing import Packing
from pcg._puzzles.declaring.rule import Board, Rule
from pcg._puzzles.declaring.sketch import Sketch
from pcg._puzzles.forms.clues import Clues
from pcg._puzzles.modelling.model import Model
from pcg._puzzles.modelling.places import Cell

_STRAIGHT, _SLANTED = ((0, 1), (1, 0), (0, -1), (-1, 0)), ((1, 1), (1, -1), (-1, 1), (-1, -1))
_ORDERS = [(*order, *_SLANTED) for order in permutations(_STRAIGHT)]
_COVER = 0.8  # spots for each cell of the grid. A path takes its cells and the points between.
_MOST_TRIED, _OFFERED = 60, 4  # paths from one cell


class Paths(Rule):
    """Its one field lists paths, each as `[r1, c1, r2, c2, ...]`, counted from 1.

    A subclass gives `field`, `allows`, `constrain_path` and `draw_path`. Those that pcg places
    share no cell, never cross, and turn by at most a right angle.
    """

    field: str
    lengths: Sequence[int] = range(3, 7)  # of those that pcg places
    slants = True  # whether a step may go through a corner

    def __init__(self) -> None:
        self.fields = {self.field: "lists"}

    def allows(self, values: list[int], board: Board) -> bool:
        """Whether a path may have these values."""
        raise NotImplementedError

    def begins(self, values: list[int], board: Board) -> bool:
        """Whether a longer path may begin so. By default, only if this one is allowed."""
        return self.allows(values, board)

    def worth(self, values: list[int], board: Board) -> float:
        """The paths with most are placed first. By default, it is their length."""
        return len(values)

    def constrain_path(self, model: Model, board: Board, cells: list[Cell], **clue: Any) -> None:
        """Add one path's constraints, and pass `clue` on to each."""
        raise NotImplementedError

    def draw_path(self, points: list[tuple[float, float]], sketch: Sketch) -> None:
        """Draw one path, through the middles of its cells."""
        raise NotImplementedError

    def constrain(self, model: Model, board: Board, clues: Clues) -> None:
        for i, item in enumerate(clues[self.field]):
            cells = board.cells_in(item, f"{self.field}, item {i + 1},")
            steps = [(s - r, d - c) for (r, c), (s, d) in pairwise(cells)]
            if not steps or not set(steps) <= {*_STRAIGHT, *_SLANTED}:
                raise InputError(
                    f"{self.field}, item {i + 1}, needs two cells or more, each touching the next."
                )
            self.constrain_path(model, board, cells, clue=(self.field, i))

    def genes(self, board: Board, solution: Mapping[Cell, int], rng: Random) -> Encoding | None:
        """The candidates are some of the paths that the solution allows, from each cell."""
        offered = []
        for cell in board.cells:
            tried = islice(self._from([cell], [solution[cell]], board, solution, rng), _MOST_TRIED)
            good = [(p, v) for p, v in tried if len(p) >= self.lengths[0] and self.allows(v, board)]
            offered += sorted((-self.worth(v, board) - 3 * rng.random(), p, v) for p, v in good)[
                :_OFFERED
            ]
        pool = {self.clue_of(path, values): _spots(path) for _, path, values in sorted(offered)}
        return Packing({self.field: pool}, room=_COVER * len(board.cells)) if pool else None

    def clue_of(self, cells: list[Cell], values: list[int]) -> tuple[int, ...]:
        return tuple(n + 1 for cell in cells for n in cell)

    def draw(self, clues: Clues, sketch: Sketch) -> None:
        with sketch.beneath():
            for item in clues[self.field]:
                cells = zip(item[::2], item[1::2], strict=True)
                self.draw_path([(r - 0.5, c - 0.5) for r, c in cells], sketch)

    def _from(
        self, path: list[Cell], values: list[int], board: Board, solution: Any, rng: Random
    ) -> Iterator[tuple[list[Cell], list[int]]]:
        yield path, values
        for cell in self._onward(path, board, rng):
            if self.begins(more := [*values, solution[cell]], board):
                yield from self._from([*path, cell], more, board, solution, rng)

    def _onward(self, path: list[Cell], board: Board, rng: Random) -> list[Cell]:
        """The cells that may come next, and first those that share a side."""
        (r, c), (y, x) = path[-1], path[-2] if path[1:] else path[-1]
        ways = rng.choice(_ORDERS)[: (4 + 4 * self.slants) * (len(path) < self.lengths[-1])]
        return [
            (s, d)
            for s, d in ((r + down, c + across) for down, across in ways)
            if 0 <= s < board.rows and 0 <= d < board.columns and (s, d) not in path
            if (s - r) * (r - y) + (d - c) * (c - x) >= 0
            and not ((s, c) in path and (r, d) in path)
        ]


def _spots(path: list[Cell]) -> list[tuple[float, float]]:
    return [*path, *(((r + s) / 2, (c + d) / 2) for (r, c), (s, d) in pairwise(path))]
