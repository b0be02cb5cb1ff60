"""Where a variable lies: in a cell, along an edge, or nowhere, as a helper may."""

from functools import lru_cache
from typing import Any

from pcg._puzzles.engine.tables import STRIDE
from pcg._puzzles.forms.clues import MAX_SIDE
from pcg._puzzles.forms.patterns import MOST_SIDE

Cell = tuple[int, int]  # a row and a column, from 0
Variable = Any  # a cell; an edge, as its two points; or a helper, as a phrase's name and a cell

_MARGIN = 2 * MOST_SIDE


def is_cell(variable: Variable) -> bool:
    return isinstance(variable[0], int)


def middle_of(variable: Variable) -> tuple[float, float]:
    """The row and the column of the middle of a cell or an edge."""
    if is_cell(variable):
        return variable[0] + 0.5, variable[1] + 0.5
    (top, left), (bottom, right) = variable
    return (top + bottom) / 2, (left + right) / 2


def sides_of(cell: tuple[float, float]) -> list[Variable]:
    """A cell's four edges, each from its upper or left corner."""
    (r, c), last = cell, (cell[0] + 1, cell[1] + 1)
    return [(cell, (r, c + 1)), (cell, (r + 1, c)), ((r, c + 1), last), ((r + 1, c), last)]


@lru_cache(8192)
def spot_of(variable: Variable) -> int:
    """Its index on the board on which patterns are matched, or 0 for none."""
    match variable:
        case (int(), int()) | ((int() | float(), _), (_, _)):
            y, x = (round(2 * middle) for middle in middle_of(variable))
            if 0 <= min(y, x) <= max(y, x) <= 2 * MAX_SIDE:
                return (y + _MARGIN) * STRIDE + x + _MARGIN
    return 0


def cell_at(spot: int) -> Cell:
    y, x = divmod(spot, STRIDE)
    return (y - _MARGIN) // 2, (x - _MARGIN) // 2


def place_name(variable: Variable) -> str:
    match variable:
        case (int(row), int(column)):
            return f"row {row + 1}, column {column + 1}"
    return str(variable)


def json_of(variable: Variable) -> dict[str, Any]:
    """A cell, an edge, or a link between two cells, counted from 1."""
    if is_cell(variable):
        return {"cell": [variable[0] + 1, variable[1] + 1]}
    kind = "link" if variable[0][0] % 1 else "edge"
    return {kind: [[int(r) + 1, int(c) + 1] for r, c in variable]}
