"""The solver that reasons as people do. It takes the easiest technique that places a piece.

Each step follows from the board as it stands, so nobody need keep pencil marks. Placing a piece
never spoils a step that was open before, so a grade depends on neither order nor orientation.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers
from pcg._kernels.jit import inlined, kernel
from pcg.domains._pentominoes.chains import UNREFUTED, Chains, chains_on, refute
from pcg.domains._pentominoes.claims import CLAIM, LIVE, POCKETED, strike_claimed
from pcg.domains._pentominoes.live_placements import FIRST_PIECE, PIECES, VARIABLES, settled_by
from pcg.domains._pentominoes.pieces import SIZE
from pcg.domains._pentominoes.placements import Placements
from pcg.domains._pentominoes.pockets import dead_pocket, keep_fitting, moves_on

TECHNIQUES = ("only-piece", "only-place", "dead-pocket", "claimed-cell", "case-split")
ONLY_PIECE, ONLY_PLACE, DEAD_POCKET, CLAIMED_CELL, CASE_SPLIT = range(len(TECHNIQUES))

# For each grade, the most cases in a split and the most forced moves in a chain. The last tier is
# no grade: it lets an explanation go on past expert.
LIMITS = ((0, 0), (3, 1), (5, 3), (8, 5), (999, PIECES))
PAST_EXPERT = len(LIMITS) - 1

# Pencilling a piece in takes about as long as dismissing this many placements at a glance.
PENCIL_COST = 4

_UNTRIED = -2
_INFINITE = 1 << 30
_FIELDS = ("technique", "tier", "variable", "placement", "ways", "pencilled")
_STEP = np.dtype([(name, np.int64) for name in _FIELDS])


class StepSolver(NamedTuple):
    chains: Chains
    moves: np.ndarray
    settles: np.ndarray  # placement -> its six variables
    left: np.ndarray  # the moves that fit the board as it stands
    sound: np.ndarray  # those that leave no dead pocket
    verdict: Integers  # placement -> LIVE, POCKETED or the claim that rules it out
    ways: Integers  # variable -> how many of its placements fit
    width: Integers  # variable -> how many are live
    last: Integers  # variable -> one of its live placements
    claims: np.ndarray  # each a piece, and the cells that all of its live placements cover
    refuted_in: Integers  # placement -> the length of its chain, UNREFUTED or _UNTRIED
    steps: np.ndarray


def step_solver_on(placements: Placements) -> StepSolver:
    moves = moves_on(placements)
    return StepSolver(
        chains=chains_on(placements),
        moves=moves,
        settles=settled_by(placements),
        left=moves.copy(),
        sound=moves.copy(),
        verdict=np.zeros(len(moves), np.int64),
        ways=np.zeros(VARIABLES, np.int64),
        width=np.zeros(VARIABLES, np.int64),
        last=np.zeros(VARIABLES, np.int64),
        claims=np.zeros(len(moves) + 1, CLAIM),  # a claim is kept only if it rules something out
        refuted_in=np.zeros(len(moves), np.int64),
        steps=np.zeros(PIECES, _STEP),
    )


@kernel
def take_steps(solver: StepSolver, cells: int, pieces: int, top_tier: int, most_steps: int) -> int:
    """Place pieces by steps no harder than `top_tier`, recording each. Returns how many."""
    left = solver.left[: start_on(solver, cells, pieces)]
    for count in range(most_steps):
        step = solver.steps[count]
        left = left[: keep_fitting(left, left, cells, pieces)]
        if not _find_step(solver, left, step, cells, pieces, top_tier):
            return count
        cells ^= solver.moves[step["placement"]]["cells"]
        pieces ^= solver.moves[step["placement"]]["piece"]
    return most_steps


@inlined
def start_on(solver: StepSolver, cells: int, pieces: int) -> int:
    """List the moves that fit in `left`, all of them live, and return their count."""
    count = keep_fitting(solver.moves, solver.left, cells, pieces)
    for move in solver.left[:count]:
        solver.verdict[move["placement"]] = LIVE
    return count


@inlined
def _find_step(
    solver: StepSolver, left: np.ndarray, step: np.void, cells: int, pieces: int, top_tier: int
) -> bool:
    moves = left
    step["tier"] = step["pencilled"] = 0
    for technique in range(ONLY_PLACE, CASE_SPLIT + 1):
        step["technique"] = technique
        if technique == DEAD_POCKET:
            moves = solver.sound[: drop_pocketed(solver, left, cells, pieces)]
        if technique == CLAIMED_CELL:
            strike_claimed(moves, solver.verdict, solver.claims)
        _count_live(solver, moves, technique)
        if technique < CASE_SPLIT and _take_single(solver, step):
            return True
    return _split(solver, moves, step, cells, pieces, top_tier)


@inlined
def drop_pocketed(solver: StepSolver, left: np.ndarray, cells: int, pieces: int) -> int:
    """A move that has once left a dead pocket always will. Claims are found afresh."""
    kept, geometry = 0, solver.chains.geometry
    for move in left:
        way = move["placement"]
        if solver.verdict[way] == POCKETED or dead_pocket(
            geometry, cells ^ move["cells"], pieces ^ move["piece"]
        ):
            solver.verdict[way] = POCKETED
        else:
            solver.sound[kept], solver.verdict[way] = move, LIVE
            kept += 1
    return kept


@inlined
def _count_live(solver: StepSolver, moves: np.ndarray, technique: int) -> None:
    """Count each variable's live moves. A split ignores claims, so each case stands alone."""
    for variable in range(VARIABLES):
        solver.width[variable] = 0
    for move in moves:
        if technique != CLAIMED_CELL or solver.verdict[move["placement"]] == LIVE:
            for i in range(SIZE + 1):
                variable = solver.settles[move["placement"], i]
                solver.width[variable] += 1
                solver.last[variable] = move["placement"]
    if technique == ONLY_PLACE:
        for variable in range(VARIABLES):
            solver.ways[variable] = solver.width[variable]


@inlined
def _take_single(solver: StepSolver, step: np.void) -> bool:
    """Of the variables with one live placement, take that with the fewest others to dismiss."""
    step["ways"] = _INFINITE
    for variable in range(VARIABLES):
        if solver.width[variable] == 1 and solver.ways[variable] < step["ways"]:
            step["variable"], step["ways"] = variable, solver.ways[variable]
            step["placement"] = solver.last[variable]
    if step["ways"] == 1 and step["variable"] < FIRST_PIECE:
        step["technique"] = ONLY_PIECE
    return bool(step["ways"] < _INFINITE)


@inlined
def _split(
    solver: StepSolver, moves: np.ndarray, step: np.void, cells: int, pieces: int, top_tier: int
) -> bool:
    """Find the case split with the lowest tier, then the fewest cases, then the least effort."""
    least = _INFINITE
    for tier in range(1, top_tier + 1):
        widest, longest = LIMITS[tier]
        for move in moves:
            if tier == 1 or solver.refuted_in[move["placement"]] == UNREFUTED:
                solver.refuted_in[move["placement"]] = _UNTRIED
        for width in range(2, widest + 1):
            for variable in range(VARIABLES):
                if solver.width[variable] == width:
                    survivor, pencilled = _try_all(solver, moves, variable, cells, pieces, longest)
                    effort = solver.ways[variable] + PENCIL_COST * pencilled
                    if effort < least:
                        least = effort
                        step["variable"], step["ways"] = variable, solver.ways[variable]
                        step["placement"], step["pencilled"] = survivor, pencilled
            if least < _INFINITE:
                step["tier"] = tier
                return True
    return False


@inlined
def _try_all(
    solver: StepSolver, moves: np.ndarray, variable: int, cells: int, pieces: int, longest: int
) -> tuple[int, int]:
    """The variable's one unrefuted case, and the pieces pencilled in to refute the rest."""
    survivor, pencilled = -1, 0
    cell = 1 << variable if variable < FIRST_PIECE else 0
    piece = 0 if cell else 1 << variable - FIRST_PIECE
    for move in moves:
        if move["cells"] & cell | move["piece"] & piece:
            case = move["placement"]
            if solver.refuted_in[case] == _UNTRIED:
                cells_left, pieces_left = cells ^ move["cells"], pieces ^ move["piece"]
                end = refute(solver.chains, moves, cells_left, pieces_left, longest)
                solver.refuted_in[case] = solver.chains.links[end]["length"] if end >= 0 else end
            if solver.refuted_in[case] != UNREFUTED:
                pencilled += 1 + solver.refuted_in[case]
            elif survivor < 0:
                survivor = case
            else:
                return survivor, _INFINITE
    return survivor, pencilled if survivor >= 0 else _INFINITE
