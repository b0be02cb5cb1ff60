"""Grids: one string per row, with `.` for an open cell, `#` for none and a letter for a piece."""

from collections.abc import Iterable, Mapping

Cell = tuple[int, int]  # row and column, from 0
Grid = tuple[str, ...]

OPEN = "."
WALL = "#"
MAX_SIDE = 60


def cells_marked(grid: Grid, marks: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark in marks]


def grid_of(marks: Mapping[Cell, str]) -> Grid:
    """The smallest grid that holds these marks."""
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    return tuple("".join(marks.get((r, c), WALL) for c in columns) for r in rows)


def painted(grid: Grid, pieces: Iterable[tuple[str, Iterable[Cell]]]) -> Grid:
    rows = [list(row) for row in grid]
    for letter, cells in pieces:
        for r, c in cells:
            rows[r][c] = letter
    return tuple("".join(row) for row in rows)


def with_only(grid: Grid, letters: str) -> Grid:
    """The grid with all pieces removed except those in `letters`."""
    return tuple("".join(m if m in letters + WALL else OPEN for m in row) for row in grid)


def images(grid: Grid) -> list[Grid]:
    """The grid turned clockwise 0 to 3 times, then the same for its left-right mirror image."""
    result = []
    for image in (grid, tuple(row[::-1] for row in grid)):
        for _ in range(4):
            result.append(image)
            image = tuple("".join(column) for column in zip(*image[::-1], strict=True))
    return result


def canonical(grid: Grid) -> Grid:
    """The least of a grid's rotations and reflections, which is the same for all of them."""
    return min(images(grid))


def name_of(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
