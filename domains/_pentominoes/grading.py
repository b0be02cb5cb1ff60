"""Grades, which are cut from the rating, and the fitness of a search that aims at one."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Floats, Words, popcount
from pcg._kernels.jit import inlined, kernel
from pcg._puzzles.forms.records import GRADES
from pcg.domains._pentominoes.chains import UNREFUTED, refute
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.encodings import Decoder, find_hints
from pcg.domains._pentominoes.live_placements import FIRST_PIECE, PIECES
from pcg.domains._pentominoes.pieces import LETTERS, SIZE
from pcg.domains._pentominoes.placements import placements_on
from pcg.domains._pentominoes.rating import Rater, rate
from pcg.domains._pentominoes.step_solver import (
    PAST_EXPERT,
    TECHNIQUES,
    step_solver_on,
    take_steps,
)

# When a search aims at a grade, the challenges of that grade score more than this.
ON_TARGET = 0.5

_CUTS = (6, 16, 32)  # where medium, hard and expert begin, on a board of twelve pieces
_TECHNIQUE_COUNT = len(TECHNIQUES)
_MANY_WAYS = 15


def cuts_for(size: int) -> Floats:
    return np.array([cut * size / len(LETTERS) for cut in _CUTS])


def grade_of(rating: float, size: int) -> str:
    return GRADES[int((cuts_for(size) <= rating).sum())]


class SolvedSteps(NamedTuple):
    """How far the solver got on a challenge."""

    steps: np.ndarray
    is_solved: bool

    @property
    def grade(self) -> str | None:
        """The lowest grade whose limits are enough, which was the grade before ratings."""
        tier = int(self.steps["tier"].max(initial=0))
        return GRADES[tier] if self.is_solved and tier < PAST_EXPERT else None


def solve_by_steps(challenge: Challenge, top_tier: int = PAST_EXPERT) -> SolvedSteps:
    placements = placements_on(challenge.board)
    solver, wanted = step_solver_on(placements), len(challenge.remaining)
    count = take_steps(solver, *placements.left_open(challenge), top_tier, wanted)
    return SolvedSteps(solver.steps[:count], count == wanted)


class GradeScorer(NamedTuple):
    decoder: Decoder
    rater: Rater
    aim: int  # the tier of the grade aimed at
    cuts: Floats  # empty if the solver's limits alone decide the grade
    least: int  # and the most that its hardest technique may be
    most: int


@kernel
def score_grade(scorer: GradeScorer, genome: Words) -> tuple[float, float]:
    """The typicality and quality of a genome, as docs/search.md defines them."""
    solver = scorer.rater.solver
    pieces = find_hints(scorer.decoder, genome)
    if not pieces:
        return 0.0, 0.0
    cells = (1 << SIZE * popcount(np.uint64(pieces))) - 1
    for hint in scorer.decoder.hints:
        cells, pieces = cells ^ solver.moves[hint]["cells"], pieces ^ solver.moves[hint]["piece"]
    remaining, start = popcount(np.uint64(pieces)), (cells, pieces)
    count = take_steps(solver, cells, pieces, scorer.aim, remaining)
    tier = techniques = opening = most_ways = 0
    for step in solver.steps[:count]:
        move = solver.moves[step["placement"]]
        cells, pieces = cells ^ move["cells"], pieces ^ move["piece"]
        tier, most_ways = max(tier, step["tier"]), max(most_ways, step["ways"])
        techniques |= 1 << step["technique"]
        opening += most_ways == 1
    if count < remaining:
        no_chain = np.int64(0)  # a bare constant would compile a second copy
        is_alive = refute(solver.chains, solver.moves, cells, pieces, no_chain) == UNREFUTED  # type: ignore[arg-type]
        typicality = is_alive * count / remaining
        return typicality, ON_TARGET * typicality / 2
    if len(scorer.cuts):
        tier = _rated_tier(scorer, count, *start)
    if tier != scorer.aim:
        return 1.0, ON_TARGET * (min(tier, scorer.aim) + 1) / (max(tier, scorer.aim) + 1)
    if techniques >> scorer.most + 1 or not techniques >> scorer.least:
        return 1.0, ON_TARGET * 0.9
    variety = popcount(np.uint64(techniques)) / _TECHNIQUE_COUNT
    appeal = (variety + 1 / (1 + opening) + _MANY_WAYS / (_MANY_WAYS + most_ways)) / 3
    return 1.0, ON_TARGET + (1 - ON_TARGET) * appeal


@inlined
def _rated_tier(scorer: GradeScorer, count: int, cells: int, pieces: int) -> int:
    """The grade of the challenge that the solver has just solved in `count` steps."""
    rater, hints = scorer.rater, scorer.decoder.hints
    for piece in range(PIECES):
        rater.solution[piece] = -1
    for i in range(count + len(hints)):
        placement = rater.solver.steps[i]["placement"] if i < count else hints[i - count]
        rater.solution[rater.solver.settles[placement, SIZE] - FIRST_PIECE] = placement
    rating, tier = rate(rater, cells, pieces), 0
    for cut in scorer.cuts:
        tier += cut <= rating
    return tier
