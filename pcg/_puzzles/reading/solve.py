"""Counts a puzzle's solutions, and gives the steps that reasoning finds."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.outputs import write_outputs
from pcg._base.progress import progress_bar
from pcg._base.tables import csv_of
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import PencilSolved
from pcg._puzzles.reading.sources import Meant, meant_by, placed
from pcg._puzzles.reading.type_registry import PENTOMINOES, TypeRegistry


def solve_puzzles(
    source: Any,
    types: TypeRegistry,
    say: Callable[[Any], Phrases],
    pieces: str | None,
    repair: bool,
) -> Any:
    """Solve the puzzle or the collection that `source` means. `say` gives a type's phrases."""
    meant = meant_by(source, types)
    if isinstance(meant, Meant):
        with placed(meant):
            puzzle, own = meant.kind._examine(meant.source, pieces), say(meant.kind)
            if meant.entries is None:
                return _named(
                    puzzle.checked(puzzle.solved(own, tells=True), own, repairs=repair), meant
                )
            hint = puzzle.hint(meant.entries, own)
            return replace(puzzle.solved(own, tells=False), steps=[hint] if hint else [])
    if repair:
        raise InputError("--repair is for one puzzle. Name one as FILE:3.")
    solved, firsts = list[Any](), dict[Hashable, int]()
    with progress_bar("Solving") as progress:
        for number, one in enumerate(meant, 1):
            with placed(one):
                puzzle = one.kind._examine(one.source, pieces)
                result = _named(puzzle.solved(say(one.kind), tells=False), one)
            if isinstance(result, PencilSolved):
                first = firsts.setdefault(
                    puzzle.identity if result.solutions == 1 else result.id, number
                )
                result = replace(result, duplicate_of=first) if first != number else result
            solved.append(result)
            progress(number / len(meant))
    return solved


def _named(solved: Any, meant: Meant) -> Any:
    has_names = isinstance(solved, PencilSolved) and (meant.title or meant.author)
    return replace(solved, title=meant.title, author=meant.author) if has_names else solved


def write_table(path: Path, solved: list[Any]) -> None:
    rows = [
        {
            "number": number,
            "type": getattr(one, "type", PENTOMINOES),
            **{
                name: getattr(one, name, None)
                for name in ("title", "author", "solutions", "difficulty", "rating")
            },
            "hardest_technique": next(reversed(getattr(one, "techniques", {})), None),
            "duplicate_of": getattr(one, "duplicate_of", None),
            "id": one.id,
        }
        for number, one in enumerate(solved, 1)
    ]
    write_outputs({path: csv_of(rows)}, "table of puzzles")
