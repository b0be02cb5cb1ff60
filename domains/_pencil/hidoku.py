"""Hidoku: a chain of numbers that visits every cell."""

from collections.abc import Mapping
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Cell, Clues

_TWISTS = 6  # of a path, for each cell


class Chain(pcg.Givens):
    """Each number touches the next, at a side or a corner."""

    techniques = [
        pcg.Technique("Only place", "one-rule place-of", effort=1),
        pcg.Technique("Only number", "one-rule number-at", effort=4),
        pcg.Technique("Ways on", "ways place-of", effort=15),
        pcg.Technique("Ways through a cell", "ways number-at", effort=30),
    ]
    phrases = """
        rule-chain = Fill the grid with the numbers from 1 to the last, so that each touches the
            next at a side or a corner.
        tip-gaps = Begin with short gaps in the chain, and with numbers that lie as far apart as
            they can.
        tip-corners = Every cell needs a number. See which could still reach a corner or a dead end.
        chain = the chain of numbers
        place-of-try-ways = There are {other} places left for {number}.
        number-at-try-ways = Only {other} numbers can reach {cell}.
        one-way = Only one of them leaves the chain a way on.
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        links = [(a, b) for a in board.cells for b in _touching(a, board) if a < b]
        model.numbering(board.cells, "chain", links=links)

    def sample(self, board: pcg.Board, rng: Random) -> dict[Cell, int]:
        """Begin with a snake. An end joins a cell beside it, and what lay between is reversed."""
        path = sorted(board.cells, key=lambda cell: (cell[0], cell[1] * (-1) ** cell[0]))
        near = {cell: _touching(cell, board) for cell in path}
        for _ in range(_TWISTS * len(path)):
            path = path[::-1] if rng.random() < 0.5 else path
            place = path.index(rng.choice(near[path[0]]))
            path[:place] = path[:place][::-1]
        return {cell: number for number, cell in enumerate(path, 1)}

    def genes(self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random) -> pcg.Encoding:
        ends = [("givens", *cell) for cell, n in solution.items() if n in (1, len(solution))]
        return pcg.Hiding(
            {"givens": board.grid(solution)}, {"givens": 1}, symmetric=False, kept=ends
        )

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()
        for r, c in sketch.cells:
            if clues["givens"][r][c] in (1, len(sketch.cells)):
                sketch.ring((r + 0.5, c + 0.5), 0.44, 0.04)


class Hidoku(pcg.PuzzleType, rules=[Chain()]):
    """Hidoku: the numbers from 1, each of which touches the next."""

    sizes, usual_size, is_square = range(4, 10), 8, False
    cuts = CUTS["hidoku"]
    grades = {
        "easy": pcg.Grade(allows="only-place", shows=0.45),
        "medium": pcg.Grade(allows="only-number", shows=0.37),
        "hard": pcg.Grade(allows="ways-on", shows=0.32),
        "expert": pcg.Grade("ways-on", "ways-through-a-cell", shows=0.27),
    }
    phrases = """
        title = Hidoku
        short-rules = Count from the ringed 1 to the other ringed number. Each number touches the
            one before it, at a side or a corner.
    """


def _touching(cell: Cell, board: pcg.Board) -> list[Cell]:
    r, c = cell
    near = ((s, d) for s in (r - 1, r, r + 1) for d in (c - 1, c, c + 1) if (s, d) != cell)
    return [(s, d) for s, d in near if 0 <= s < board.rows and 0 <= d < board.columns]
