"""Star Battle: stars that never touch, so many to each row, column and region."""

import cmath
from itertools import permutations
from random import Random

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.grids import Cell, Clues, blocks_of, members_of

_LEAST_SIZES = {1: 5, 2: 9}  # by the number of stars
_LARGEST = 2.3  # times the mean size of a region
_UNITS = "row", "column", "region"
_PAIRS = list(permutations(_UNITS, 2))


class Stars(pcg.Rule):
    """So many stars in each row, column and region, of which none touch."""

    fields = {"regions": "regions", "stars": "number"}
    techniques = [
        pcg.Technique("Finished group", *(f"one-rule {unit} full" for unit in _UNITS), effort=1),
        pcg.Technique("Just enough room", "one-rule"),
        pcg.Technique("Within a line", *(f"overlap {a} {b}" for a, b in _PAIRS), effort=6),
        pcg.Technique("Blocks", "packing", effort=9),
        pcg.Technique("Crowding", "crowding", effort=12),
        pcg.Technique("Two regions", "counting 1", "counting 2", effort=25),
        pcg.Technique("Many regions", "counting", effort=45),
        pcg.Technique("Relay", "relay", effort=60),
    ]
    phrases = """
        rule-count = Place stars so that each row, each column and each region has the number shown
            above the grid.
        rule-touch = No two stars touch, even at a corner.
        tip-small = Begin with the smallest regions, and put a dot in each cell that cannot have a
            star.
        tip-overlap = If a region lies within one line, the rest of that line has no star.
        block = the four cells from {cell}, which can hold only one star,
        value-1 = a star
        holds-0 = no star in {cells}
        count-full = {name} has all its stars.
        count-needy = {name} has only just enough room for its stars.
        crowding = A star in {cells} would leave {name} too little room for its own.
        packing = Stars cannot touch, so a 2x2 block holds at most one. See where the stars that
            {name} still needs can fit together.
        block-most = A 2x2 block allows at most one star {cells}.
        amount-1 = one star
        amount = {number} stars
    """

    def frame(self, model: pcg.Model, board: pcg.Board) -> None:
        model.add(board.cells, (0, 1))
        for block in blocks_of(board.rows, board.columns):
            model.count(block, (0, 1), "block", effort=0)

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        regions, stars = members_of(clues["regions"]), clues["stars"]
        if not board.rows == board.columns == len(regions) or not 1 <= stars <= board.rows:
            raise pcg.InputError(
                "The grid must be square, with a region for each row, and stars from 1."
            )
        model.part(_add_lines, board, stars)
        for cells in regions:
            model.part(_add_region, tuple(cells), stars)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.margin(top=0.8)
        sketch.text((-0.42, sketch.columns / 2), "★" * clues["stars"], 0.6)
        sketch.tint(clues["regions"])
        sketch.grid()
        sketch.borders(clues["regions"])


class StarBattle(pcg.PuzzleType, rules=[Stars()]):
    """Star Battle: so many stars in each row, column and region, of which none touch."""

    stars: int = pcg.option(0, "1 or 2 in each row; by default 2 from size 10")

    hides_clues = False
    sizes, usual_size, blank = range(5, 13), 8, 0
    cuts = CUTS["star-battle"]
    grades = {
        "easy": pcg.Grade(allows="crowding"),
        "medium": pcg.Grade("within-a-line", "two-regions"),
        "hard": pcg.Grade("crowding", "many-regions"),
        "expert": pcg.Grade("two-regions", "chain"),
    }
    phrases = """
        title = Star Battle
        short-rules = Draw as many stars as you see above the grid in every row, every column and
            every shape with a thick edge. Stars must not touch, even at a corner.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        self._stars = self.stars or 1 + (self.rows >= 10)
        if self.rows < _LEAST_SIZES.get(self._stars, 99):
            raise pcg.InputError("stars must be 1, or from size 9 may be 2.")

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        size = self.rows
        rows = [[r] * size for r in range(size)]  # as regions, these add nothing
        values = self.model({"regions": rows, "stars": self._stars}).random_solution(rng)
        stars = [cell for cell, value in (values or {}).items() if value]
        cores = pcg.Ties.pairs(stars, rng) if self._stars == 2 else {star: star for star in stars}
        if not cores:
            return None
        ties, stars_each = pcg.Ties(size, size, cores, rng), {"stars": self._stars}
        return pcg.Encoding(
            ties.sizes,
            lambda genes: ties.clues(genes) | stars_each,
            merit=_evenness,
            faults=_faults,
            start=ties.start,
        )

    def read(self, text: str) -> Clues | None:
        clues = super().read(text)
        if not isinstance(clues, dict):
            return None
        return {"stars": self.stars or 1 + (len(clues.get("regions", ())) >= 10)} | clues

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        middle = complex(variable[0] + 0.53, variable[1] + 0.5)
        points = (middle - cmath.rect((0.38, 0.16)[i % 2], i * cmath.pi / 5) for i in range(10))
        sketch.polygon([(point.real, point.imag) for point in points])


def _add_lines(model: pcg.Model, board: pcg.Board, stars: int) -> None:
    for name, cells in board.lines.items():
        model.count(cells, stars, name)


def _add_region(model: pcg.Model, cells: tuple[Cell, ...], stars: int) -> None:
    model.count(cells, stars, "region", effort=1)


def _evenness(genes: list[int], clues: Clues) -> float:
    """Low if regions are so small that they give their stars away, or if one fills the grid."""
    sizes, least = list(map(len, members_of(clues["regions"]))), 3 * clues["stars"]
    roomy = sum(min(1, size / least) ** 2 for size in sizes) / len(sizes)
    return roomy * min(1, 1.8 * len(sizes) / max(sizes))


def _faults(clues: Clues) -> int:
    """The regions of one cell, and the cells by which any sprawls."""
    sizes = list(map(len, members_of(clues["regions"])))
    most, is_roomy = int(_LARGEST * len(sizes)), len(sizes) > _LEAST_SIZES[1]
    return 3 * sizes.count(1) * is_roomy + sum(max(0, size - most) for size in sizes)
