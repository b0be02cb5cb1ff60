"""Counts a puzzle's solutions, and gives the steps that reasoning finds."""

from dataclasses import replace
from typing import Any

from pcg._base.errors import InputError
from pcg._base.progress import progress_bar
from pcg._puzzles.reading.sources import Meant, meant_by
from pcg._puzzles.reading.type_registry import TypeRegistry


def solve_puzzles(source: Any, pieces: str | None, type: Any) -> Any:
    """Solve the puzzle or the collection that `source` means. `pcg.solve` explains the rest."""
    meant = meant_by(source, TypeRegistry(type))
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
        puzzle = meant.kind._examine(meant.source, pieces)
        if meant.entries is None or not tells:
            return puzzle.solved(tells=tells)
        hint = puzzle.hint(meant.entries)
        return replace(puzzle.solved(tells=False), steps=[hint] if hint else [])
    except InputError as error:
        if not meant.place:
            raise
        raise InputError(f"{meant.place}: {error}") from error.__cause__
