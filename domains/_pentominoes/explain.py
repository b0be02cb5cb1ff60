"""Turns the solver's record into steps that a person or a script can read."""

from itertools import groupby

from pcg._puzzles import Step
from pcg.domains._pentominoes.candidates import FIRST_PIECE
from pcg.domains._pentominoes.deduction import AGREEMENT, SHAVING, SIMPLIFICATION, Deduction
from pcg.domains._pentominoes.grids import name_of
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.placements import Placements

_RULES = {SIMPLIFICATION: "simplification", SHAVING: "shaving", AGREEMENT: "agreement"}


def steps_of(deduction: Deduction, placements: Placements) -> list[Step]:
    """One step for each run of the same rule on the same cell or piece."""
    steps = []
    for (rule, variable), run in groupby(deduction.steps.tolist(), key=lambda step: step[:2]):
        numbers = [step[2] for step in run]
        moves = [
            {
                "piece": placements.letter(number),
                "cells": [[r + 1, c + 1] for r, c in sorted(placements.covered(number))],
            }
            for number in numbers
        ]
        is_forced = rule == SIMPLIFICATION
        steps.append(
            Step(
                rule=_RULES[rule],
                level=0 if is_forced else 1,
                text=_sentence(rule, variable, numbers, placements),
                placed=moves if is_forced else [],
                struck=[] if is_forced else moves,
            )
        )
    return steps


def _sentence(rule: int, variable: int, numbers: list[int], placements: Placements) -> str:
    if variable < FIRST_PIECE:
        task = f"to cover {name_of(placements.cells[variable])}"
    else:
        task = f"to place {LETTERS[variable - FIRST_PIECE]}"
    count = len(numbers)
    if rule == SHAVING:
        return f"{count} ways {task} fail." if count > 1 else f"One way {task} fails."
    if rule == AGREEMENT:
        others = f"{count} other placements" if count > 1 else "one other placement"
        return f"The ways left {task} all rule out {others}."
    cells = " ".join(f"r{r + 1}c{c + 1}" for r, c in sorted(placements.covered(numbers[0])))
    return f"One way is left {task}: put {placements.letter(numbers[0])} on {cells}."
