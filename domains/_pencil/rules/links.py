"""Solutions that are lines between the middles of cells."""

from collections.abc import Iterable, Iterator, Mapping

from pcg.domains._pencil.rules.loop import Edge
from pcg.grids import Cell, Grid


def link(first: Cell, last: Cell) -> Edge:
    (r, c), (s, d) = sorted((first, last))
    return (r + 0.5, c + 0.5), (s + 0.5, d + 0.5)


def grid_of_lines(values: Mapping[Edge, int], rows: int, columns: int) -> Grid:
    """A cell holds its lines to the next cell east, plus three times those to the south."""
    grid = [[0] * columns for _ in range(rows)]
    for edge, lines in values.items():
        for r, c, weight in _cells_along(edge):
            grid[r][c] += weight * lines
    return grid


def lines_in(grid: Grid, edges: Iterable[Edge]) -> dict[Edge, int]:
    """The edges that such a grid decides, if it has blanks."""
    held = ((edge, grid[r][c], weight) for edge in edges for r, c, weight in _cells_along(edge))
    return {edge: number // weight % 3 for edge, number, weight in held if number is not None}


def _cells_along(edge: Edge) -> Iterator[tuple[int, int, int]]:
    (r, c), (s, d) = ((int(row), int(column)) for row, column in edge)
    yield from ((r, column, 1) for column in range(c, d))
    yield from ((row, c, 3) for row in range(r, s))
