"""Suguru, also called Tectonic."""

from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Clues, blocks_of, members_of, random_regions

_WEIGHTS = {4: 18, 5: 32, 6: 28, 7: 18}  # of the sizes of regions
_LARGEST, _SMALL_GRID = 25, 6


class Regions(pcg.Rule):
    """A region has the numbers up to its size, and equal numbers never touch."""

    fields, layout = {"regions": "regions"}, ["regions"]
    techniques = [
        pcg.Technique("Hidden single", "only-place"),
        pcg.Technique("Naked single", "only-value", effort=3),
        pcg.Technique("Seen from every place", "crowding", effort=12),
        pcg.Technique("Naked pair", "naked-subset 2"),
        pcg.Technique("Hidden pair", "hidden-subset 2", effort=34),
        pcg.Technique("Naked triple", "naked-subset 3"),
        pcg.Technique("Hidden triple", "hidden-subset 3", effort=49),
        pcg.Technique("XY-wing", "xy-chain 3", effort=70),
        pcg.Technique("XY-chain", "xy-chain", effort=110),
    ]
    phrases = """
        rule-regions = A region with a heavy border holds the numbers from 1 to its size, once each.
        rule-touch = Equal numbers never touch, even at a corner.
        tip-touch = A cell that touches every place where a region can have a number cannot have it.
        block = the four cells from {cell}
        crowding = Wherever {name} has its {value}, that touches {cells}, or shares a region with
            it.
        only-value = Every other number is in the region of {cell}, or touches it, or is ruled out.
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        regions = members_of(board.layout["regions"])
        if max(map(len, regions)) > _LARGEST:
            raise pcg.InputError(f"A region may have at most {_LARGEST} cells.")
        sizes = {cell: len(cells) for cells in regions for cell in cells}
        model.add({cell: range(1, sizes[cell] + 1) for cell in board.cells})
        for cells in regions:
            model.all_different(cells, "region", effort=1)
        for block in blocks_of(board.rows, board.columns):
            model.all_different(block, "block", effort=8)

    def lay_out(self, rows: int, columns: int, rng: Random) -> Clues | None:
        weights = {4: 1, 5: 4} if min(rows, columns) < _SMALL_GRID else _WEIGHTS
        sizes = [*map(len, members_of(regions := random_regions(rows, columns, weights, rng)))]
        return {"regions": regions} if sum(size < 3 for size in sizes) <= len(sizes) / 7 else None

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.grid()
        sketch.borders(clues["regions"])


class Suguru(pcg.PuzzleType, rules=[pcg.Givens(symmetric=False), Regions()]):
    """Suguru: each region counts from 1 to its size, and equal numbers never touch."""

    sizes, usual_size, is_square = range(4, 13), 8, False
    cuts = CUTS["suguru"]
    grades = {
        "easy": pcg.Grade(allows="naked-single", shows=0.48),
        "medium": pcg.Grade(allows="seen-from-every-place", shows=0.42),
        "hard": pcg.Grade("seen-from-every-place", "hidden-pair", shows=0.36),
        "expert": pcg.Grade("naked-pair", "xy-chain", shows=0.3),
    }
    phrases = """
        title = Suguru
        short-rules = In each shape with a thick edge, write 1 up to its number of squares. Two
            squares that touch, even at a corner, never have the same number.
    """
