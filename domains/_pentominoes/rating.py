"""Rates a puzzle by how hard its next step is, and how scarce. docs/puzzles.md has the rules.

The solution is known beforehand, so only the wrong ways have to be followed.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, popcount
from pcg._kernels.jit import inlined, kernel
from pcg.domains._pentominoes.chains import UNREFUTED, Chains, chains_on, refute
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.ladder import LIMITS, PAST_EXPERT, PENCIL_COST
from pcg.domains._pentominoes.live_placements import FIRST_PIECE, PIECES, VARIABLES, settled_by
from pcg.domains._pentominoes.pieces import LETTERS, SIZE
from pcg.domains._pentominoes.placements import Placements, placements_on
from pcg.domains._pentominoes.pockets import dead_pocket, keep_fitting, moves_on

_LONGEST_CHAIN = LIMITS[PAST_EXPERT - 1][1]
# What a wrong way costs: if it leaves a dead pocket, if it fits more loosely than the right way,
# and if no chain refutes it.
_POCKET_COST, _LOOSE_COST, _TRIAL_COST = 1, 2, 40
_HUNCH_EFFORT = 2  # people put the X in the U without proof
_U, _X = LETTERS.index("U"), LETTERS.index("X")
_INFINITE = 1 << 30


class Rater(NamedTuple):
    chains: Chains
    moves: np.ndarray
    settles: np.ndarray  # placement -> its six variables
    borders: Integers  # placement -> the cells beside it
    notch: Integers  # placement -> the cell that it cups, if it is of the U
    solution: Integers  # piece -> its placement, or -1. The caller fills this in
    fitting: np.ndarray  # the moves that fit the board as it stands
    sound: np.ndarray  # those that leave no dead pocket
    cost: Integers  # placement -> what it takes to refute, or 0 if that is not yet known
    owner: Integers  # variable -> the piece that settles it in the solution
    least: Integers  # variable -> its effort, were no wrong way to need refuting
    width: Integers  # variable -> how many sound moves settle it
    snuggest: Integers  # variable -> the least slack among those
    effort: Integers  # piece -> the effort of the easiest step that places it


def rater_on(placements: Placements) -> Rater:
    moves = moves_on(placements)
    return Rater(
        chains=chains_on(placements),
        moves=moves,
        settles=settled_by(placements),
        borders=placements.borders,
        notch=_notches(placements),
        solution=np.full(PIECES, -1, np.int64),
        fitting=moves.copy(),
        sound=moves.copy(),
        cost=np.zeros(len(moves), np.int64),
        owner=np.zeros(VARIABLES, np.int64),
        least=np.zeros(VARIABLES, np.int64),
        width=np.zeros(VARIABLES, np.int64),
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
    weight = 1 if _can_be_guessed(rater, cells, pieces) else 2
    rating, count = 0.0, _start(rater, cells, pieces)
    while pieces:
        count = keep_fitting(rater.fitting[:count], rater.fitting, cells, pieces)
        easiest = _weigh_steps(rater, rater.fitting[:count], cells, pieces)
        share, taken, ease = popcount(np.uint64(pieces)) / PIECES, 0, 0.0
        for piece in range(PIECES):
            if rater.effort[piece] <= 2 * easiest:
                taken, ease = taken + 1, ease + 1 / rater.effort[piece]
                cells ^= rater.moves[rater.solution[piece]]["cells"]
                pieces ^= 1 << piece
        rating += share * taken / ease
    return int(100 * weight * rating + 0.5) / 100


@inlined
def _start(rater: Rater, cells: int, pieces: int) -> int:
    count = keep_fitting(rater.moves, rater.fitting, cells, pieces)
    for move in rater.fitting[:count]:
        rater.cost[move["placement"]] = 0
    return count


@inlined
def _can_be_guessed(rater: Rater, cells: int, pieces: int) -> bool:
    """Whether taking a snuggest fit, where there are fewest ways, can go right to the end."""
    count, lucky = _start(rater, cells, pieces), -1
    while pieces and lucky:
        count = keep_fitting(rater.fitting[:count], rater.fitting, cells, pieces)
        for variable in range(VARIABLES):
            rater.width[variable], rater.snuggest[variable] = 0, _INFINITE
        for move in rater.sound[: _glance(rater, rater.fitting[:count], cells, pieces)]:
            slack = _slack(rater, move["placement"], cells)
            for variable in rater.settles[move["placement"]]:
                rater.width[variable] += 1
                rater.snuggest[variable] = min(rater.snuggest[variable], slack)
        fewest, lucky = _INFINITE, 0
        for variable in range(VARIABLES):
            if 0 < rater.width[variable] < fewest:
                fewest, lucky = rater.width[variable], 0
            if rater.width[variable] == fewest:
                piece = rater.owner[variable]
                is_right = _slack(rater, rater.solution[piece], cells) == rater.snuggest[variable]
                lucky |= is_right << piece
        for piece in range(PIECES):
            cells ^= rater.moves[rater.solution[piece]]["cells"] * (lucky >> piece & 1)
        pieces ^= lucky
    return not pieces


@inlined
def _weigh_steps(rater: Rater, fitting: np.ndarray, cells: int, pieces: int) -> int:
    """Find each piece's effort, where that is within twice the least, which it returns."""
    sound, easiest = rater.sound[: _glance(rater, fitting, cells, pieces)], _INFINITE // 4
    for piece in range(PIECES):
        rater.effort[piece] = _INFINITE
    u, x = rater.solution[_U], rater.solution[_X]
    is_one_placed = (pieces >> _U ^ pieces >> _X) & 1
    if is_one_placed and min(u, x) >= 0 and rater.notch[u] & rater.moves[x]["cells"]:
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
def _glance(rater: Rater, fitting: np.ndarray, cells: int, pieces: int) -> int:
    """List the sound moves and return their count. Each variable's least effort follows."""
    for variable in range(VARIABLES):
        rater.least[variable] = _INFINITE
    for piece in range(PIECES):
        for i in range(SIZE + 1 if pieces >> piece & 1 else 0):
            variable = rater.settles[rater.solution[piece], i]
            rater.owner[variable], rater.least[variable] = piece, 1 - _LOOSE_COST
    count, geometry = 0, rater.chains.geometry
    for move in fitting:
        way, cells_left, pieces_left = (
            move["placement"],
            cells ^ move["cells"],
            pieces ^ move["piece"],
        )
        # A way that has once left a dead pocket always will.
        if rater.cost[way] == _POCKET_COST or dead_pocket(geometry, cells_left, pieces_left):
            rater.cost[way] = cost = _POCKET_COST
        else:
            rater.sound[count], rater.cost[way] = move, 0
            count, cost = count + 1, _LOOSE_COST
        for i in range(SIZE + 1):
            rater.least[rater.settles[way, i]] += cost
    return count


@inlined
def _slack(rater: Rater, placement: int, cells: int) -> int:
    """The open cells beside a placement. People try the snuggest fit first."""
    return popcount(np.uint64(rater.borders[placement] & cells))


@inlined
def _cost(rater: Rater, sound: np.ndarray, move: np.void, cells: int, pieces: int) -> int:
    if not rater.cost[move["placement"]]:
        longest = np.int64(_LONGEST_CHAIN)  # a bare constant would compile a second copy
        end = refute(rater.chains, sound, cells ^ move["cells"], pieces ^ move["piece"], longest)  # type: ignore[arg-type]
        pencilled = 1 + rater.chains.links[end]["length"]
        rater.cost[move["placement"]] = _TRIAL_COST if end == UNREFUTED else PENCIL_COST * pencilled
    return int(rater.cost[move["placement"]])
