"""A steady-state genetic algorithm on bitstrings."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._bits import ZERO, Floats, Words, bit, copy_words, has_bit
from pcg._errors import number_within
from pcg._jit import inlined, kernel
from pcg._options import option
from pcg._random import below, random_bits, random_word, uniform
from pcg._searcher import PROPOSED, Search
from pcg._space import Space
from pcg.searchers._breeding import Breeder, Pool, admit, choose_parent, is_full


class State(NamedTuple):
    pool: Pool
    flip_odds: Floats  # n -> the chance of n flips or fewer
    flips: Words
    bits: int


@dataclass(frozen=True, kw_only=True)
class GeneticAlgorithm(Breeder):
    """A steady-state genetic algorithm: uniform crossover, and at least one flip a child."""

    mutation: float = option(1.0, "each bit flips with this chance, over the number of bits")

    def __post_init__(self) -> None:
        super().__post_init__()
        number_within("mutation", self.mutation, 0, 100)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        pool = self.pool(space._words, np.uint64, rng)
        odds = _binomial_odds(space.bits, min(0.5, self.mutation / space.bits))
        return Search(ask, tell, State(pool, odds, np.zeros(space._words, np.uint64), space.bits))


def _binomial_odds(trials: int, chance: float) -> Floats:
    n = np.arange(trials)
    ratios = (trials - n) / (n + 1) * chance / (1 - chance)
    odds = np.cumsum(np.cumprod([(1 - chance) ** trials, *ratios]))
    odds[-1] = math.inf
    return odds


@kernel
def ask(state: State, genome: Words) -> int:
    pool = state.pool
    if not is_full(pool):
        random_bits(pool.rng, genome, state.bits)
        return PROPOSED
    copy_words(genome, pool.members[choose_parent(pool)])
    if uniform(pool.rng) < pool.crossover:
        other = pool.members[choose_parent(pool)]
        for w in range(len(genome)):
            genome[w] ^= (genome[w] ^ other[w]) & random_word(pool.rng)
    _mutate(state, genome)
    return PROPOSED


@kernel
def tell(state: State, genome: Words, fitness: float) -> None:
    admit(state.pool, genome, fitness)


@inlined
def _mutate(state: State, genome: Words) -> None:
    """The same as a toss for each bit, but drawing first how many will flip."""
    rng, count = state.pool.rng, 1
    draw = uniform(rng)
    while draw >= state.flip_odds[count]:
        count += 1
    while count:
        index = below(rng, state.bits)
        count -= not has_bit(state.flips, index)
        state.flips[index >> 6] |= bit(index)
    for w in range(len(genome)):
        genome[w] ^= state.flips[w]
        state.flips[w] = ZERO
