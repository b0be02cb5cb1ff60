"""Typicality, quality and grade, all read from the record of a deduction."""

import math
from typing import NamedTuple

import numpy as np

from pcg._jit import inlined, kernel
from pcg._puzzles import GRADES
from pcg.domains._pentominoes.deduction import AGREEMENT, SIMPLIFICATION

# A grade holds the efforts above the one before it, up to its own.
_CEILINGS = dict(zip(GRADES, (100.0, 250.0, 600.0, math.inf), strict=True))

_MIDDLING_EFFORT = 300

# When a search aims at a grade, the solved challenges of that grade score this or more.
ON_TARGET = 0.5


class Aim(NamedTuple):
    """The efforts wanted: above `floor`, up to `ceiling`."""

    floor: float
    ceiling: float


class Work(NamedTuple):
    laid: int
    opening: int  # pieces that were forced from the start
    earned: int  # pieces that took a level-1 deduction to force
    effort: int


def aim_at(grade: str | None) -> Aim:
    if grade is None:
        return Aim(0.0, math.inf)
    return Aim([0.0, *_CEILINGS.values()][GRADES.index(grade)], _CEILINGS[grade])


def grade_of(effort: int) -> str:
    return next(grade for grade, ceiling in _CEILINGS.items() if effort <= ceiling)


@kernel
def work_in(steps: np.ndarray) -> Work:
    """A deduction's effort is (level + 1) squared. An agreement is one, whatever it strikes."""
    laid = opening = earned = deductions = 0
    for i in range(len(steps)):
        rule = steps[i]["rule"]
        if rule == SIMPLIFICATION:
            laid += 1
            opening += deductions == 0
            earned += i > 0 and steps[i - 1]["rule"] != SIMPLIFICATION
        elif rule != AGREEMENT or i == 0 or steps[i - 1]["rule"] != AGREEMENT:
            deductions += 1
        else:
            deductions += steps[i - 1]["variable"] != steps[i]["variable"]
    return Work(laid, opening, earned, laid + 4 * deductions)


@inlined
def score(work: Work, remaining: int, aim: Aim) -> tuple[float, float]:
    """Typicality and quality, as docs/pentominoes.md defines them."""
    typicality = work.laid / remaining
    depth = work.earned / remaining
    cost = work.effort / (work.effort + _MIDDLING_EFFORT)
    start = 1 / (1 + work.opening)
    quality = typicality * (depth + cost + start) / 3
    if aim.floor == 0 and aim.ceiling == math.inf:
        return typicality, quality
    if work.laid == remaining and aim.floor < work.effort <= aim.ceiling:
        return typicality, ON_TARGET + (1 - ON_TARGET) * quality
    nearness = min(work.effort / (aim.floor + 1), aim.ceiling / max(1, work.effort), 1.0)
    return typicality, ON_TARGET * typicality * nearness
