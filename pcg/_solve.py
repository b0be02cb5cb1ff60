"""`pcg.solve`, which hands a source to the solver of its kind: Sokoban's, or a puzzle type's."""

import os
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.progress import progress_bar
from pcg._games.sokoban.level import Level
from pcg._games.sokoban.xsb import is_sokoban, levels_in, names_sokoban, read_levels
from pcg._puzzles.reading.solve import solve_puzzles


def solve(source: Any, *, pieces: str | None = None, type: Any = None) -> Any:
    """Solve a puzzle id, JSON, a file, a pentomino board's name, or a grid given as its rows.

    It returns a Solved for pentominoes, a SokobanSolved for a level in XSB, and a PencilSolved for
    any other type. For a collection it returns a list of them, in which pencil puzzles have no
    steps. `pieces` names the pieces that fill a small board, as in "LPUVY", and `type` a puzzle
    type of your own. Having no solution, or several, is not an error. A source that cannot be read
    raises InputError.
    """
    if type or not (levels := _sokoban_levels(source)):
        return solve_puzzles(source, pieces, type)
    if pieces:
        raise InputError("A Sokoban level has no pieces to name. Leave out --pieces.")
    from pcg._games.sokoban.solver import solved

    results = []
    with progress_bar("Solving") as progress:
        for level in levels:
            results.append(solved(level))
            progress(len(results) / len(levels))
    return results if len(results) > 1 else results[0]


def _sokoban_levels(source: Any) -> list[Level]:
    """The levels that a file, a text or a list of rows holds, or none if it is not Sokoban."""
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        source = "\n".join(source)
    if isinstance(source, str) and is_sokoban(source):
        return levels_in(source, "The text")
    if isinstance(source, str | os.PathLike) and names_sokoban(Path(source)):
        return read_levels(Path(source))
    return []
