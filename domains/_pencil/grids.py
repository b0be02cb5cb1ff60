"""Cells, lines and regions, for the types to share."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

Cell = tuple[int, int]
Grid = list[list[Any]]
Clues = dict[str, Any]

WAYS = ((-1, 0), (0, -1), (0, 1), (1, 0))


@cache
def cells_of(rows: int, columns: int) -> list[Cell]:
    return [(r, c) for r in range(rows) for c in range(columns)]


@cache
def lines_of(rows: int, columns: int) -> dict[tuple[str, int], list[Cell]]:
    """Each row and column, by its name."""
    lines = {("row", r + 1): [(r, c) for c in range(columns)] for r in range(rows)}
    return lines | {("column", c + 1): [(r, c) for r in range(rows)] for c in range(columns)}


def beside(cell: Cell) -> list[Cell]:
    """The four neighbours, in the order of `WAYS`, which may lie outside the grid."""
    r, c = cell
    return [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]


def entries(grid: Grid) -> list[tuple[Cell, Any]]:
    """Each cell that is not blank, with what it holds."""
    rows = enumerate(grid)
    return [((r, c), item) for r, row in rows for c, item in enumerate(row) if item is not None]


def flat(grid: Iterable[Iterable[Any]]) -> list[Any]:
    return [item for row in grid for item in row]


def grid_of(items: Mapping[Cell, Any], rows: int, columns: int) -> Grid:
    return [[items.get((r, c)) for c in range(columns)] for r in range(rows)]


def members_of(regions: Grid) -> list[list[Cell]]:
    """The cells of each region, by its number."""
    members: list[list[Cell]] = [[] for _ in range(1 + max(map(max, regions)))]
    for r, row in enumerate(regions):
        for c, region in enumerate(row):
            members[region].append((r, c))
    return members


def numbered(labels: Mapping[Cell, Any], size: int) -> Grid:
    """A grid of regions from each cell's label, numbered in reading order."""
    numbers: dict[Any, int] = {}
    return [
        [numbers.setdefault(labels[r, c], len(numbers)) for c in range(size)] for r in range(size)
    ]


def is_connected(cells: Collection[Cell]) -> bool:
    rest = set(cells)
    reached = [rest.pop()] if rest else []
    for r, c in reached:
        for near in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
            if near in rest:
                rest.remove(near)
                reached.append(near)
    return not rest
