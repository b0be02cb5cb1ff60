"""Rates a puzzle by how hard its next step is, and how scarce. docs/puzzles.md has the rules.

The solution is known beforehand, so only the wrong ways have to be followed.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, popcount
from pcg._kernels.jit import inlined, kernel
from pcg.domains._pentominoes.chains import UNREFUTED, refute
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.claims import POCKETED
from pcg.domains._pentominoes.live_placements import FIRST_PIECE, PIECES, VARIABLES
from pcg.domains._pentominoes.pieces import LETTERS, SIZE
from pcg.domains._pentominoes.placements import Placements, placements_on
from pcg.domains._pentominoes.pockets import keep_fitting
from pcg.domains._pentominoes.step_solver import (
    LIMITS,
    PAST_EXPERT,
    PENCIL_COST,
    StepSolver,
    drop_pocketed,
    start_on,
    step_solver_on,
)

_LONGEST_CHAIN = LIMITS[PAST_EXPERT - 1][1]
# What a wrong way costs: if it leaves a dead pocket, if it fits more loosely than the right way,
# and if no chain refutes it.
_POCKET_COST, _LOOSE_COST, _TRIAL_COST = 1, 2, 40
_HUNCH_EFFORT = 2  # people put the X in the U without proof
_U, _X = LETTERS.index("U"), LETTERS.index("X")
_INFINITE = 1 << 30


class Rater(NamedTuple):
    solver: StepSolver
    borders: Integers  # placement -> the cells beside it
    notch: Integers  # placement -> the cell that it cups, if it is of the U
    solution: Integers  # piece -> its placement, or -1. The caller fills this in
    cost: Integers  # placement -> what it takes to refute, or 0 if that is not yet known
    owner: Integers  # variable -> the piece that settles it in the solution
    least: Integers  # variable -> its effort, were no wrong way to need refuting
    snuggest: Integers  # variable -> the least slack among its sound moves
    effort: Integers  # piece -> the effort of the easiest step that places it


def rater_on(placements: Placements) -> Rater:
    return Rater(
        solver=step_solver_on(placements),
        borders=placements.borders,
        notch=_notches(placements),
        solution=np.full(PIECES, -1, np.int64),
        cost=np.zeros(len(placements), np.int64),
        owner=np.zeros(VARIABLES, np.int64),
        least=np.zeros(VARIABLES, np.int64),
        snuggest=np.zeros(VARIABLES, np.int64),
        effort=np.zeros(PIECES, np.int64),
    )


def rating_of(challenge: Challenge, tiling: Integers) -> float:
    placements = placements_on(challenge.board)
    rater = rater_on(placements)
    rater.solution[placements.piece[tiling]] = tiling
    return rate(rater, *placements.left_open(challenge))


@lru_cache(maxsize=16)
def _notches(placements: Placements) -> Integers:
    beside = placements.neighbours[placements.bits].T
    notches = np.zeros(len(placements), np.int64)
    for a, b, c in combinations(beside, 3):
        notches |= a & b & c & ~placements.masks
    return notches


@kernel
def rate(rater: Rater, cells: int, pieces: int) -> float:
    """Solve in rounds, each of which takes every step within twice the least effort."""
    solver = rater.solver
    weight = 1 if _can_be_guessed(rater, cells, pieces) else 2
    rating, count = 0.0, start_on(solver, cells, pieces)
    while pieces:
        count = keep_fitting(solver.left[:count], solver.left, cells, pieces)
        easiest = _weigh_steps(rater, solver.left[:count], cells, pieces)
        share, taken, ease = popcount(np.uint64(pieces)) / PIECES, 0, 0.0
        for piece in range(PIECES):
            if rater.effort[piece] <= 2 * easiest:
                taken, ease = taken + 1, ease + 1 / rater.effort[piece]
                cells ^= solver.moves[rater.solution[piece]]["cells"]
                pieces ^= 1 << piece
        rating += share * taken / ease
    return int(100 * weight * rating + 0.5) / 100


@inlined
def _can_be_guessed(rater: Rater, cells: int, pieces: int) -> bool:
    """Whether taking a snuggest fit, where there are fewest ways, can go right to the end."""
    solver = rater.solver
    count, lucky = start_on(solver, cells, pieces), -1
    while pieces and lucky:
        count = keep_fitting(solver.left[:count], solver.left, cells, pieces)
        for variable in range(VARIABLES):
            solver.width[variable], rater.snuggest[variable] = 0, _INFINITE
        for move in solver.sound[: _least_efforts(rater, solver.left[:count], cells, pieces)]:
            slack = _slack(rater, move["placement"], cells)
            for variable in solver.settles[move["placement"]]:
                solver.width[variable] += 1
                rater.snuggest[variable] = min(rater.snuggest[variable], slack)
        fewest, lucky = _INFINITE, 0
        for variable in range(VARIABLES):
            if 0 < solver.width[variable] < fewest:
                fewest, lucky = solver.width[variable], 0
            if solver.width[variable] == fewest:
                piece = rater.owner[variable]
                is_right = _slack(rater, rater.solution[piece], cells) == rater.snuggest[variable]
                lucky |= is_right << piece
        for piece in range(PIECES):
            cells ^= solver.moves[rater.solution[piece]]["cells"] * (lucky >> piece & 1)
        pieces ^= lucky
    return not pieces


@inlined
def _weigh_steps(rater: Rater, fitting: np.ndarray, cells: int, pieces: int) -> int:
    """Find each piece's effort, where that is within twice the least, which it returns."""
    solver = rater.solver
    sound, easiest = solver.sound[: _least_efforts(rater, fitting, cells, pieces)], _INFINITE // 4
    for piece in range(PIECES):
        rater.effort[piece] = _INFINITE
    u, x = rater.solution[_U], rater.solution[_X]
    is_one_placed = (pieces >> _U ^ pieces >> _X) & 1
    if is_one_placed and min(u, x) >= 0 and rater.notch[u] & solver.moves[x]["cells"]:
        rater.effort[_U if pieces >> _U & 1 else _X] = easiest = _HUNCH_EFFORT
    while True:
        variable = 0
        for other in range(VARIABLES):
            if rater.least[other] < rater.least[variable]:
                variable = other
        if rater.least[variable] > 2 * easiest:
            return easiest
        effort, rater.least[variable] = rater.least[variable], _INFINITE
        cell = 1 << variable if variable < FIRST_PIECE else 0
        piece = rater.owner[variable]
        right = rater.solution[piece]
        for move in sound:
            way = move["placement"]
            settles = move["cells"] & cell if cell else move["piece"] >> piece & 1
            is_as_snug = _slack(rater, way, cells) <= _slack(rater, right, cells)
            if settles and is_as_snug and way != right and effort <= 2 * easiest:
                effort += _cost(rater, sound, move, cells, pieces) - _LOOSE_COST
        rater.effort[piece] = min(rater.effort[piece], effort)
        easiest = min(easiest, effort)


@inlined
def _least_efforts(rater: Rater, fitting: np.ndarray, cells: int, pieces: int) -> int:
    """Find each variable's least effort. Returns the count of sound moves, which it lists."""
    solver = rater.solver
    count = drop_pocketed(solver, fitting, cells, pieces)
    for variable in range(VARIABLES):
        rater.least[variable] = _INFINITE
    for piece in range(PIECES):
        if pieces >> piece & 1:
            for i in range(SIZE + 1):
                variable = solver.settles[rater.solution[piece], i]
                rater.owner[variable], rater.least[variable] = piece, 1 - _LOOSE_COST
    for move in fitting:
        way = move["placement"]
        rater.cost[way] = 0
        cost = _POCKET_COST if solver.verdict[way] == POCKETED else _LOOSE_COST
        for i in range(SIZE + 1):
            rater.least[solver.settles[way, i]] += cost
    return count


@inlined
def _slack(rater: Rater, placement: int, cells: int) -> int:
    """The open cells beside a placement. People try the snuggest fit first."""
    return popcount(np.uint64(rater.borders[placement] & cells))


@inlined
def _cost(rater: Rater, sound: np.ndarray, move: np.void, cells: int, pieces: int) -> int:
    if not rater.cost[move["placement"]]:
        chains = rater.solver.chains
        longest = np.int64(_LONGEST_CHAIN)  # a bare constant would compile a second copy
        end = refute(chains, sound, cells ^ move["cells"], pieces ^ move["piece"], longest)  # type: ignore[arg-type]
        pencilled = 1 + chains.links[end]["length"]
        rater.cost[move["placement"]] = _TRIAL_COST if end == UNREFUTED else PENCIL_COST * pencilled
    return int(rater.cost[move["placement"]])
