"""Rows and columns, and the boxes or regions that make them a Sudoku."""

from functools import cache
from random import Random

import pcg
from pcg.grids import (
    Cell,
    Clues,
    Grid,
    beside,
    box_shape,
    entries,
    is_connected,
    members_of,
    numbered,
)

MAX_SIZE = 25

SINGLES = [
    pcg.Technique("Hidden single", "only-place"),
    pcg.Technique("Naked single", "only-value"),
]
LATIN_GRADES = {
    "easy": pcg.Grade(allows="naked-single"),
    "medium": pcg.Grade(allows="naked-pair"),
    "hard": pcg.Grade(allows="x-wing"),
    "expert": pcg.Grade("naked-pair", "chain"),
}


def subsets(size: int, word: str) -> list[pcg.Technique]:
    return [
        pcg.Technique(f"Naked {word}", f"naked-subset {size}", effort=15 * size),
        pcg.Technique(f"Hidden {word}", f"hidden-subset {size}", effort=15 * size + 4),
    ]


def _both_ways(title: str, traits: str, effort: float) -> pcg.Technique:
    """A technique of rows and columns, or of columns and rows."""
    forms = traits.format("row", "column"), traits.format("column", "row")
    return pcg.Technique(title, *forms, effort=effort)


def _sudoku_techniques(unit: str) -> list[pcg.Technique]:
    return [
        _both_ways("Pointing", f"overlap {unit} {{0}}", 20),
        _both_ways("Claiming", f"overlap {{0}} {unit}", 23),
        *subsets(4, "quad"),
        _both_ways("Jellyfish", "counting 4 {0} {1}", 95),
        _both_ways("Two-string kite", "two-links plain {0} {1}", 105),
        pcg.Technique("Turbot fish", "two-links plain", effort=110),
        _both_ways("Empty rectangle", f"two-links grouped {unit} {{0}} {{1}}", 120),
        pcg.Technique("Grouped turbot fish", "two-links", effort=140),
        pcg.Technique("XYZ-wing", "xyz-wing"),
        pcg.Technique("W-wing", "w-wing"),
        pcg.Technique("Simple colouring", "colouring"),
        pcg.Technique("XY-chain", "xy-chain", effort=240),
    ]


class Latin(pcg.Rule):
    """Each number once in every row and column."""

    techniques = [
        *SINGLES,
        *subsets(2, "pair"),
        *subsets(3, "triple"),
        _both_ways("X-wing", "counting 2 {0} {1}", 70),
        _both_ways("Swordfish", "counting 3 {0} {1}", 85),
        _both_ways("Skyscraper", "two-links plain {0} {0} {1}", 100),
        pcg.Technique("XY-wing", "xy-chain 3", effort=130),
    ]
    phrases = """
        rule-latin = Fill the grid so that each row and each column holds every number from 1 to
            {size}, once.
        tip-only-place = Look for a number that has only one place left in a row or a column.
        tip-pencil = When you are stuck, pencil in the numbers that each cell could still hold.
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        if board.rows != board.columns or board.rows > MAX_SIZE:
            raise pcg.InputError(f"The grid must be square, and at most {MAX_SIZE} cells wide.")
        model.add(board.cells, range(1, board.rows + 1))
        for name, cells in board.lines.items():
            model.all_different(cells, name)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()


class Boxes(pcg.Rule):
    """Each number once in every box."""

    techniques = _sudoku_techniques("box")
    phrases = "rule-boxes = Each box with a heavy border holds every number once, too."

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        if box_shape(board.rows)[0] == 1:
            raise pcg.InputError(f"A grid of {board.rows} cannot be cut into boxes.")
        for number, cells in enumerate(members_of(boxes_of(board.rows)), 1):
            model.all_different(cells, ("box", number), effort=1)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.borders(boxes_of(sketch.rows))


class Regions(pcg.Rule):
    """Each number once in every region, which may have any shape."""

    fields, layout = {"regions": "regions"}, ["regions"]
    techniques = _sudoku_techniques("region")
    phrases = """
        rule-regions = Each region with a heavy border holds every number once, too.
        tip-overlap = If a region's places for a number all lie in one line, the rest of that line
            cannot have it.
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        for number, cells in enumerate(members_of(board.layout["regions"])):
            if len(cells) != board.rows:
                raise pcg.InputError(f"Region {number} has {len(cells)} cells, not {board.rows}.")
            model.all_different(cells, "region", effort=1.2)

    def lay_out(self, rows: int, columns: int, rng: Random) -> Clues | None:
        """Begin with boxes, or a snake cut in lengths, and trade cells between neighbours."""
        labels: dict[Cell, int] = dict(entries(boxes_of(rows)))
        if boxes_of(rows)[1][0]:  # a prime size has no boxes
            snake = sorted(labels, key=lambda c: (c[0] // 2, c[1] * (-1) ** (c[0] // 2), c[0]))
            labels = {cell: place // rows for place, cell in enumerate(snake)}
        regions = [{cell for cell in labels if labels[cell] == number} for number in range(rows)]
        cells, trades = list(labels), 0
        for _ in range(40 * len(cells)):
            given = rng.choice(cells)
            giver, taker = labels[given], labels.get(rng.choice(beside(given)), labels[given])
            if giver == taker or not is_connected(rest := regions[giver] - {given}):
                continue
            edge = sorted(cell for cell in regions[taker] if not rest.isdisjoint(beside(cell)))
            if edge and is_connected(
                grown := regions[taker] - {back := rng.choice(edge)} | {given}
            ):
                regions[giver], regions[taker] = rest | {back}, grown
                labels[given], labels[back] = taker, giver
                if (trades := trades + 1) >= len(cells) / 3:
                    break
        return {"regions": numbered(labels)} if all(map(is_connected, regions)) else None

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.tint(clues["regions"])
        sketch.borders(clues["regions"])


@cache
def boxes_of(size: int) -> Grid:
    height, width = box_shape(size)
    return [[r // height * height + c // width for c in range(size)] for r in range(size)]
