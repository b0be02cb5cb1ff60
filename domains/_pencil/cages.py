"""Genes for cages: each cell that is still alone is tied to one of its neighbours."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random

import pcg
from pcg.domains._pencil.grids import WAYS, Cell, Clues, Grid, cells_of, flat

_OPTIONS = len(WAYS) + 2  # the last two tie even a cell that is in a cage already


def cage_encoding(size: int, clues: Callable[[list[int]], Clues], rng: Random) -> pcg.Encoding:
    """It starts with small cages, which are the likeliest to decide the solution."""
    start = [rng.randrange(len(WAYS)) for _ in range(size * size)]
    return pcg.Encoding([_OPTIONS] * len(start), clues, merit=_merit, start=start)


def cages_of(
    genes: Sequence[int], size: int, largest: int, digits: Mapping[Cell, int] | None = None
) -> list[list[Cell]]:
    """The cages in reading order. A tie is passed over if it would make a cage too large, or
    repeat one of `digits`."""
    cage_of = {cell: [cell] for cell in cells_of(size, size)}
    for (r, c), gene in zip(cells_of(size, size), genes, strict=False):
        mine, (down, across) = cage_of[r, c], WAYS[gene % len(WAYS)]
        if len(mine) == 1 or gene >= len(WAYS):
            other = cage_of.get((r + down, c + across)) or cage_of[r - down, c - across]
            if len(other) > 1 and len(mine) == 1 and gene < len(WAYS):  # a pair is better
                pairs = (cage_of.get(near) for near in ((r, c + 1), (r + 1, c)))
                other = next((cage for cage in pairs if cage and len(cage) == 1), other)
            if other is mine or len(both := mine + other) > largest:
                continue
            if not digits or len({digits[cell] for cell in both}) == len(both):
                both.sort()
                for cell in both:
                    cage_of[cell] = both
    return [cage for cell, cage in cage_of.items() if cage[0] == cell]


def regions_of(cages: list[list[Cell]], size: int) -> Grid:
    regions = [[0] * size for _ in range(size)]
    for number, cage in enumerate(cages):
        for r, c in cage:
            regions[r][c] = number
    return regions


def _merit(genes: list[int], clues: Clues) -> float:
    """High for few cages, and most of all for few that are one cell and so give a digit away."""
    sizes = list(Counter(flat(clues["regions"])).values())
    return max(0.0, 1 - (len(sizes) + 3 * sizes.count(1)) / sum(sizes))
