"""`pcg.solve`: count a challenge's solutions, and deduce what can be deduced."""

from pcg._puzzles import Solved, Source
from pcg._registry import puzzle_family


def solve(source: Source) -> Solved:
    """Solve a puzzle id, a board's name or size, a file, or a grid given as its rows.

    No solution, or several, is an answer. A source that cannot be read raises InputError.
    """
    return puzzle_family().solve(source)
