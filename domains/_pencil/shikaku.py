"""Shikaku: divide the grid into rectangles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Cell, Clues, entries, grid_of, members_of, random_rectangles

_WEIGHTS = {2: 3, 3: 7, 4: 14, 5: 8, 6: 14, 8: 9, 9: 4, 10: 4, 12: 5, 15: 1, 16: 1}  # of areas
_MOST_NUMBERS = 62


class Rectangles(pcg.Rule):
    """A cell's value is the number that it belongs to, counted from 0 in reading order."""

    fields = {"numbers": "grid"}
    techniques = [
        pcg.Technique("Always covered", "one-rule", effort=1.5),
        pcg.Technique("Only one can reach", "only-value"),
        pcg.Technique("Ways of a number", "ways", effort=20),
    ]
    phrases = """
        rule-rectangles = Divide the grid into rectangles, each of which holds just one number. That
            number is its area in cells.
        tip-covered = Try each way that a number's rectangle can lie, and mark the cells that they
            all cover.
        tip-reach = Every cell is in some rectangle. Look for one that only one number can reach.
        number = the {number} at {cell}
        number-step = However the rectangle of {name} can lie, it covers the same cells.
        number-try-ways = The rectangle of {name} can lie in {other} ways.
        one-way = All but one would leave a neighbour no room, or a cell that no number can reach.
        only-value = Only one number can still reach {cell}.
        holds = {cells} to {value}
        lacks = {cells} not to {values}
        keeps = {cells} to {values}
        leaves = {cell} to {value}
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        numbers = dict(entries(clues["numbers"]))
        if not 0 < len(numbers) <= _MOST_NUMBERS:
            raise pcg.InputError(f"numbers must have from 1 to {_MOST_NUMBERS} numbers.")
        taken = sum(1 << r * board.columns + c for r, c in numbers)
        ways, owners = [], defaultdict[Cell, list[int]](list)
        for owner, (cell, area) in enumerate(numbers.items()):
            every = _rectangles(board.rows, board.columns, cell, area)
            ways.append([cells for mask, cells in every if (mask & taken).bit_count() == 1])
            for covered in {cell}.union(*ways[-1]):
                owners[covered].append(owner)
        model.add({cell: owners.get(cell, [0]) for cell in board.cells})
        model.count([cell for cell in board.cells if cell not in owners], 0, "constraint", value=0)
        for owner, (cell, area) in enumerate(numbers.items()):
            model.give(cell, owner)
            model.shapes(ways[owner], owner, ("number", area, cell), effort=1.5, tacit=True)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()
        for cell, number in entries(clues["numbers"]):
            sketch.write(cell, number)


class Shikaku(pcg.PuzzleType, rules=[Rectangles()]):
    """Shikaku: rectangles, each of which holds one number, its area."""

    sizes, usual_size, is_square = range(5, 16), 10, False
    is_outlined, hides_clues = True, False
    cuts = CUTS["shikaku"]
    grades = {
        "easy": pcg.Grade(allows="only-one-can-reach"),
        "medium": pcg.Grade(allows="only-one-can-reach"),
        "hard": pcg.Grade(allows="ways-of-a-number"),
        "expert": pcg.Grade("ways-of-a-number", "chain"),
    }
    phrases = """
        title = Shikaku
        short-rules = Draw rectangles that fill the grid. Each has one number in it, which says how
            many squares it covers.
    """

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        """A gene is the place of a rectangle's number."""
        rooms = members_of(random_rectangles(self.rows, self.columns, _WEIGHTS, rng))
        if min(map(len, rooms)) == 1 or not 3 < len(rooms) <= _MOST_NUMBERS:
            return None

        def clues(genes: list[int]) -> Clues:
            numbers = {cells[gene]: len(cells) for cells, gene in zip(rooms, genes, strict=True)}
            return {"numbers": grid_of(numbers, self.rows, self.columns)}

        return pcg.Encoding([*map(len, rooms)], clues)

    def value_names(self, clues: Clues) -> Mapping[int, Any]:
        return {
            n: ("number", area, cell) for n, (cell, area) in enumerate(entries(clues["numbers"]))
        }

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        """pcg outlines the cells of a value that stands for a clue."""


@lru_cache(4096)
def _rectangles(
    rows: int, columns: int, cell: Cell, area: int
) -> list[tuple[int, tuple[Cell, ...]]]:
    """Those of an area that cover a cell, each with a mask of its cells."""
    heights = (h for h in range(1, rows + 1) if area % h == 0 and 0 < area // h <= columns)
    shapes = (
        (*product(down, across),)
        for height in heights
        for down in _spans(cell[0], height, rows)
        for across in _spans(cell[1], area // height, columns)
    )
    return [(sum(1 << r * columns + c for r, c in cells), cells) for cells in shapes]


def _spans(through: int, length: int, side: int) -> Iterator[range]:
    starts = range(max(0, through - length + 1), min(through, side - length) + 1)
    return (range(start, start + length) for start in starts)
