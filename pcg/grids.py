"""Cells, lines and regions, and random loops and divisions, for puzzle types to share."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from random import Random
from typing import Any

Cell = tuple[int, int]
Grid = list[list[Any]]
Clues = dict[str, Any]

WAYS = ((-1, 0), (0, -1), (0, 1), (1, 0))

_RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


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


def blocks_of(rows: int, columns: int) -> list[list[Cell]]:
    """Each square of two by two cells."""
    corners = cells_of(rows - 1, columns - 1)
    return [[(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in corners]


def box_shape(size: int) -> tuple[int, int]:
    """The height and the width of a Sudoku's boxes."""
    height = max(h for h in range(1, size + 1) if size % h == 0 and h * h <= size)
    return height, size // height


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


def numbered(labels: Mapping[Cell, Any]) -> Grid:
    """A grid of regions from every cell's label, numbered in reading order."""
    numbers, (last, end) = dict[Any, int](), max(labels)
    rows = ([labels[r, c] for c in range(end + 1)] for r in range(last + 1))
    return [[numbers.setdefault(label, len(numbers)) for label in row] for row in rows]


def areas_of(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The parts in which these cells are joined, side to side."""
    rest, areas = dict.fromkeys(cells), []
    while rest:
        areas.append(area := [rest.popitem()[0]])
        for r, c in area:
            for near in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
                if near in rest:
                    del rest[near]
                    area.append(near)
    return areas


def is_connected(cells: Iterable[Cell]) -> bool:
    return len(areas_of(cells)) < 2


def may_flip(inside: Collection[Cell], cell: Cell) -> bool:
    """Whether an area's outline is still one loop if this cell joins it or leaves it."""
    r, c = cell
    return _is_one_arc(*[(r + down, c + across) in inside for down, across in _RING])


@cache
def _is_one_arc(*ring: bool) -> bool:
    return sum(ring[i] != ring[i - 1] for i in range(8)) == 2 and 0 < sum(ring[1::2]) < 4


def random_area(rows: int, columns: int, share: float, rng: Random) -> set[Cell]:
    """The inside of a loop. It grows where it touches itself least, so that its outline winds."""
    inside = {first := (rng.randrange(rows), rng.randrange(columns))}
    edge = beside(first)
    while edge and len(inside) < share * rows * columns:
        r, c = cell = edge.pop(rng.randrange(len(edge)))
        is_new = cell not in inside and 0 <= r < rows and 0 <= c < columns
        if (
            is_new
            and may_flip(inside, cell)
            and (len(inside.intersection(beside(cell))) == 1 or rng.random() < 0.08)
        ):
            inside.add(cell)
            edge += beside(cell)
    return inside


def random_regions(rows: int, columns: int, weights: Mapping[int, float], rng: Random) -> Grid:
    """Regions of any shape, whose sizes have these weights. One that is hemmed in is smaller."""
    free, labels = set(cells_of(rows, columns)), dict[Cell, Cell]()

    def freedom(cell: Cell) -> float:
        return len(free.intersection(beside(cell))) + 1.5 * rng.random()

    for first in cells_of(rows, columns):
        near = {first} & free
        for _ in range(rng.choices([*weights], [*weights.values()])[0]):
            if near:
                labels[cell := min(sorted(near), key=freedom)] = first
                free.remove(cell)
                near = near.union(beside(cell)) & free
    return numbered(labels)


def random_rectangles(rows: int, columns: int, weights: Mapping[int, float], rng: Random) -> Grid:
    """Rectangles that a half turn leaves the same, whose areas have these weights. Where none of
    those fits, one is a single cell."""
    labels: dict[Cell, Any] = {}
    shapes = [(h, area // h) for area in weights for h in range(1, area + 1) if area % h == 0]
    chances = {shape: weights[shape[0] * shape[1]] * min(shape) / max(shape) for shape in shapes}
    for r, c in (cell for cell in cells_of(rows, columns) if cell not in labels):
        for height, width in [*sorted(shapes, key=lambda s: rng.expovariate(chances[s])), (1, 1)]:
            cells = {(r + s, c + d) for s, d in cells_of(height, width)}
            image = {(rows - 1 - s, columns - 1 - d) for s, d in cells}
            is_free = (
                r + height <= rows and c + width <= columns and labels.keys().isdisjoint(cells)
            )
            if is_free and (cells == image or cells.isdisjoint(image)):
                labels |= dict.fromkeys(image, (r, c, 1)) | dict.fromkeys(cells, (r, c))
                break
    return numbered(labels)
