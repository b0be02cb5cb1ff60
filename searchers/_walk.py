"""A walk of `ucg-set`: it seeks fit states that are far from its rivals.

Its rivals are the results that have stood in its way. Measuring only those keeps the calls of
`distance` to about one for each evaluation. A state's value is its fitness, less a cost for being
near rivals. Ties are accepted, to cross plateaus, and so are small losses now and then.
"""

import math
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, Words, copy_words
from pcg._kernels.jit import inlined
from pcg._kernels.random import uniform
from pcg._search.sets.result_set import NO_SLOT, ResultSet, is_displaced, nearness

_HEAT = 0.2  # the mean loss that is accepted, as a share of the mean gain
_RECENT_GAINS, _RECENT_MOVES = 50, 1000
_LEAST_COST = 1e-9  # of nearness, so that it still counts where the fitness is flat
_ROUNDING = 1e-14

_STATUS = np.dtype(
    [
        ("fitness", np.float64),  # of the current state
        ("value", np.float64),
        ("nearest", np.int64),  # its nearest rival's slot
        ("best", np.float64),  # the best value against the present rivals
        ("cost", np.float64),  # of being equal to one rival, in fitness
        ("rivals", np.int64),
        ("own", np.int64),  # the slot of its latest result
        ("length", np.int64),
        ("stalled", np.int64),  # moves since the best value rose
        # These last from one walk to the next.
        ("moves", np.int64),
        ("gains", np.int64),
        ("mean_change", np.float64),  # in fitness, by a move
        ("mean_gain", np.float64),  # in value, by a move that gains
    ]
)


class Walk(NamedTuple):
    point: Words
    rivals: Integers
    status: np.ndarray


def new_walk(words: int, slots: int) -> Walk:
    return Walk(np.zeros(words, np.uint64), np.zeros(slots, np.int64), np.zeros(1, _STATUS))


@inlined
def begin(walk: Walk, genome: Words, fitness: float, rival: int, own: int) -> None:
    """Start from this state. If it is a result, that is either the walk's rival or its own."""
    status = walk.status[0]
    copy_words(walk.point, genome)
    walk.rivals[0], status["rivals"] = rival, rival != NO_SLOT
    status["cost"] = max(status["mean_change"], _LEAST_COST)
    status["fitness"], status["nearest"], status["own"] = fitness, rival, own
    status["value"] = status["best"] = fitness - status["cost"] * status["rivals"]
    status["length"] = status["stalled"] = 0


@inlined
def add_rivals(walk: Walk, results: ResultSet, most: int) -> None:
    """Give a walk that is leaving a result up to so many rivals: those that mattered last."""
    for i in range(min(most, results.status[0]["size"])):
        if results.order[i] != walk.rivals[0]:
            _adds_rival(walk, results.order[i])


@inlined
def consider(walk: Walk, results: ResultSet, genome: Words, fitness: float, rng: Words) -> bool:
    """Step to the state that was just offered to the results, or stay. True if it is a gain."""
    status, placed = walk.status[0], results.status[0]["placed"]
    status["length"] += 1
    status["moves"] += 1
    change = abs(fitness - status["fitness"])
    status["mean_change"] += (change - status["mean_change"]) / min(status["moves"], _RECENT_MOVES)
    if placed != NO_SLOT:
        forget_displaced(walk, results)
        status["own"] = placed
    floor = status["value"] + _HEAT * status["mean_gain"] * math.log(1 - uniform(rng))
    if fitness < floor - _ROUNDING:  # not worth a call of `distance`
        return False
    value, nearest = _value_of(walk, results, fitness)
    if value < floor - _ROUNDING and placed == NO_SLOT:
        return False
    gain = value - status["value"]
    if gain > _ROUNDING:
        status["gains"] += 1
        status["mean_gain"] += (gain - status["mean_gain"]) / min(status["gains"], _RECENT_GAINS)
    if nearest == NO_SLOT and _adds_rival(walk, results.status[0]["blocker"]):
        value, nearest = _value_of(walk, results, fitness)
        status["best"] = -math.inf
    copy_words(walk.point, genome)
    status["fitness"], status["value"], status["nearest"] = fitness, value, nearest
    if value > status["best"] + _ROUNDING:
        status["best"], status["stalled"] = value, 0
    return bool(gain > _ROUNDING)


@inlined
def _value_of(walk: Walk, results: ResultSet, fitness: float) -> tuple[float, int]:
    """The state's value and its nearest rival. Squares make it leave the nearest first."""
    crowding, most, nearest = 0.0, 0.0, int(NO_SLOT)
    for i in range(walk.status[0]["rivals"]):
        near = nearness(results, walk.rivals[i])
        crowding += near * near
        if near > most:
            most, nearest = near, walk.rivals[i]
    return fitness - walk.status[0]["cost"] * crowding, nearest


@inlined
def _adds_rival(walk: Walk, blocker: int) -> bool:
    status = walk.status[0]
    if blocker == NO_SLOT or blocker == status["own"]:
        return False
    walk.rivals[status["rivals"]] = blocker
    status["rivals"] += 1
    return True


@inlined
def forget_displaced(walk: Walk, results: ResultSet) -> None:
    """Forget the results that the latest candidate has taken the place of."""
    status, count = walk.status[0], 0
    if status["own"] != NO_SLOT and is_displaced(results, status["own"]):
        status["own"] = NO_SLOT
    for i in range(status["rivals"]):
        if not is_displaced(results, walk.rivals[i]):
            walk.rivals[count] = walk.rivals[i]
            count += 1
    status["rivals"] = count
