"""Grades from the ladder, and the fitness of a search that aims at one."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Words, popcount
from pcg._kernels.jit import kernel
from pcg._puzzles.family import GRADES
from pcg.domains._pentominoes.chains import UNREFUTED, refute
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.encodings import Decoder, find_hints
from pcg.domains._pentominoes.ladder import (
    PAST_EXPERT,
    PENCIL_COST,
    RUNGS,
    Ladder,
    climb,
    ladder_on,
)
from pcg.domains._pentominoes.pieces import SIZE
from pcg.domains._pentominoes.placements import placements_on

# When a search aims at a grade, the challenges of that grade score more than this.
ON_TARGET = 0.5

_RUNG_COUNT = len(RUNGS)
_MANY_WAYS = 15


class LadderResult(NamedTuple):
    """How far the ladder got on a challenge."""

    steps: np.ndarray
    is_solved: bool

    @property
    def grade(self) -> str | None:
        tier = int(self.steps["tier"].max(initial=0))
        return GRADES[tier] if self.is_solved and tier < PAST_EXPERT else None

    @property
    def effort(self) -> int:
        return int(self.steps["ways"].sum() + PENCIL_COST * self.steps["pencilled"].sum())


def run_ladder(challenge: Challenge, top_tier: int = PAST_EXPERT) -> LadderResult:
    placements = placements_on(challenge.board)
    ladder, wanted = ladder_on(placements), len(challenge.remaining)
    count = climb(ladder, *placements.left_open(challenge), top_tier, wanted)
    return LadderResult(ladder.steps[:count], count == wanted)


class GradeScorer(NamedTuple):
    decoder: Decoder
    ladder: Ladder
    aim: int  # the tier of the grade aimed at


@kernel
def score_grade(scorer: GradeScorer, genome: Words) -> tuple[float, float]:
    """The typicality and quality of a genome, as docs/pentominoes.md defines them."""
    ladder = scorer.ladder
    pieces = find_hints(scorer.decoder, genome)
    if not pieces:
        return 0.0, 0.0
    cells = (1 << SIZE * popcount(np.uint64(pieces))) - 1
    for hint in scorer.decoder.hints:
        cells, pieces = cells ^ ladder.moves[hint]["cells"], pieces ^ ladder.moves[hint]["piece"]
    remaining = popcount(np.uint64(pieces))
    count = climb(ladder, cells, pieces, scorer.aim, remaining)
    tier = rungs = opening = most_ways = 0
    for step in ladder.steps[:count]:
        move = ladder.moves[step["placement"]]
        cells, pieces = cells ^ move["cells"], pieces ^ move["piece"]
        tier, most_ways = max(tier, step["tier"]), max(most_ways, step["ways"])
        rungs |= 1 << step["rung"]
        opening += most_ways == 1
    if count < remaining:
        no_chain = np.int64(0)  # a bare constant would compile a second copy
        is_alive = refute(ladder.chains, ladder.moves, cells, pieces, no_chain) == UNREFUTED  # type: ignore[arg-type]
        typicality = is_alive * count / remaining
        return typicality, ON_TARGET * typicality / 2
    if tier < scorer.aim:
        return 1.0, ON_TARGET * (tier + 1) / (scorer.aim + 1)
    variety = popcount(np.uint64(rungs)) / _RUNG_COUNT
    appeal = (variety + 1 / (1 + opening) + _MANY_WAYS / (_MANY_WAYS + most_ways)) / 3
    return 1.0, ON_TARGET + (1 - ON_TARGET) * appeal
