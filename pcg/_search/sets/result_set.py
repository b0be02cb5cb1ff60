"""The set of good results that differ, picked from a run's evaluations as they come.

The rule is the same under every searcher. A candidate that is too near a result at least as fit is
turned away. Otherwise it takes the place of those that it is too near, or of the worst in a full
set. It never takes the place of several if that would leave too few.
"""

import math
from abc import abstractmethod
from typing import Any, NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, Words, copy_words
from pcg._kernels.jit import inlined, kernel
from pcg._search.results.population import Population, fitness_of
from pcg._search.searcher import Searcher
from pcg._search.sets.distance import distance, remember
from pcg._search.spaces.space import Space

MAX_COUNT = 10_000
NO_SLOT = -1

_ROUNDING = 1e-9  # by which a distance may fall short and still count as enough
_SLOT = np.dtype(
    [
        ("typicality", np.float64),
        ("quality", np.float64),
        ("found_at", np.int64),  # counted in offers; 0 in a vacant slot
        ("fitness", np.float64),
        ("nearness", np.float64),  # to the candidate that `measured_at` numbers
        ("measured_at", np.int64),
    ]
)
_STATUS = np.dtype(
    [
        ("size", np.int64),
        ("offers", np.int64),
        ("distance_calls", np.int64),
        ("placed", np.int64),  # the slot that the latest candidate took
        ("blocker", np.int64),  # or else the slot that it was too near
        ("worst", np.int64),
        ("perfect", np.int64),  # results that nothing can better
        ("has_failed", np.int64),
    ]
)


class ResultSet(NamedTuple):
    genomes: Words  # slot -> its result
    candidate: Words  # the genome that was offered last
    slots: np.ndarray
    order: Integers  # the slots in use, the latest to matter first, and then the vacant ones
    status: np.ndarray
    measure: Any
    wanted: int
    min_typicality: float
    min_quality: float
    min_distance: float


class SetSearcher(Searcher):
    """A searcher that can work toward a set of results, by reading it during the run."""

    @abstractmethod
    def toward(self, results: ResultSet) -> Searcher:
        """This searcher, for a run that offers each evaluation to `results` before `tell`."""


def empty_set(
    space: Space,
    count: int,
    measure: Any,
    min_typicality: float = 0.0,
    min_quality: float = 0.0,
    min_distance: float = 1.0,
) -> ResultSet:
    capacity = count + 2 + count // 20  # spares let a good result take the place of several
    limits = float(min_typicality), float(min_quality), float(min_distance)
    genomes, slots = np.zeros((capacity, space._words), np.uint64), np.zeros(capacity, _SLOT)
    candidate, order, status = genomes[0].copy(), np.arange(capacity), np.zeros(1, _STATUS)
    return ResultSet(genomes, candidate, slots, order, status, measure, int(count), *limits)


def best_of(results: ResultSet, space: Space) -> Population:
    """The results, best first, without the spares."""
    held = results.order[: results.status["size"][0]]
    held = held[np.argsort(results.slots["found_at"][held])]
    scores = results.slots[held][["typicality", "quality", "found_at"]]
    return Population(space, results.genomes[held], scores).best(results.wanted)


@kernel
def offer(results: ResultSet, genome: Words, typicality: float, quality: float) -> bool:
    """Keep the genome if it improves the set. Returns true if there is no use in going on."""
    status, fitness = results.status[0], fitness_of(typicality, quality)
    status["offers"] += 1
    status["placed"] = status["blocker"] = NO_SLOT
    copy_words(results.candidate, genome)
    is_good = typicality >= results.min_typicality and quality >= results.min_quality
    if is_good and fitness > _entry_fitness(results) and _makes_room(results, fitness):
        slot = status["placed"] = results.order[status["size"]]
        _move_to_front(results.order, status["size"])
        status["size"] += 1
        copy_words(results.genomes[slot], genome)
        remember(results.measure, genome, slot)
        entry = results.slots[slot]
        entry["typicality"], entry["quality"], entry["fitness"] = typicality, quality, fitness
        entry["found_at"] = entry["measured_at"] = status["offers"]
        entry["nearness"] = 1.0
        status["perfect"] += fitness == 1
        status["worst"] = slot
        for i in range(status["size"]):
            if (
                results.slots[results.order[i]]["fitness"]
                < results.slots[status["worst"]]["fitness"]
            ):
                status["worst"] = results.order[i]
    return bool(status["has_failed"] or status["perfect"] >= results.wanted)


@inlined
def _entry_fitness(results: ResultSet) -> float:
    """The fitness that a candidate must pass: the worst result's, once the set is full."""
    status = results.status[0]
    is_full = status["size"] == len(results.order)
    return float(results.slots[status["worst"]]["fitness"]) if is_full else -math.inf


@inlined
def is_displaced(results: ResultSet, slot: int) -> bool:
    """Whether the result that was in this slot has gone, given that it was there one offer ago."""
    return bool(slot == results.status[0]["placed"] or not results.slots[slot]["found_at"])


@inlined
def nearness(results: ResultSet, slot: int) -> float:
    """How near the genome that was offered last is to a result: 1 if equal, 0 if far enough."""
    status, entry = results.status[0], results.slots[slot]
    if entry["measured_at"] != status["offers"]:
        share = distance(results.measure, results.candidate, results.genomes[slot], slot)
        share /= results.min_distance
        status["distance_calls"] += 1
        status["has_failed"] |= math.isnan(share)
        entry["measured_at"] = status["offers"]
        entry["nearness"] = 0.0 if share >= 1 - _ROUNDING else 1 - max(0.0, share)
    return float(entry["nearness"])


@inlined
def _makes_room(results: ResultSet, fitness: float) -> bool:
    """Drop the results that the candidate displaces, or else return false and name a blocker."""
    status, order = results.status[0], results.order
    displaced = 0
    for i in range(status["size"]):
        slot = order[i]
        if nearness(results, slot) != 0 or status["has_failed"]:
            _move_to_front(order, i)  # the next candidate is likely to be near it too
            displaced += 1
            leaves_too_few = displaced > 1 and status["size"] - displaced + 1 < results.wanted
            if results.slots[slot]["fitness"] >= fitness or leaves_too_few or status["has_failed"]:
                status["blocker"] = slot
                return False
    if not displaced and status["size"] == len(order):
        place = 0
        while order[place] != status["worst"]:
            place += 1
        _move_to_front(order, place)
        displaced = 1
    for i in range(displaced - 1, -1, -1):
        status["size"] -= 1
        results.slots[order[i]]["found_at"] = 0
        order[i], order[status["size"]] = order[status["size"]], order[i]
    return True


@inlined
def _move_to_front(order: Integers, place: int) -> None:
    slot = order[place]
    for i in range(place, 0, -1):
        order[i] = order[i - 1]
    order[0] = slot
