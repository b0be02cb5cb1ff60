"""The kinds of move that `ucg-plus` makes, a bandit to choose one, and what the moves reuse."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pcg._kernels import ucb
from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import inlined
from pcg._kernels.random import below

NEXT_ACTION, REDRAW, BORROW, REPLAY = KINDS = range(4)
NO_KIND, FRESH, TRADE = range(-1, -4, -1)  # what `_history.py` suggests, ahead of the bandit

_HALVE_AT = 512  # moves after which the bandit halves its counts, since the best kind changes
_DONORS = 16
_CROSSINGS = 512
_STATUS = np.dtype([("moves", np.int64), ("crossings", np.int64)])


class MoveMemory(NamedTuple):
    kinds: ucb.Nodes  # those in use
    stats: ucb.Statistics
    weights: Floats  # moves so far -> the exploration weight, which is slow to work out
    donors: np.ndarray  # saltation -> some of its fit vertices
    crossings: Words  # the latest changes that led from one peak to another, as bits to flip
    status: np.ndarray


def new_memory(kinds: list[int], exploration: float, saltations: int, words: int) -> MoveMemory:
    stats = ucb.statistics(len(KINDS))
    for kind in kinds:
        ucb.back_up_mean(stats, kind, 1.0)
    return MoveMemory(
        kinds=np.array(kinds, np.int32),
        stats=stats,
        weights=_weights(exploration),
        donors=np.zeros((saltations, _DONORS), np.int32),
        crossings=np.zeros((_CROSSINGS, words), np.uint64),
        status=np.array([(len(kinds), 0)], _STATUS),
    )


@cache
def _weights(exploration: float) -> Floats:
    return np.array([ucb.exploration_weight(exploration, n or 1) for n in range(_HALVE_AT)])


@inlined
def choose_kind(memory: MoveMemory) -> int:
    weight = memory.weights[memory.status[0]["moves"]]
    return ucb.best_two(memory.stats, memory.kinds, weight, -1)[0]


@inlined
def reward(memory: MoveMemory, kind: int, is_success: bool) -> None:
    status = memory.status[0]
    ucb.back_up_mean(memory.stats, kind, 1.0 * is_success)
    status["moves"] += 1
    if status["moves"] == _HALVE_AT:
        status["moves"] //= 2
        for each in memory.kinds:
            ucb.add_visits(memory.stats, each, -(memory.stats[each]["visits"] // 2))


@inlined
def note_crossing(memory: MoveMemory, start: Words, end: Words) -> None:
    status = memory.status[0]
    for w in range(len(start)):
        memory.crossings[status["crossings"] % _CROSSINGS, w] = start[w] ^ end[w]
    status["crossings"] += 1


@inlined
def replay(memory: MoveMemory, genome: Words, rng: Words) -> None:
    crossing = below(rng, min(memory.status[0]["crossings"], _CROSSINGS))
    for w in range(len(genome)):
        genome[w] ^= memory.crossings[crossing, w]


@inlined
def note_donor(memory: MoveMemory, saltation: int, vertex: int, is_first: bool, rng: Words) -> None:
    """Store the vertex in a random donor slot, or in all of them if it is the saltation's first."""
    place = below(rng, _DONORS)
    for i in range(0 if is_first else place, _DONORS if is_first else place + 1):
        memory.donors[saltation, i] = vertex


@inlined
def donor(memory: MoveMemory, saltation: int, rng: Words) -> int:
    return int(memory.donors[saltation, below(rng, _DONORS)])
