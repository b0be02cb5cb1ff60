"""Simulated annealing, whose temperature follows the size of its recent gains.

Losses would be a poor measure: where most moves break a constraint, they dwarf the steps by which
a search climbs. A walk that has frozen is warmed until it moves again. One that is drifting over a
plateau has not frozen, and warming it would undo its climb.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within
from pcg._base.options import limit, option
from pcg._kernels.bits import Integers, Words, copy_words
from pcg._kernels.jit import kernel
from pcg._kernels.random import uniform
from pcg._search.searcher import PROPOSED, Search, Searcher
from pcg._search.spaces.genes import decode, encode
from pcg._search.spaces.space import Space
from pcg.searchers._mutation import GENES_HELP, Mutator, mutate_genes, mutator_of, note_gain
from pcg.searchers._sampler import Sampler, draw_genome, sampler_of, starts_left

_FIRST_GAINS = 3  # it only climbs until it has seen this many, as the first may be a cliff
_RECENT_GAINS = 50
_PATIENCE = 4  # sweeps of refused moves, after which the scale grows by e each sweep
_MOVES_PER_GENE = 16  # at most, in a sweep

_STATUS = np.dtype(
    [
        ("fitness", np.float64),  # of the current state; negative before the first
        ("heat", np.float64),  # the temperature, as a multiple of the scale
        ("log_scale", np.float64),
        ("gains", np.int64),
        ("frozen", np.int64),  # refused moves less ties, since the fitness last changed
        ("is_drawn", np.int64),  # whether the latest genome is a first or start genome
    ]
)


class AnnealState(NamedTuple):
    point: Integers
    child: Integers
    mutator: Mutator
    sampler: Sampler
    status: np.ndarray
    rng: Words
    cooling: float  # for each evaluation
    sweep: int  # about the number of a state's neighbours
    is_relative: bool
    is_mended: bool


@dataclass(frozen=True, kw_only=True)
class Annealing(Searcher):
    """Simulated annealing: a walk over whole genes that accepts fewer losses as it cools."""

    heat: float = option(0.3, "the first temperature, as a share of a typical recent gain")
    temperature: float | None = limit("the first temperature in units of fitness, instead of heat")
    cooling: float = option(0.2, "the share of the heat or temperature left when the budget ends")
    genes: float = option(1.5, GENES_HELP)

    def __post_init__(self) -> None:
        number_within("heat", self.heat, 0, 1000)
        number_within("temperature", self.temperature or 0, 0, 1000)
        number_within("cooling", self.cooling, 1e-15, 1)
        number_within("genes", self.genes, 1, 1000)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        layout = space._genes.layout
        point, child = np.zeros((2, len(layout)), np.int64)
        status = np.zeros(1, _STATUS)
        status["fitness"] = -1
        status["heat"] = self.heat if self.temperature is None else self.temperature
        state = AnnealState(
            point=point,
            child=child,
            mutator=mutator_of(space, self.genes),
            sampler=sampler_of(space),
            status=status,
            rng=rng,
            cooling=float(self.cooling ** (1 / budget)),
            sweep=1 + int(np.minimum(2 ** layout["width"] - 1, _MOVES_PER_GENE).sum()),
            is_relative=self.temperature is None,
            is_mended=len(space._sites) > 0,
        )
        return Search(ask, tell, state)


@kernel
def ask(state: AnnealState, genome: Words) -> int:
    status = state.status[0]
    status["is_drawn"] = status["fitness"] < 0 or starts_left(state.sampler)
    if status["is_drawn"]:
        draw_genome(state.sampler, genome, state.rng)
        decode(state.mutator.genes, genome, state.child)
    else:
        mutate_genes(state.mutator, state.child, state.point, state.rng)
        encode(state.mutator.genes, state.child, genome)
    return PROPOSED


@kernel
def tell(state: AnnealState, genome: Words, fitness: float) -> None:
    status = state.status[0]
    gain, temperature = fitness - status["fitness"], status["heat"]
    status["heat"] *= state.cooling
    if state.is_relative:
        temperature *= math.exp(status["log_scale"]) * (status["gains"] >= _FIRST_GAINS)
    if status["is_drawn"]:
        temperature = 0.0
    elif gain > 0:
        note_gain(state.mutator, state.child, state.point)
        status["gains"] += 1
        weight = 1 / min(status["gains"], _RECENT_GAINS)
        status["log_scale"] += weight * (math.log(gain) - status["log_scale"])
    if gain >= temperature * math.log(1 - uniform(state.rng)):  # Metropolis's rule
        copy_words(state.point, state.child)
        if state.is_mended:
            decode(state.mutator.genes, genome, state.point)
        status["fitness"] = fitness
        status["frozen"] = max(status["frozen"] - 1, 0) * (gain == 0)
    else:
        status["frozen"] += 1
    if status["frozen"] > _PATIENCE * state.sweep:
        status["gains"] = max(status["gains"], _FIRST_GAINS)
        status["log_scale"] = min(0.0, status["log_scale"] + 1 / state.sweep)
