"""The fitness of a search that aims at no grade, read from the record of a deduction."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Words, popcount
from pcg._kernels.jit import inlined, kernel
from pcg.domains._pentominoes.deduction import (
    AGREEMENT,
    CONTRADICTION,
    SIMPLIFICATION,
    DeductiveSolver,
    solve,
)
from pcg.domains._pentominoes.encodings import Decoder, find_hints

_HALF_SCORE_COST = 300


class DeductionScorer(NamedTuple):
    decoder: Decoder
    solver: DeductiveSolver


@kernel
def score_deduction(scorer: DeductionScorer, genome: Words) -> tuple[float, float]:
    """The typicality and quality of a genome, as docs/search.md defines them."""
    solver, hints = scorer.solver, scorer.decoder.hints
    pieces = find_hints(scorer.decoder, genome)
    # A bare constant would compile a second copy of the solver, specialised to its value.
    if not pieces or solve(solver, pieces, hints, int(AGREEMENT)) == CONTRADICTION:
        return 0.0, 0.0
    laid, opening, deduced, cost = _tally(solver.steps[: solver.step_count[0]])
    remaining = popcount(np.uint64(pieces)) - len(hints)
    typicality = laid / remaining
    terms = deduced / remaining + cost / (cost + _HALF_SCORE_COST) + 1 / (1 + opening)
    return typicality, typicality * terms / 3


@inlined
def _tally(steps: np.ndarray) -> tuple[int, int, int, int]:
    """Count the pieces laid, those forced from the start, those forced by level 1, and the cost."""
    laid = opening = deduced = deductions = 0
    for i in range(len(steps)):
        rule = steps[i]["rule"]
        if rule == SIMPLIFICATION:
            laid += 1
            opening += deductions == 0
            deduced += i > 0 and steps[i - 1]["rule"] != SIMPLIFICATION
        elif rule != AGREEMENT or i == 0 or steps[i - 1]["rule"] != AGREEMENT:
            deductions += 1
        else:  # an agreement is one deduction, whatever it strikes
            deductions += steps[i - 1]["variable"] != steps[i]["variable"]
    return laid, opening, deduced, laid + 4 * deductions
