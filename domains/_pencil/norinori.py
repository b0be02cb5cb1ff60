"""Norinori: dominoes, with two shaded cells in each region."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Cell, Clues, beside, members_of

_SLACK = 1.4  # so that some regions take halves of two dominoes
_SMALL = 0.5  # the share of the regions that start with little more than their shading
_PACKINGS = 30  # of which the closest is taken
_LARGE = 14  # cells in a region


def _read(own: tuple[int, ...], shaded: int, name: Any, cells: Any) -> Iterator[Any]:
    """It is about a cell that has these values left, and so many shaded neighbours."""
    if cells[0] == own and min(2, cells[1:].count((1,))) == shaded:
        value = int(own == (1,) and not shaded)
        yield {place: [value] for place, left in enumerate(cells) if len(left) > 1}, {}


class Dominoes(pcg.Rule):
    """Each shaded cell shares a side with just one other."""

    techniques = [
        pcg.Technique("Finished domino", "one-rule domino", effort=1, read=partial(_read, (1,), 1)),
        pcg.Technique("Only partner", "one-rule domino", effort=2, read=partial(_read, (1,), 0)),
        pcg.Technique("Between two", "one-rule domino", effort=3, read=partial(_read, (0, 1), 2)),
        pcg.Technique("No partner", "one-rule domino", effort=4),
        pcg.Pattern(
            "Corner",
            "Whichever way the domino at {cell} lies, it touches the cell at its open corner.",
            ". x . / x o . / . . X",
            effort=5,
        ),
    ]
    phrases = """
        rule-dominoes = Shade cells in dominoes: each shaded cell shares a side with just one other.
        domino = the domino at {cell}
        domino-step = Every cell beside {cell} is white, so it could have no partner.
        finished-domino-step = The domino at {cell} is whole, so no more shading may touch it.
        only-partner-step = The shaded cell {cell} has only one place left for its partner.
        between-two-step = To shade {cell} would join three shaded cells.
        value-1 = shading
        holds-1 = shading in {cells}
        holds-0 = white in {cells}
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        model.add(board.cells, (0, 1))
        for cell in board.cells:
            model.table(
                [cell, *(near := board.beside(cell))], _ways(len(near)), "domino", effort=0.8
            )

    def sample(self, board: pcg.Board, rng: Random) -> dict[Cell, int]:
        """The closer the dominoes lie, the less they can slide."""
        shaded = max((_packed(board.cells, rng) for _ in range(_PACKINGS)), key=len)
        return {cell: int(cell in shaded) for cell in board.cells}


class Regions(pcg.Rule):
    """Each region has two shaded cells."""

    fields = {"regions": "regions"}
    techniques = [
        pcg.Technique("Finished region", "one-rule region full", effort=1),
        pcg.Technique("Just enough room", "one-rule region needy", effort=1),
        pcg.Technique("Ways of a region", "ways region", effort=12),
        pcg.Technique("Ways of a domino", "ways domino", effort=25),
    ]
    phrases = """
        rule-regions = Each region has just two shaded cells. A domino may lie across a border.
        tip-small = A region of two cells is a domino. Put a dot in each cell beside it.
        region-full = {name} has its two shaded cells.
        region-needy = {name} has only just enough cells left.
        domino-try-ways = There are {other} ways to shade {cell} and the cells beside it, or not.
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        for cells in members_of(clues["regions"]):
            model.part(_add_region, tuple(cells))

    def genes(
        self, board: pcg.Board, solution: Mapping[Cell, int], rng: Random
    ) -> pcg.Encoding | None:
        cores = pcg.Ties.pairs([cell for cell in solution if solution[cell]], rng, _SLACK)
        return (
            pcg.Ties(board.rows, board.columns, cores, rng, small=_SMALL, merit=_merit)
            if cores
            else None
        )

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()
        sketch.borders(clues["regions"])


class Norinori(pcg.PuzzleType, rules=[Dominoes(), Regions()]):
    """Norinori: shade dominoes that never share a side, with two cells in each region."""

    sizes, usual_size, is_square, blank, hides_clues = range(5, 13), 10, False, 0, False
    cuts = CUTS["norinori"]
    grades = {
        "easy": pcg.Grade(allows="ways-of-a-region"),
        "medium": pcg.Grade(allows="ways-of-a-region"),
        "hard": pcg.Grade("ways-of-a-region", "ways-of-a-domino"),
        "expert": pcg.Grade("ways-of-a-region", "chain"),
    }
    phrases = """
        title = Norinori
        short-rules = Shade two squares in each shape with a thick edge. Every shaded square shares
            a side with just one other, like a domino.
    """

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        sketch.darken(variable)


def _packed(cells: list[Cell], rng: Random) -> set[Cell]:
    shaded, free = set[Cell](), set(cells)
    for cell in sorted(cells, key=lambda cell: sum(cell) + 3 * rng.random()):
        if cell in free and (partners := sorted(free.intersection(beside(cell)))):
            shaded |= {cell, partner := rng.choice(partners)}
            free -= {*beside(cell), *beside(partner)}
    return shaded


@cache
def _ways(neighbours: int) -> tuple[tuple[int, ...], ...]:
    return tuple(
        way for way in product((0, 1), repeat=1 + neighbours) if not way[0] or sum(way) == 2
    )


def _add_region(model: pcg.Model, cells: tuple[Cell, ...]) -> None:
    model.count(cells, 2, "region", effort=1)


def _merit(genes: list[int], clues: Clues) -> float:
    """Low if many regions give their dominoes away, or if one sprawls."""
    sizes = [*map(len, members_of(clues["regions"]))]
    return min(1, 1.3 - sizes.count(2) / len(sizes)) * min(1, _LARGE / max(sizes))
