"""The fitness of a search that aims at no grade, read from the record of a deduction."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Words, popcount
from pcg._kernels.jit import inlined, kernel
from pcg.domains._pentominoes.deduction import (
    AGREEMENT,
    CONTRADICTION,
    SIMPLIFICATION,
    Solver,
    solve,
)
from pcg.domains._pentominoes.encodings import Decoder, find_hints

_MIDDLING_COST = 300


class DeductionBench(NamedTuple):
    decoder: Decoder
    solver: Solver


@kernel
def score_deduction(bench: DeductionBench, genome: Words) -> tuple[float, float]:
    """Typicality and quality, as docs/pentominoes.md defines them."""
    solver, hints = bench.solver, bench.decoder.hints
    pieces = find_hints(bench.decoder, genome)
    # A bare constant would compile a second copy of the solver, specialised to its value.
    if not pieces or solve(solver, pieces, hints, int(AGREEMENT)) == CONTRADICTION:
        return 0.0, 0.0
    laid, opening, earned, cost = _work_in(solver.steps[: solver.step_count[0]])
    remaining = popcount(np.uint64(pieces)) - len(hints)
    typicality = laid / remaining
    terms = earned / remaining + cost / (cost + _MIDDLING_COST) + 1 / (1 + opening)
    return typicality, typicality * terms / 3


@inlined
def _work_in(steps: np.ndarray) -> tuple[int, int, int, int]:
    """The pieces laid, those forced from the start, those that level 1 forced, and the cost."""
    laid = opening = earned = deductions = 0
    for i in range(len(steps)):
        rule = steps[i]["rule"]
        if rule == SIMPLIFICATION:
            laid += 1
            opening += deductions == 0
            earned += i > 0 and steps[i - 1]["rule"] != SIMPLIFICATION
        elif rule != AGREEMENT or i == 0 or steps[i - 1]["rule"] != AGREEMENT:
            deductions += 1
        else:  # an agreement is one deduction, whatever it strikes
            deductions += steps[i - 1]["variable"] != steps[i]["variable"]
    return laid, opening, earned, laid + 4 * deductions
