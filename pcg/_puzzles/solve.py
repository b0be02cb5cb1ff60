"""`pcg.solve`: count a challenge's solutions, and reason out what can be."""

from pcg._puzzles.family import Solved, Source, puzzle_family


def solve(source: Source, *, pieces: str | None = None) -> Solved:
    """Solve a puzzle id, a board's name or size, a file, or a grid given as its rows.

    `pieces` names those that a small board takes, as in "LPUVY". No solution, or several, is an
    answer. A source that cannot be read raises InputError.
    """
    return puzzle_family().solve(source, pieces)
