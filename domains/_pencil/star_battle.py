"""Star Battle: stars that never touch, so many to each row, column and region."""

import cmath
from itertools import permutations
from random import Random

import pcg
from pcg.domains._pencil import puzzlink
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Cell, Clues, beside, cells_of, members_of, numbered

_LEAST_SIZES = {1: 5, 2: 9}  # by the number of stars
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
        for r, c in cells_of(board.rows - 1, board.columns - 1):
            model.count([(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)], (0, 1), "block", effort=0)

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
        """Each region has a core that holds its stars. A gene ties another cell to a neighbour."""
        size = self.rows
        rows = [[r] * size for r in range(size)]  # as regions, these add nothing
        values = self.model({"regions": rows, "stars": self._stars}).random_solution(rng)
        stars = [cell for cell, value in (values or {}).items() if value]
        if not (cores := _cores(stars, self._stars, rng)):
            return None
        parents = _growth(cores, size, rng)
        near = [[b for b in beside(cell) if min(b) >= 0 and max(b) < size] for cell in parents]

        def clues(genes: list[int]) -> Clues:
            labels, ties = (
                dict(cores),
                {c: n[g] for c, n, g in zip(parents, near, genes, strict=True)},
            )
            for cell, parent in parents.items():
                path = [cell]
                while path[-1] not in labels and ties[path[-1]] not in path:
                    path.append(ties[path[-1]])
                is_ring = path[-1] not in labels
                labels |= (
                    {cell: labels[parent]} if is_ring else dict.fromkeys(path, labels[path[-1]])
                )
            return {"regions": numbered(labels, size), "stars": self._stars}

        return pcg.Encoding(list(map(len, near)), clues, merit=_evenness)

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        middle = complex(variable[0] + 0.53, variable[1] + 0.5)
        points = (middle - cmath.rect((0.38, 0.16)[i % 2], i * cmath.pi / 5) for i in range(10))
        sketch.polygon([(point.real, point.imag) for point in points])

    def address(self, clues: Clues) -> str:
        return puzzlink.address(
            "starbattle", *self.shape(clues), clues["stars"], puzzlink.borders(clues["regions"])
        )


def _add_lines(model: pcg.Model, board: pcg.Board, stars: int) -> None:
    for name, cells in board.lines.items():
        model.count(cells, stars, name)


def _add_region(model: pcg.Model, cells: tuple[Cell, ...], stars: int) -> None:
    model.count(cells, stars, "region", effort=1)


def _cores(stars: list[Cell], each: int, rng: Random) -> dict[Cell, Cell]:
    """A label for each star, and for a path to its nearest partner. It is empty if paths cross."""
    cores = {star: star for star in stars}
    single = sorted(stars, key=lambda star: (sum(star), rng.random())) if each == 2 else []
    while single:
        at = first = single.pop()
        last = min(single, key=lambda star: _gap(star, first) + rng.random())
        single.remove(last)
        while last not in beside(at):
            nearer = [b for b in beside(at) if _gap(b, last) < _gap(at, last) and b not in cores]
            if not nearer:
                return {}
            cores[at := rng.choice(nearer)] = first
        cores[last] = first
    return cores


def _growth(cores: dict[Cell, Cell], size: int, rng: Random) -> dict[Cell, Cell]:
    """Each other cell, nearest to the cores first, with a neighbour that comes before it."""
    parents, reached = {}, rng.sample(list(cores), len(cores))
    for cell in reached:
        for near in beside(cell):
            if near not in parents and near not in cores and min(near) >= 0 and max(near) < size:
                parents[near] = cell
                reached.append(near)
    return parents


def _gap(first: Cell, second: Cell) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def _evenness(genes: list[int], clues: Clues) -> float:
    """Low if a region is so small that it gives its stars away, or if one fills the grid."""
    sizes, least = list(map(len, members_of(clues["regions"]))), 3 * clues["stars"]
    roomy = sum(min(1, size / least) ** 2 for size in sizes) / len(sizes)
    return roomy * min(1, 2.2 * len(sizes) / max(sizes))
