"""Crossover and mutation of bitstrings, for the GA and MAP-Elites."""

import math
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import ZERO, Floats, Words, bit, has_bit
from pcg._kernels.jit import inlined
from pcg._kernels.random import below, random_word, uniform
from pcg._search.space import Space


class Mutation(NamedTuple):
    cumulative: Floats  # n -> the chance of n flips or fewer
    flips: Words
    bits: int


def mutation_of(space: Space, rate: float) -> Mutation:
    """The tables for flipping each bit with chance `rate` over the number of bits, at most 0.5."""
    trials, chance = space.bits, min(0.5, rate / space.bits)
    n = np.arange(trials)
    ratios = (trials - n) / (n + 1) * chance / (1 - chance)
    cumulative = np.cumsum(np.cumprod([(1 - chance) ** trials, *ratios]))
    cumulative[-1] = math.inf
    return Mutation(cumulative, np.zeros(space._words, np.uint64), space.bits)


@inlined
def cross(genome: Words, other: Words, rng: Words) -> None:
    for w in range(len(genome)):
        genome[w] ^= (genome[w] ^ other[w]) & random_word(rng)


@inlined
def mutate(mutation: Mutation, genome: Words, rng: Words) -> None:
    """Flip each bit by chance, and at least one. The number of flips is drawn first."""
    count, draw = 1, uniform(rng)
    while draw >= mutation.cumulative[count]:
        count += 1
    while count:
        index = below(rng, mutation.bits)
        count -= not has_bit(mutation.flips, index)
        mutation.flips[index >> 6] |= bit(index)
    for w in range(len(genome)):
        genome[w] ^= mutation.flips[w]
        mutation.flips[w] = ZERO
