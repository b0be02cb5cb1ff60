"""`pcg.solve`: count a puzzle's solutions, and give the steps that reasoning finds."""

from typing import Any

from pcg._base.errors import InputError
from pcg._base.progress import progress_bar
from pcg._puzzles.shelf import Shelf
from pcg._puzzles.sources import Meant, meant_by


def solve(source: Any, *, pieces: str | None = None, type: Any = None) -> Any:
    """Solve a puzzle id, JSON, a file, a pentomino board's name, or a grid given as its rows.

    It returns a Solved for pentominoes and a PencilSolved for any other type. For a collection it
    returns a list of them, in which pencil puzzles have no steps. `pieces` names the pieces that
    fill a small board, as in "LPUVY", and `type` a puzzle type of your own. Having no solution, or
    several, is not an error. A source that cannot be read raises InputError.
    """
    meant = meant_by(source, Shelf(type))
    if isinstance(meant, Meant):
        return _solved(meant, pieces, tells=True)
    solved = []
    with progress_bar("Solving") as progress:
        for one in meant:
            solved.append(_solved(one, pieces, tells=False))
            progress(len(solved) / len(meant))
    return solved


def _solved(meant: Meant, pieces: str | None, *, tells: bool) -> Any:
    try:
        return meant.kind._examine(meant.source, pieces).solved(tells=tells)
    except InputError as error:
        if not meant.place:
            raise
        raise InputError(f"{meant.place}: {error}") from error.__cause__
