"""A steady-state genetic algorithm."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within
from pcg._base.options import option
from pcg._kernels.bits import Words, copy_words
from pcg._kernels.jit import kernel
from pcg._kernels.random import uniform
from pcg._search.searcher import PROPOSED, Search
from pcg._search.spaces.space import Space
from pcg.searchers._breeding import Breeder, Pool, admit, choose_parent, is_full
from pcg.searchers._sampler import Sampler, sampler_of, starts_left
from pcg.searchers._variation import Variation, cross, draw_founder, mutate, variation_of


class GaState(NamedTuple):
    pool: Pool
    variation: Variation
    sampler: Sampler


@dataclass(frozen=True, kw_only=True)
class GeneticAlgorithm(Breeder):
    """A steady-state genetic algorithm: uniform crossover, and at least one flip a child."""

    mutation: float = option(1.0, "each bit flips with this chance, over the number of bits")

    def __post_init__(self) -> None:
        super().__post_init__()
        number_within("mutation", self.mutation, 0, 100)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        pool = self.pool(space._words, np.uint64, rng)
        return Search(
            ask, tell, GaState(pool, variation_of(space, self.mutation), sampler_of(space))
        )


@kernel
def ask(state: GaState, genome: Words) -> int:
    pool = state.pool
    if not is_full(pool) or starts_left(state.sampler):
        draw_founder(state.sampler, state.variation, genome, pool.rng)
        return PROPOSED
    copy_words(genome, pool.members[choose_parent(pool)])
    if uniform(pool.rng) < pool.crossover:
        cross(state.variation, genome, pool.members[choose_parent(pool)], pool.rng)
    mutate(state.variation, genome, pool.rng)
    return PROPOSED


@kernel
def tell(state: GaState, genome: Words, fitness: float) -> None:
    admit(state.pool, genome, fitness)
