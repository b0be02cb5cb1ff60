"""Shows a puzzle's clues or its solution in a terminal."""

from collections.abc import Mapping
from typing import Any


def grid_text(grid: list[list[Any]]) -> str:
    cells = [["." if item is None else str(item) for item in row] for row in grid]
    width = max((len(cell) for row in cells for cell in row), default=0)
    return "\n".join("  " + " ".join(cell.rjust(width) for cell in row) for row in cells)


def grids_text(clues: Mapping[str, Any]) -> str:
    """Each field that has any clue, under its name."""
    parts = []
    for name, value in clues.items():
        rows = value if isinstance(value, list) else [value]
        rows = rows if rows and isinstance(rows[0], list) else [rows]
        if any(item is not None for row in rows for item in row):
            parts.append(f"{name}:\n{grid_text(rows)}")
    return "\n".join(parts)
