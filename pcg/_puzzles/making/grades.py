"""Cuts a type's ratings into grades, for each size. docs/puzzles.md gives the method."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from statistics import median
from typing import Any

import numpy as np

from pcg._base.errors import InputError, PcgError
from pcg._puzzles.declaring.declaration import Declaration, Grade
from pcg._puzzles.engine.finders.chains import added_effort
from pcg._puzzles.engine.ladder import ladder_for
from pcg._puzzles.forms.records import GRADES, UNGRADED
from pcg._puzzles.forms.techniques import ENGINE_TECHNIQUES
from pcg._puzzles.making.aims import Aim
from pcg._puzzles.making.puzzle_search import SEARCHER, Effort, find_puzzle
from pcg._search.adapters.searcher import searcher_from

# The hardest step in each grade, for a type that names none: one rule, a few rules, then chains.
_MOST_EFFORTS = (19.0, 45.5, *(ENGINE_TECHNIQUES["chain"] + added_effort(d) + 0.5 for d in (3, 5)))
_MOST_CHAINS, _SHORT_CHAIN = 3, 3  # in a type that does; and the layers of each

_SAMPLES, _SAMPLE_BUDGET = 7, 1500
_CLIMB = 6.0  # times the plain rating, where the search for a hard puzzle stops
_PAST_EXPERT = 4.0  # times the least expert rating


def grade_of(kind: Declaration, shape: tuple[int, int], rating: float, top: int) -> str:
    """The grade that a rating falls in, or the nearest that has room for the top rung."""
    place = bisect_left(cuts_for(kind, shape), rating)
    if place == len(GRADES):
        return UNGRADED
    spans = [_span(kind, grade, shape) for grade in GRADES]
    lowest = next((n for n, (_, ceiling) in enumerate(spans) if top <= ceiling), len(GRADES) - 1)
    highest = max(n for n, (floor, _) in enumerate(spans) if top >= floor or not n)
    return GRADES[max(min(place, highest), lowest)]


def grades_for(kind: Declaration, wanted: Sequence[str]) -> list[str]:
    """Those of the wanted grades that the type's `needs` and `allows` leave room for."""
    wanted = [kind.difficulty] if kind.difficulty in GRADES else list(wanted)
    if kind._why_easy:
        if "easy" not in wanted:
            raise InputError(kind._why_easy)
        return ["easy"]
    if (kind.needs or kind._is_rare) and set(wanted) == set(GRADES):
        return ["any"]
    aims = {grade: aim_at(kind, grade) for grade in GRADES}
    fitting = [grade for grade, aim in aims.items() if aim.floor <= aim.ceiling]
    if not set(wanted) & set(fitting):
        option = f"needs={kind.needs}" if kind.needs else f"allows={kind.allows}"
        raise InputError(
            f"No {' or '.join(wanted)} puzzle of {kind.name} has {option}. Such a puzzle is "
            f"{' or '.join(fitting) or 'past expert'}."
        )
    return [grade for grade in wanted if grade in fitting]


def aim_at(kind: Declaration, grade: str) -> Aim:
    shape = kind.rows, kind.columns
    cuts, aim = (0.0, *cuts_for(kind, shape)), _limits(kind, grade)
    if grade not in GRADES:
        return aim._replace(high=cuts[-1])
    place = GRADES.index(grade)
    low, high = math.nextafter(cuts[place], math.inf) * bool(place), cuts[place + 1]
    if kind.needs:  # the technique may decide the grade by itself
        low *= grade_of(kind, shape, 0.0, aim.floor) != grade
        high = cuts[-1] if grade_of(kind, shape, cuts[-1], aim.floor) == grade else high
    return aim._replace(low=low, high=high)


def keeps_to(kind: Declaration, grade: str, techniques: Mapping[str, int]) -> bool:
    """Whether the steps of a puzzle are as its search meant. Rounds may take other moves."""
    aim, names = _limits(kind, grade), kind._technique_names()
    spans = [_rungs(kind, name) for name in techniques if name in names] or [(0, 0)]
    is_within = max(spans)[0] <= aim.ceiling and max(spans)[1] >= aim.floor
    return is_within and techniques.get("chain", 0) <= aim.most_chains


def _limits(kind: Declaration, grade: str) -> Aim:
    """An aim at any rating, with the techniques of a grade, or of any grade."""
    named = grade if grade in GRADES else GRADES[-1]
    floor, ceiling = _span(kind, named, (kind.rows, kind.columns))
    aim = Aim(0.0, 1e6, _MOST_EFFORTS[GRADES.index(named)], floor * (grade in GRADES), ceiling)
    if kind.needs and grade not in GRADES:
        aim = aim._replace(ceiling=_rungs(kind, kind.needs)[1], most_effort=_MOST_EFFORTS[-1])
    if wanted := kind.needs or kind.allows:
        least, most = _rungs(kind, wanted)
        aim = aim._replace(ceiling=min(aim.ceiling, most), is_named=bool(kind.needs))
        aim = aim._replace(floor=max(aim.floor, least * aim.is_named))
    own = kind.grades.get(named, Grade())
    aim = aim._replace(merit_share=1.0) if kind._has("subject") else aim  # a likeness comes first
    _, fewest, most, cells = kind._style
    if cells or (fewest, most) != (aim.fewest, aim.most):
        aim = aim._replace(fewest=max(fewest, len(cells or ())), most=most)
    else:
        aim = aim._replace(least_shown=own.shows * (grade in GRADES and not kind._is_rare))
    if not kind._has("model"):
        return aim._replace(most_effort=math.inf) if own.allows or kind.needs else aim
    ladder = ladder_for(kind._ladder())
    if aim.ceiling < ladder.chain:
        most_effort = ladder.efforts[aim.ceiling] * (aim.ceiling >= ladder.first_harder)
        is_free = own.allows or grade not in GRADES
        return aim._replace(
            most_effort=min(most_effort, math.inf if is_free else aim.most_effort), most_chains=0
        )
    if kind.grades:
        most_effort = ladder.efforts[ladder.chain] + added_effort(_SHORT_CHAIN) + 0.5
        aim = aim._replace(most_effort=most_effort) if own.allows or named == GRADES[-1] else aim
        return aim._replace(most_chains=_MOST_CHAINS)
    return aim


def _span(kind: Declaration, grade: str, shape: tuple[int, int]) -> tuple[int, int]:
    """The rungs of a grade's hardest step. A grid below the usual size has no floor."""
    needs, allows, _ = kind.grades.get(grade, Grade())
    has_floor = needs and shape[0] * shape[1] >= kind.usual_size**2
    floor = _rungs(kind, needs)[0] if has_floor else 0
    return floor, _rungs(kind, allows)[1] if allows else Aim._field_defaults["ceiling"]


def _rungs(kind: Declaration, technique: str) -> tuple[int, int]:
    """The first and the last that have this name."""
    ladder = kind._ladder()
    names = ladder_for(ladder).names if kind._has("model") else [t.name for t in ladder]
    return names.index(technique), len(names) - 1 - names[::-1].index(technique)


def cuts_for(kind: Declaration, shape: tuple[int, int]) -> Sequence[float]:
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
            ratings.append(max(0.1, found.rating))
        return median(ratings)

    plains = (typical_rating(_limits(kind, grade)._replace(floor=0)) for grade in GRADES)
    if not (plain := next(filter(None, plains), 0.0)):
        raise PcgError(
            f"The search found no {kind.name} of size {size} that deduction finishes, so it cannot "
            f"cut grades. Check that a full set of clues decides the solution."
        )
    hard = typical_rating(
        _limits(kind, "any")._replace(low=_CLIMB * plain, high=2 * _CLIMB * plain)
    )
    cuts = [plain * max(1.1, hard / plain) ** share for share in (0.05, 0.45, 0.85)]
    return tuple(float(f"{cut:.3g}") for cut in (*cuts, _PAST_EXPERT * cuts[-1]))
