"""The kinds of move that `ucg-plus` makes, and what it learns of them."""

from typing import NamedTuple

import numpy as np

from pcg._kernels import ucb
from pcg._kernels.bits import Floats, Words
from pcg._kernels.jit import inlined
from pcg._kernels.random import below

NEXT_ACTION, REDRAW, BORROW, REPLAY = KINDS = range(4)

_MEMORY = 512  # moves after which the bandit halves its evidence, since what pays changes
_DONORS = 16
_CROSSINGS = 512
_STATUS = np.dtype([("moves", np.int64), ("crossings", np.int64)])


class Repertoire(NamedTuple):
    kinds: ucb.Nodes  # those in use
    stats: ucb.Statistics
    weights: Floats  # moves so far -> the exploration weight, which is slow to work out
    donors: np.ndarray  # saltation -> some of its fit vertices
    crossings: Words  # the latest changes that led from one peak to another, as bits to flip
    status: np.ndarray


def repertoire(kinds: list[int], exploration: float, saltations: int, words: int) -> Repertoire:
    stats = ucb.statistics(len(KINDS))
    for kind in kinds:
        ucb.back_up_mean(stats, kind, 1.0)
    return Repertoire(
        kinds=np.array(kinds, np.int32),
        stats=stats,
        weights=np.array([ucb.exploration_weight(exploration, n or 1) for n in range(_MEMORY)]),
        donors=np.zeros((saltations, _DONORS), np.int32),
        crossings=np.zeros((_CROSSINGS, words), np.uint64),
        status=np.array([(len(kinds), 0)], _STATUS),
    )


@inlined
def choose_kind(known: Repertoire) -> int:
    return ucb.best_two(known.stats, known.kinds, known.weights[known.status[0]["moves"]], -1)[0]


@inlined
def reward(known: Repertoire, kind: int, paid: bool) -> None:
    status = known.status[0]
    ucb.back_up_mean(known.stats, kind, 1.0 * paid)
    status["moves"] += 1
    if status["moves"] == _MEMORY:
        status["moves"] //= 2
        for each in known.kinds:
            ucb.add_visits(known.stats, each, -(known.stats[each]["visits"] // 2))


@inlined
def note_crossing(known: Repertoire, start: Words, end: Words) -> None:
    status = known.status[0]
    for w in range(len(start)):
        known.crossings[status["crossings"] % _CROSSINGS, w] = start[w] ^ end[w]
    status["crossings"] += 1


@inlined
def replay(known: Repertoire, genome: Words, rng: Words) -> None:
    crossing = below(rng, min(known.status[0]["crossings"], _CROSSINGS))
    for w in range(len(genome)):
        genome[w] ^= known.crossings[crossing, w]


@inlined
def note_donor(known: Repertoire, saltation: int, vertex: int, is_first: bool, rng: Words) -> None:
    place = below(rng, _DONORS)
    for i in range(0 if is_first else place, _DONORS if is_first else place + 1):
        known.donors[saltation, i] = vertex


@inlined
def donor(known: Repertoire, saltation: int, rng: Words) -> int:
    return int(known.donors[saltation, below(rng, _DONORS)])
