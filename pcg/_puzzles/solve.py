"""`pcg.solve`: count a challenge's solutions, and give the steps that reasoning finds."""

from pcg._puzzles.family import Solved, Source, puzzle_family


def solve(source: Source, *, pieces: str | None = None) -> Solved:
    """Solve a puzzle id, a board's name or size, a file, or a grid given as its rows.

    `pieces` names the pieces that fill a small board, as in "LPUVY". Having no solution, or
    several, is not an error. A source that cannot be read raises InputError.
    """
    return puzzle_family().solve(source, pieces)
