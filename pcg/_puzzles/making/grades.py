"""Cuts a type's ratings into grades, for each size. docs/puzzles.md gives the method."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from statistics import median
from typing import Any

import numpy as np

from pcg._base.errors import PcgError
from pcg._puzzles.engine.chains import chain_effort
from pcg._puzzles.engine.pairs import OVERLAP_EFFORT
from pcg._puzzles.forms.records import GRADES, UNGRADED
from pcg._puzzles.making.drafts import Aim
from pcg._puzzles.making.puzzle_search import SEARCHER, Effort, find_puzzle
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._search.adapters.searcher import searcher_from

# The hardest step that a search allows in each grade: one rule, a few rules, then chains.
MOST_EFFORTS = (OVERLAP_EFFORT - 1, 45.0, chain_effort(3), chain_effort(5))

_SAMPLES, _SAMPLE_BUDGET = 7, 1500
_CLIMB = 6.0  # times the plain rating, where the search for a hard puzzle stops
_PAST_EXPERT = 4.0  # times the least expert rating


def grade_of(kind: PuzzleType, shape: tuple[int, int], rating: float) -> str:
    return (*GRADES, UNGRADED)[bisect_left(cuts_for(kind, shape), rating)]


def aim_at(kind: PuzzleType, grade: str, shape: tuple[int, int] | None = None) -> Aim:
    cuts = (0.0, *cuts_for(kind, shape or (kind.rows, kind.columns)))
    if grade not in GRADES:
        return Aim(0.0, cuts[-1], MOST_EFFORTS[-1])
    place = GRADES.index(grade)
    return Aim(
        math.nextafter(cuts[place], math.inf) * bool(place), cuts[place + 1], MOST_EFFORTS[place]
    )


def cuts_for(kind: PuzzleType, shape: tuple[int, int]) -> Sequence[float]:
    """The rating at which each grade ends. Between the known sizes, it is a power law."""
    side = math.sqrt(shape[0] * shape[1])
    kind_class: Any = type(kind)
    nearest = min(kind.sizes, key=lambda size: abs(size - side))
    cuts = kind.cuts or {nearest: measured_cuts(kind_class, nearest)}
    if side in cuts:
        return cuts[int(side)]
    sizes = sorted(cuts)
    logs = np.log([cuts[size] for size in sizes]).T
    within = min(max(side, sizes[0]), sizes[-1])
    beyond = side / within  # where a rating grows about as the side does
    return [beyond * math.exp(np.interp(math.log(within), np.log(sizes), row)) for row in logs]


@lru_cache(64)
def measured_cuts(kind_class: Any, size: int) -> tuple[float, ...]:
    """Cuts from seeded samples: the plainest puzzles, and the hardest that a short search finds."""
    kind, searcher = kind_class(size=str(size)), searcher_from(SEARCHER)

    def typical_rating(aim: Aim) -> float:
        """The median rating of the best of a few searches, or 0 if any finds no puzzle."""
        ratings = []
        for rng in map(Random, range(_SAMPLES)):
            found = find_puzzle(kind, aim, searcher, _SAMPLE_BUDGET, rng, Effort())
            if found.typicality < 0.75:
                return 0.0
            one = kind._pencil(found.draft.encoding.clues(found.genes))
            ratings.append(max(0.1, one.rating or 0.0))
        return median(ratings)

    plains = (typical_rating(Aim(0.0, 1e4, effort)) for effort in MOST_EFFORTS)
    if not (plain := next(filter(None, plains), 0.0)):
        raise PcgError(
            f"The search found no {kind.name} of size {size} that deduction finishes, so it cannot "
            f"cut grades. Check that a full set of clues decides the solution."
        )
    hard = typical_rating(Aim(_CLIMB * plain, 2 * _CLIMB * plain, MOST_EFFORTS[-1]))
    cuts = [plain * max(1.1, hard / plain) ** share for share in (0.05, 0.45, 0.85)]
    return tuple(float(f"{cut:.3g}") for cut in (*cuts, _PAST_EXPERT * cuts[-1]))
