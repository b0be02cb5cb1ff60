"""MAP-Elites (Mouret and Clune): the best genome in each cell of a grid of descriptors breeds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within, whole_number
from pcg._base.options import option
from pcg._kernels.bits import Floats, Integers, Words, copy_words
from pcg._kernels.jit import kernel
from pcg._kernels.random import below, uniform
from pcg._search.descriptors import BINS, cell_of
from pcg._search.searcher import PROPOSED, Search, Searcher
from pcg._search.spaces.space import Space
from pcg.searchers._sampler import Sampler, sampler_of, starts_left
from pcg.searchers._variation import Variation, cross, draw_founder, mutate, variation_of

_VACANT = -1.0
_STATUS = np.dtype([("told", np.int64), ("filled", np.int64)])


class MapElitesState(NamedTuple):
    elites: Words  # cell -> its genome
    fitness: Floats
    filled: Integers  # the cells that have one
    descriptors: Floats  # of the genome being told
    variation: Variation
    sampler: Sampler
    status: np.ndarray
    rng: Words
    bins: int
    initial: int
    crossover: float


@dataclass(frozen=True, kw_only=True)
class MapElites(Searcher):
    """MAP-Elites: breeds from the best genome in each cell of a grid of two descriptors."""

    takes_batches = True

    bins: int = option(BINS, "cells along each descriptor")
    initial: int = option(100, "random genomes to start from")
    crossover: float = option(0.5, "the chance that a child has two parents")
    mutation: float = option(1.0, "each bit flips with this chance, over the number of bits")

    def __post_init__(self) -> None:
        whole_number("bins", self.bins, 1, 1000)
        whole_number("initial", self.initial, 1, 10**9)
        number_within("crossover", self.crossover, 0, 1)
        number_within("mutation", self.mutation, 0, 100)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        cells = self.bins**2
        state = MapElitesState(
            elites=np.zeros((cells, space._words), np.uint64),
            fitness=np.full(cells, _VACANT),
            filled=np.zeros(cells, np.int64),
            descriptors=np.zeros(2),
            variation=variation_of(space, self.mutation),
            sampler=sampler_of(space),
            status=np.zeros(1, _STATUS),
            rng=rng,
            bins=int(self.bins),
            initial=int(self.initial),
            crossover=float(self.crossover),
        )
        return Search(ask, tell, state, descriptors=state.descriptors)


@kernel
def ask(state: MapElitesState, genome: Words) -> int:
    status, rng = state.status[0], state.rng
    if status["told"] < state.initial or starts_left(state.sampler):
        draw_founder(state.sampler, state.variation, genome, rng)
        return PROPOSED
    copy_words(genome, state.elites[state.filled[below(rng, status["filled"])]])
    if uniform(rng) < state.crossover:
        cross(
            state.variation, genome, state.elites[state.filled[below(rng, status["filled"])]], rng
        )
    mutate(state.variation, genome, rng)
    return PROPOSED


@kernel
def tell(state: MapElitesState, genome: Words, fitness: float) -> None:
    """Keep the genome if it is its cell's fittest. A tie replaces, to drift over plateaus."""
    status = state.status[0]
    status["told"] += 1
    cell = cell_of(state.descriptors[0], state.descriptors[1], state.bins)
    if state.fitness[cell] == _VACANT:
        state.filled[status["filled"]] = cell
        status["filled"] += 1
    if fitness >= state.fitness[cell]:
        copy_words(state.elites[cell], genome)
        state.fitness[cell] = fitness
