"""The saltations (random starts) of `ucg-plus`: how many there are, and which is searched next."""

import math
from typing import NamedTuple

import numpy as np

from pcg._kernels import ucb
from pcg._kernels.jit import inlined
from pcg.searchers._frontiers import EMPTY

# A saltation no fitter than the worst state seen is not worth a share of the budget. All such
# share this frontier, which is searched only when the others are used up.
FALLBACK = 0

_SHORTEST_TURN = 32
_EXHAUSTED = 1  # a mark that selection passes over


class Saltations(NamedTuple):
    numbers: ucb.Nodes
    stats: ucb.Statistics
    tops: np.ndarray  # saltation -> the first vertex of its frontier
    size: np.ndarray  # one element, so that kernels can change it
    widening: float
    exploration: float
    actions: int  # of a vertex


def no_saltations(
    widening: float, exploration: float, actions: int, budget: int, starts: int
) -> Saltations:
    most = 3 + starts + int(widening * math.sqrt(budget / actions))
    return Saltations(
        numbers=np.arange(most, dtype=np.int32),
        stats=ucb.statistics(most),
        tops=np.full(most, EMPTY, np.int64),
        size=np.zeros(1, np.int64),
        widening=float(widening),
        exploration=float(exploration),
        actions=actions,
    )


@inlined
def vacancies(saltations: Saltations, evaluations: int) -> int:
    """How many saltations to add. The target grows as sqrt(evaluations / actions)."""
    wanted = 1 + int(saltations.widening * math.sqrt(evaluations / saltations.actions))
    return int(wanted - saltations.size[0])


@inlined
def turn_length(saltations: Saltations) -> int:
    """The moves in a turn: enough that choosing a saltation costs little per evaluation."""
    return int(max(_SHORTEST_TURN, saltations.size[0]))


@inlined
def choose(saltations: Saltations, evaluations: int) -> tuple[int, float]:
    """The next saltation by UCB1, and the best value's lead over the mean, which scales UCB1."""
    stats, count = saltations.stats, saltations.size[0]
    best = total = 0.0
    for number in range(1, count + 1):
        stats[number]["mark"] = _EXHAUSTED * (saltations.tops[number] == EMPTY)
        best, total = max(best, stats[number]["value"]), total + stats[number]["value"]
    lead = max(best - total / max(1, count), 1e-9)
    # UCB1's visits are counted in whole expansions of a vertex, not in evaluations.
    exploration = saltations.exploration * lead * math.sqrt(saltations.actions)
    numbers = saltations.numbers[1 : count + 1]
    chosen = ucb.select(stats, numbers, evaluations + 1, exploration, _EXHAUSTED)
    return FALLBACK if chosen == ucb.NO_CHILD else chosen, lead
