"""A hint for a reader's own board: a wrong entry, or the easiest way to a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from pcg._base.errors import InputError, user_errors
from pcg._puzzles.forms.clues import Clues, Grid
from pcg._puzzles.forms.records import Step
from pcg._puzzles.modelling.places import Variable, is_cell, json_of
from pcg._puzzles.telling.steps import Told
from pcg._puzzles.telling.words import Words


def first_mistake(grid: Grid, solution: Grid, words: Words) -> Step | None:
    if (len(grid), len(grid[0])) != (shape := (len(solution), len(solution[0]))):
        raise InputError(f"entries is {len(grid)}x{len(grid[0])}, not {shape[0]}x{shape[1]}.")
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            if value not in (None, solution[r][c]):
                text = words.sentence("mistake", cell=words.place((r, c)))
                struck = [json_of((r, c)) | {"values": [value]}]
                name = "mistake"
                return Step(rule=name, technique=name, level=0, text=text, placed=[], struck=struck)
    return None


def known_from(
    kind: Any, clues: Clues, grid: Grid, values: Mapping[Variable, int]
) -> dict[Variable, int]:
    """The variables that a reader's right entries decide."""
    with user_errors(f"The entries of {kind.name}"):
        entered = kind.entered(clues, grid)
    known = {variable: value for variable, value in entered.items() if variable in values}
    is_readable = kind._has("entered") or any(map(is_cell, values))
    if not (is_readable and known.items() <= values.items()):
        raise InputError(f"{kind.name} needs a method `entered` that undoes its `solution`.")
    return known


def to_a_placing(steps: Iterable[Told]) -> Step | None:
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
    needed = [last]
    for told in reversed(earlier):
        if any(_rests_on(later, told) for later in needed):
            needed.insert(0, told)
    hardest: Told = max(reversed(needed), key=lambda told: told.step.level)
    return replace(
        hardest.step,
        text=" ".join(told.step.text for told in needed),
        placed=last.step.placed,
        struck=[item for told in needed for item in told.step.struck],
        focus=last.step.focus,
    )


def _rests_on(later: Told, told: Told) -> bool:
    if later.premises is None:
        return True
    return any(set(gone) & set(later.premises.get(v, ())) for v, gone in told.struck.items())
