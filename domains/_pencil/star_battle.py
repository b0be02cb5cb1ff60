"""Star Battle: stars that never touch, so many to each row, column and region."""

import cmath
from functools import cache
from random import Random

import pcg
from pcg.domains._pencil import puzzlink
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.grids import Cell, Clues, beside, cells_of, lines_of, members_of, numbered
from pcg.domains._pencil.techniques import (
    COUNTING,
    OVERLAP,
)

_LEAST_SIZES = {1: 5, 2: 9}  # by the number of stars


class StarBattle(pcg.PuzzleType):
    """Star Battle: so many stars in each row, column and region, of which none touch."""

    stars: int = pcg.option(0, "1 or 2 in each row; by default 2 from size 10")

    fields = {"regions": "regions", "stars": "number"}
    sizes, usual_size, blank = range(5, 13), 8, 0
    cuts = CUTS["star-battle"]
    techniques = {
        "one-rule": "Just enough room",
        **{f"one-rule {unit} full": "Finished group" for unit in ("row", "column", "region")},
        **OVERLAP,
        **COUNTING,
    }
    phrases = """
        title = Star Battle
        short-rules = Draw as many stars as you see above the grid in every row, every column and
            every shape with a thick edge. Stars must not touch, even at a corner.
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
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        self._stars = self.stars or 1 + (self.rows >= 10)
        if self.rows < _LEAST_SIZES.get(self._stars, 99):
            raise pcg.InputError("stars must be 1, or from size 9 may be 2.")

    def model(self, clues: Clues) -> pcg.Model:
        (rows, columns), regions = self.shape(clues), members_of(clues["regions"])
        if not rows == columns == len(regions) or not 1 <= clues["stars"] <= rows:
            raise pcg.InputError(
                "The grid must be square, with a region for each row, and stars from 1."
            )
        model = _empty_grid(rows, clues["stars"]).copy()
        for cells in regions:
            model.count(cells, clues["stars"], "region", effort=1)
        return model

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        """Each region has a core that holds its stars. A gene ties another cell to a neighbour."""
        size, values = self.rows, _empty_grid(self.rows, self._stars).random_solution(rng)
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

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.margin(top=0.8)
        sketch.text((-0.42, sketch.columns / 2), "★" * clues["stars"], 0.6)
        sketch.tint(clues["regions"])
        sketch.grid()
        sketch.borders(clues["regions"])

    def mark(self, variable: Cell, value: int, sketch: pcg.Sketch) -> None:
        middle = complex(variable[0] + 0.53, variable[1] + 0.5)
        points = (middle - cmath.rect((0.38, 0.16)[i % 2], i * cmath.pi / 5) for i in range(10))
        sketch.polygon([(point.real, point.imag) for point in points])

    def address(self, clues: Clues) -> str:
        return puzzlink.address(
            "starbattle", *self.shape(clues), clues["stars"], puzzlink.borders(clues["regions"])
        )


@cache
def _empty_grid(size: int, stars: int) -> pcg.Model:
    model = pcg.Model(cells_of(size, size), (0, 1))
    for name, cells in lines_of(size, size).items():
        model.count(cells, stars, name)
    for r, c in cells_of(size - 1, size - 1):
        model.count([(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)], (0, 1), "block", effort=0)
    return model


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
