"""Crossover and mutation for the GA and MAP-Elites: of bits, unless there are reals or orders."""

import math
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import ZERO, Floats, Integers, Words, bit, has_bit
from pcg._kernels.jit import generic, inlined
from pcg._kernels.random import below, random_word, uniform
from pcg._search.spaces.genes import decode, encode_values
from pcg._search.spaces.space import Space
from pcg.searchers._mutation import Mutator, mutate_genome, mutator_of
from pcg.searchers._sampler import Sampler, draw_genome, recall_start
from pcg.searchers._steps import cross_genes


class BitVariation(NamedTuple):
    cumulative: Floats  # n -> the chance of n flips or fewer
    flips: Words
    bits: int

    def cross(self, genome: Words, other: Words, rng: Words) -> None:
        for w in range(len(genome)):
            genome[w] ^= (genome[w] ^ other[w]) & random_word(rng)

    def mutate(self, genome: Words, rng: Words) -> None:
        """Flip each bit by chance, and at least one. The number of flips is drawn first."""
        count, draw = 1, uniform(rng)
        while draw >= self.cumulative[count]:
            count += 1
        while count:
            index = below(rng, self.bits)
            count -= not has_bit(self.flips, index)
            self.flips[index >> 6] |= bit(index)
        for w in range(len(genome)):
            genome[w] ^= self.flips[w]
            self.flips[w] = ZERO


class GeneVariation(NamedTuple):
    mutator: Mutator
    scratch: Integers

    def cross(self, genome: Words, other: Words, rng: Words) -> None:
        genes, child, donor = self.mutator.genes, self.mutator.pair[0], self.mutator.pair[1]
        decode(genes, genome, child)
        decode(genes, other, donor)
        cross_genes(genes, child, donor, self.scratch, rng)
        encode_values(genes, child, genome)

    def mutate(self, genome: Words, rng: Words) -> None:
        mutate_genome(self.mutator, genome, rng)


Variation = BitVariation | GeneVariation


def variation_of(space: Space, rate: float) -> Variation:
    """The tables for about `rate` changes to each child. No bit flips with a chance above 0.5."""
    if not space._is_plain:
        scratch = np.zeros((2, len(space._genes.layout)), np.int64)
        return GeneVariation(mutator_of(space, max(1, rate)), scratch)
    trials, chance = space.bits, min(0.5, rate / space.bits)
    n = np.arange(trials)
    ratios = (trials - n) / (n + 1) * chance / (1 - chance)
    cumulative = np.cumsum(np.cumprod([(1 - chance) ** trials, *ratios]))
    cumulative[-1] = math.inf
    return BitVariation(cumulative, np.zeros(space._words, np.uint64), space.bits)


@generic
def cross(variation: Variation, genome: Words, other: Words, rng: Words) -> None:
    """Mix the other genome into this one."""


@generic
def mutate(variation: Variation, genome: Words, rng: Words) -> None:
    """Make at least one change to the genome."""


@inlined
def draw_founder(sampler: Sampler, variation: Variation, genome: Words, rng: Words) -> None:
    """Draw a member of a first population: each start genome and then their mutants, if any."""
    if recall_start(sampler, genome, rng):
        mutate(variation, genome, rng)
    else:
        draw_genome(sampler, genome, rng)
