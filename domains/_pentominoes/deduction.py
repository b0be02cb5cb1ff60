"""The deductive solver. It never guesses, so what it solves has exactly one solution.

Level 0 is simplification: place what is forced. Level 1 adds shaving (assume a candidate,
simplify, and strike it on a contradiction) and agreement (strike what dies under every value of
some variable). Level 1 is used only when nothing is forced, on the narrowest variables first.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import ONE, ZERO, Integers, Words, lowest_bit
from pcg._kernels.jit import inlined, kernel
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.live_placements import (
    IMPOSSIBLE,
    NOTHING_FORCED,
    VARIABLES,
    Candidates,
    candidates_on,
    forced_move,
    kill_conflicts,
    left_by,
    load,
    renumber,
    strike,
)
from pcg.domains._pentominoes.pieces import piece_set
from pcg.domains._pentominoes.placements import Placements, placements_on

# Rules, weakest first.
SIMPLIFICATION = 0
SHAVING = 1
AGREEMENT = 2

# Outcomes.
SOLVED = 0
STUCK = 1
CONTRADICTION = 2

# Simplification lays the placement; the other rules strike it.
_STEP = np.dtype([(name, np.int64) for name in ("rule", "variable", "placement")])


class DeductiveSolver(NamedTuple):
    state: Candidates
    survivors: Words  # candidate -> what stayed live when it was assumed
    tried: np.ndarray  # candidate -> whether this sweep has assumed it
    waiting: np.ndarray  # the variables that this sweep has yet to examine
    possible: Words  # what stayed live under some value of the variable being examined
    steps: np.ndarray
    step_count: Integers  # one element, so that kernels can change it


class Deduction(NamedTuple):
    outcome: int
    steps: np.ndarray

    @property
    def level(self) -> int | None:
        return int(self.steps["rule"].any()) if self.outcome == SOLVED else None

    @property
    def laid(self) -> Integers:
        laid: Integers = self.steps["placement"][self.steps["rule"] == SIMPLIFICATION]
        return laid


def solver_for(placements: Placements) -> DeductiveSolver:
    state = candidates_on(placements)
    return DeductiveSolver(
        state=state,
        survivors=np.empty((len(placements), len(state.live)), np.uint64),
        tried=np.zeros(len(placements), np.bool_),
        waiting=np.zeros(VARIABLES, np.uint8),
        steps=np.zeros(len(placements), _STEP),  # no placement is laid or struck twice
        possible=np.zeros_like(state.live),
        step_count=np.zeros(1, np.int64),
    )


def deduce(challenge: Challenge, strongest_rule: int = AGREEMENT) -> Deduction:
    placements = placements_on(challenge.board)
    solver = solver_for(placements)
    hints = placements.hints(challenge)
    outcome = solve(solver, piece_set(challenge.pieces), hints, strongest_rule)
    return Deduction(outcome, solver.steps[: solver.step_count[0]].copy())


@kernel
def solve(solver: DeductiveSolver, pieces: int, hints: Integers, strongest_rule: int) -> int:
    """Deduce from hints that do not clash, recording the steps. Returns the outcome."""
    state = solver.state
    solver.step_count[0] = 0
    status = state.status[0]
    load(state, pieces, hints)
    while status["pieces"]:
        cells, pieces = status["cells"], status["pieces"]
        variable, candidate = forced_move(state, state.live, cells, pieces, cells)
        if candidate == IMPOSSIBLE:
            return CONTRADICTION
        if candidate != NOTHING_FORCED:
            _record(solver, SIMPLIFICATION, variable, candidate)
            _lay(state, candidate)
        elif strongest_rule == SIMPLIFICATION or not _sweep(solver, strongest_rule == AGREEMENT):
            return STUCK
    return SOLVED


@inlined
def _lay(state: Candidates, candidate: int) -> None:
    status = state.status[0]
    placement = state.placement[candidate]
    status["cells"], status["pieces"] = left_by(state, placement, status["cells"], status["pieces"])
    kill_conflicts(state, state.live, candidate)
    strike(state, candidate)


@inlined
def _sweep(solver: DeductiveSolver, with_agreement: bool) -> bool:
    """Examine each variable once, narrowest first, until a move is forced. True on progress."""
    state = solver.state
    steps_before = solver.step_count[0]
    renumber(state)
    for candidate in range(state.status[0]["candidates"]):
        solver.tried[candidate] = False
    waiting = 0
    for variable in range(VARIABLES):
        solver.waiting[waiting] = variable
        waiting += state.width[variable] > 0
    while waiting:
        variable = _take_narrowest(solver, waiting)
        waiting -= 1
        if _shave(solver, variable) or (with_agreement and _agree(solver, variable)):
            return True
    return bool(solver.step_count[0] > steps_before)


@inlined
def _take_narrowest(solver: DeductiveSolver, waiting: int) -> int:
    best, least = 0, len(solver.tried) + 1
    for i in range(waiting):
        width = solver.state.width[solver.waiting[i]]
        if width < least:
            best, least = i, width
    variable = int(solver.waiting[best])
    solver.waiting[best] = solver.waiting[waiting - 1]
    return variable


@inlined
def _shave(solver: DeductiveSolver, variable: int) -> bool:
    """Strike the variable's refutable values. True as soon as that forces a move."""
    state = solver.state
    for w in range(state.status[0]["words"]):
        solver.possible[w] = ZERO
    for w in range(state.status[0]["words"]):
        values = state.values[variable, w] & state.live[w]
        while values:
            candidate = 64 * w + lowest_bit(values)
            values &= values - ONE
            if solver.tried[candidate] or not _is_refuted(solver, candidate):
                for v in range(state.status[0]["words"]):
                    solver.possible[v] |= solver.survivors[candidate, v]
            elif _strike(solver, SHAVING, variable, candidate):
                return True
    return False


@inlined
def _agree(solver: DeductiveSolver, variable: int) -> bool:
    """Strike what died under every value just shaved. True if that forces a move."""
    state = solver.state
    forces = False
    for w in range(state.status[0]["words"]):
        excluded = state.live[w] & ~solver.possible[w]
        while excluded:
            forces |= _strike(solver, AGREEMENT, variable, 64 * w + lowest_bit(excluded))
            excluded &= excluded - ONE
    return forces


@inlined
def _strike(solver: DeductiveSolver, rule: int, variable: int, candidate: int) -> bool:
    _record(solver, rule, variable, candidate)
    return strike(solver.state, candidate)


@inlined
def _is_refuted(solver: DeductiveSolver, candidate: int) -> bool:
    """Whether assuming the candidate simplifies to a contradiction. A full board proves nothing."""
    state, live = solver.state, solver.survivors[candidate]
    solver.tried[candidate] = True
    cells, pieces = state.status[0]["cells"], state.status[0]["pieces"]
    for w in range(state.status[0]["words"]):
        live[w] = state.live[w]
    while candidate >= 0:
        cells, pieces = left_by(state, state.placement[candidate], cells, pieces)
        kill_conflicts(state, live, candidate)
        near = state.borders[state.placement[candidate]]
        _, candidate = forced_move(state, live, cells, pieces, near)
    return candidate == IMPOSSIBLE


@inlined
def _record(solver: DeductiveSolver, rule: int, variable: int, candidate: int) -> None:
    step = solver.steps[solver.step_count[0]]
    step["rule"], step["variable"] = rule, variable
    step["placement"] = solver.state.placement[candidate]
    solver.step_count[0] += 1
