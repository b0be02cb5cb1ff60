"""A hint for a reader's own board: a wrong entry, or the easiest way to a new one."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pcg._base.errors import InputError, user_errors
from pcg._puzzles.engine.moves import CHAIN
from pcg._puzzles.forms.clues import checked_clues
from pcg._puzzles.forms.records import Step
from pcg._puzzles.telling.pictures import is_cell
from pcg._puzzles.telling.steps import Told, json_of

if TYPE_CHECKING:
    from pcg._puzzles.examining.pencil import Pencil


def hint_for(puzzle: "Pencil", entries: Any) -> Step | None:
    """None unless the puzzle has one solution, and reasoning can add to the board."""
    kind, words = puzzle.kind, puzzle.words(puzzle.kind._english)
    grid = checked_clues({"entries": "grid"}, {"entries": entries})["entries"]
    if puzzle.solutions != 1 or not (solution := puzzle.solution):
        return None
    if (len(grid), len(grid[0])) != (shape := (len(solution), len(solution[0]))):
        raise InputError(f"entries is {len(grid)}x{len(grid[0])}, not {shape[0]}x{shape[1]}.")
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            if value not in (None, solution[r][c]):
                text = words.sentence("mistake", cell=words.place((r, c)))
                struck = [json_of((r, c)) | {"values": [value]}]
                name = "mistake"
                return Step(rule=name, technique=name, level=0, text=text, placed=[], struck=struck)
    with user_errors(f"The entries of {kind.name}"):
        entered = kind.entered(puzzle.clues, grid)
    values = puzzle.values
    known = {variable: value for variable, value in entered.items() if variable in values}
    is_readable = kind._has("entered") or any(map(is_cell, values))
    if not (is_readable and known.items() <= values.items()):
        raise InputError(f"{kind.name} needs a method `entered` that undoes its `solution`.")
    return _to_a_placing(puzzle.told_from(known, words))


def _to_a_placing(steps: Iterable[Told]) -> Step | None:
    """The first step that places something, led in by the steps that it rests on.

    A board holds no pencil marks, so a hint that only ruled values out would come again and again.
    """
    earlier: list[Told] = []
    for last in steps:
        if last.placed:
            break
        earlier.append(last)
    else:
        return None
    needed, places = [last], {*last.focus, *last.placed}
    for told in reversed(earlier):
        if any(later.technique >= CHAIN for later in needed) or places & told.kept.keys():
            needed.insert(0, told)
            places.update(told.focus)
    hardest: Told = max(reversed(needed), key=lambda told: told.step.level)
    return replace(
        hardest.step,
        text=" ".join(told.step.text for told in needed),
        placed=last.step.placed,
        struck=[item for told in needed for item in told.step.struck],
        focus=last.step.focus,
    )
