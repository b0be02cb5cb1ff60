"""Hill climbing for spaces with reals or permutations: it takes the first move that gains.

Their neighbours are far too many to try them all before each step.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Words, copy_words
from pcg._kernels.jit import kernel
from pcg._search.searcher import PROPOSED, Search
from pcg._search.spaces.space import Space
from pcg.searchers._moves import Moves, moves_in, take_next_action
from pcg.searchers._sampler import Sampler, draw_genome, redraw_share, sampler_of, starts_left

_STATUS = np.dtype([("fitness", np.float64), ("action", np.int64), ("failures", np.int64)])


class AscentState(NamedTuple):
    point: Words
    moves: Moves
    sampler: Sampler
    status: np.ndarray
    rng: Words
    jump: float


def start(space: Space, jump: float, rng: Words) -> Search:
    point, status = np.zeros(space._words, np.uint64), np.array([(-1, 0, 0)], _STATUS)
    state = AscentState(point, moves_in(space), sampler_of(space), status, rng, jump)
    return Search(ask, tell, state)


@kernel
def ask(state: AscentState, genome: Words) -> int:
    status = state.status[0]
    copy_words(genome, state.point)
    if status["fitness"] < 0 or starts_left(state.sampler):
        draw_genome(state.sampler, genome, state.rng)
    elif status["failures"] >= state.moves.actions:
        redraw_share(state.sampler, genome, state.jump, state.rng)
        status["fitness"], status["action"] = -1, 0
    else:
        status["action"] = take_next_action(state.moves, genome, status["action"])
        status["failures"] += 1
    return PROPOSED


@kernel
def tell(state: AscentState, genome: Words, fitness: float) -> None:
    status = state.status[0]
    if fitness > status["fitness"]:
        copy_words(state.point, genome)
        status["fitness"], status["failures"] = fitness, 0
