"""Iterated hill climbing: steepest ascent over single flips, and a jump at each local maximum."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within
from pcg._base.options import option
from pcg._kernels.bits import Words, copy_words, flip_bit
from pcg._kernels.jit import kernel
from pcg._kernels.random import below
from pcg._search.searcher import PROPOSED, Search, Searcher
from pcg._search.spaces.space import Space
from pcg.searchers import _next_ascent
from pcg.searchers._sampler import Sampler, draw_genome, redraw_share, sampler_of, starts_left

_NONE = -1

_STATUS = np.dtype(
    [
        ("tried", np.int64),  # neighbours of this point so far; _NONE before the point itself
        ("next_bit", np.int64),
        ("best_bit", np.int64),
        ("best", np.float64),
        ("is_start", np.int64),  # whether the latest point is a start genome
    ]
)


class HcState(NamedTuple):
    point: Words
    status: np.ndarray
    rng: Words
    sampler: Sampler
    bits: int
    jump: float


@dataclass(frozen=True, kw_only=True)
class HillClimbing(Searcher):
    """Iterated hill climbing: steepest ascent, then a jump from each local maximum."""

    jump: float = option(1.0, "the share of the genome that a jump draws afresh; 1 is a restart")

    def __post_init__(self) -> None:
        number_within("jump", self.jump, 0.001, 1)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        if not space._is_plain:
            return _next_ascent.start(space, float(self.jump), rng)
        status = np.zeros(1, _STATUS)
        status["tried"], status["best"] = _NONE, -1
        point = np.zeros(space._words, np.uint64)
        state = HcState(point, status, rng, sampler_of(space), space.bits, float(self.jump))
        return Search(ask, tell, state)


@kernel
def ask(state: HcState, genome: Words) -> int:
    status = state.status[0]
    if status["tried"] == _NONE:
        status["is_start"] = starts_left(state.sampler)
        copy_words(genome, state.point)
        if state.jump == 1 or status["best"] < 0 or status["is_start"]:
            draw_genome(state.sampler, genome, state.rng)
        else:
            redraw_share(state.sampler, genome, state.jump, state.rng)
    else:
        copy_words(genome, state.point)
        flip_bit(genome, status["next_bit"])
    return PROPOSED


@kernel
def tell(state: HcState, genome: Words, fitness: float) -> None:
    status = state.status[0]
    if status["tried"] == _NONE:
        if not status["is_start"] or fitness > status["best"]:
            copy_words(state.point, genome)
            status["best"], status["best_bit"] = fitness, _NONE
        if not starts_left(state.sampler):  # it climbs from the best of them
            status["tried"], status["next_bit"] = 0, below(state.rng, state.bits)
        return
    if fitness > status["best"]:
        status["best"], status["best_bit"] = fitness, status["next_bit"]
    status["tried"] += 1
    if status["tried"] == state.bits:
        if status["best_bit"] == _NONE or state.bits == 1:
            status["tried"] = _NONE
            return
        # Step, and go round from the next bit: flipping this one again would only step back.
        flip_bit(state.point, status["best_bit"])
        status["tried"], status["next_bit"], status["best_bit"] = 1, status["best_bit"], _NONE
    status["next_bit"] = status["next_bit"] + 1 if status["next_bit"] + 1 < state.bits else 0
