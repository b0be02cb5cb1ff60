"""Cages with totals. A gene ties a cell that is still alone to one of its neighbours."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

import pcg
from pcg.grids import WAYS, Cell, Clues, cells_of

_OPTIONS = len(WAYS) + 2  # the last two tie even a cell that is in a cage already


def cage_encoding(
    size: int,
    largest: int,
    distinct: Mapping[Cell, int] | None,
    labels: Callable[[list[tuple[int, ...]]], Clues],
    rng: Random,
    *,
    symmetric: bool = False,
) -> pcg.Encoding:
    """`labels` makes the clues of the cages, each of which is its cells' numbers in reading order.

    It starts with small cages, which are the likeliest to decide the solution. If they are
    symmetric, only half of the cells have genes.
    """
    bits = [1 << (distinct[cell] if distinct else n) for n, cell in enumerate(cells_of(size, size))]

    def clues(genes: list[int]) -> Clues:
        cages, flat = _cages(genes, size, largest, bits), [0] * len(bits)
        for number, cage in enumerate(cages):
            for cell in cage:
                flat[cell] = number
        return {"regions": [flat[n : n + size] for n in range(0, len(flat), size)]} | labels(cages)

    start = [rng.randrange(len(WAYS)) for _ in range(-(-len(bits) // (1 + symmetric)))]
    return pcg.Encoding([_OPTIONS] * len(start), clues, merit=_merit, start=start)


def _cages(genes: Sequence[int], size: int, largest: int, bits: list[int]) -> list[tuple[int, ...]]:
    """A tie is passed over if it would make a cage too large, or join two cells of the same bit."""
    cages: list[Any] = [[cell] for cell in range(len(bits))]
    ties, later = _neighbours(size)
    for cell, gene in enumerate(genes):
        mine = cages[cell]
        if len(mine) > 1 and gene < 4:
            continue
        other = cages[ties[cell][gene]]
        if gene < 4 and len(other) > 1:  # a pair is better
            for near in later[cell]:
                if len(cages[near]) == 1:
                    other = cages[near]
                    break
        groups = [mine + other] * (mine is not other)
        if groups and len(genes) < len(bits):
            image = [len(bits) - 1 - member for member in groups[0]]
            groups = (
                [groups[0], image] if {*image}.isdisjoint(groups[0]) else [[*{*image, *groups[0]}]]
            )
        if all(sum(map(bits.__getitem__, g)).bit_count() == len(g) <= largest for g in groups):
            for group in map(sorted, groups):
                for member in group:
                    cages[member] = group
    return [tuple(cage) for cell, cage in enumerate(cages) if cage[0] == cell]


@cache
def _neighbours(size: int) -> tuple[list[list[int]], list[list[int]]]:
    """The cell that each gene ties each cell to, and the cells to its right and below it."""
    numbers = {cell: number for number, cell in enumerate(cells_of(size, size))}
    ways = [WAYS[gene % len(WAYS)] for gene in range(_OPTIONS)]
    ties = [
        [numbers.get((r + y, c + x), numbers.get((r - y, c - x), 0)) for y, x in ways]
        for r, c in numbers
    ]
    return ties, [
        [numbers[b] for b in ((r, c + 1), (r + 1, c)) if b in numbers] for r, c in numbers
    ]


def _merit(genes: list[int], clues: Clues) -> float:
    """High for few cages, and most of all for few that are one cell and so give a digit away."""
    sizes = [0] * len(clues["totals"])
    for row in clues["regions"]:
        for number in row:
            sizes[number] += 1
    return max(0.0, 1 - (len(sizes) + 3 * sizes.count(1)) / sum(sizes))
