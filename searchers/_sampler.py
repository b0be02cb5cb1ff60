"""Random genomes, in which every option of a choice is equally likely.

Random bits give that only where each number of options is a power of two. Elsewhere a gene's bits
wrap round to its first options, so genes are drawn one by one. Each way has a class of its own,
because carrying the genes' tables in its state would halve the speed of a search of plain bits.
For the same reason, only a search with start genomes carries those.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, Words, copy_words, flip_bit, has_bit
from pcg._kernels.jit import generic, inlined, kernel
from pcg._kernels.random import below, random_bits, uniform
from pcg._search.spaces.genes import Genes, decode, option_count
from pcg._search.spaces.space import Space


class BitSampler(NamedTuple):
    bits: int

    def draw_genome(self, genome: Words, rng: Words) -> None:
        random_bits(rng, genome, self.bits)

    def redraw_share(self, genome: Words, share: float, rng: Words) -> None:
        for index in range(self.bits):
            if uniform(rng) < share / 2:
                flip_bit(genome, index)

    def redraw_block(self, genome: Words, block: np.void, rng: Words) -> None:
        for index in range(block["start"], block["start"] + block["width"]):
            if below(rng, 2):
                flip_bit(genome, index)


class GeneSampler(NamedTuple):
    genes: Genes
    values: Integers  # two rows: after a draw, and before it

    def draw_genome(self, genome: Words, rng: Words) -> None:
        genes, values = self.genes, self.values[0]
        for gene in range(len(values)):
            values[gene] = _draw_gene(genes, gene, option_count(genes, gene, values), genome, rng)

    def redraw_share(self, genome: Words, share: float, rng: Words) -> None:
        _redraw_genes(self, genome, 0, len(self.genes.layout), share, rng)

    def redraw_block(self, genome: Words, block: np.void, rng: Words) -> None:
        _redraw_genes(self, genome, block["first_gene"], block["end_gene"], 1.0, rng)


class StartSampler(NamedTuple):
    """Gives the start genomes in order, and then draws as another sampler does."""

    starts: Words
    given: Integers  # one element, so that kernels can change it
    fair: BitSampler | GeneSampler

    def draw_genome(self, genome: Words, rng: Words) -> None:
        if self.given[0] < len(self.starts):
            copy_words(genome, self.starts[self.given[0]])
            self.given[0] += 1
        else:
            draw_genome(self.fair, genome, rng)

    def redraw_share(self, genome: Words, share: float, rng: Words) -> None:
        redraw_share(self.fair, genome, share, rng)

    def redraw_block(self, genome: Words, block: np.void, rng: Words) -> None:
        redraw_block(self.fair, genome, block, rng)

    def starts_left(self) -> bool:
        return bool(self.given[0] < len(self.starts))

    def recall_start(self, genome: Words, rng: Words) -> bool:
        if self.given[0] < len(self.starts):
            return False
        copy_words(genome, self.starts[below(rng, len(self.starts))])
        return True


Sampler = BitSampler | GeneSampler | StartSampler


def sampler_of(space: Space) -> Sampler:
    fair = _fair_sampler(space)
    return StartSampler(space._starts, np.zeros(1, np.int64), fair) if len(space._starts) else fair


def starts_of(space: Space) -> Sampler:
    """A sampler for a searcher that draws its own genomes, and only needs the start genomes."""
    return sampler_of(space) if len(space._starts) else BitSampler(space.bits)


def _fair_sampler(space: Space) -> BitSampler | GeneSampler:
    genes = space._genes
    if (np.bitwise_and(genes.sizes, genes.sizes - 1) == 0).all():
        return BitSampler(space.bits)
    return GeneSampler(genes, np.zeros((2, len(genes.layout)), np.int64))


@generic
def draw_genome(sampler: Sampler, genome: Words, rng: Words) -> None:
    """Draw the whole genome."""


@generic
def redraw_share(sampler: Sampler, genome: Words, share: float, rng: Words) -> None:
    """Draw about this share of the genome afresh."""


@generic
def redraw_block(sampler: Sampler, genome: Words, block: np.void, rng: Words) -> None:
    """Draw one of the blocks of `_moves.py` afresh."""


@generic
def starts_left(sampler: Sampler) -> bool:
    """Whether the next genome to be drawn is a start genome."""
    return False


@generic
def recall_start(sampler: Sampler, genome: Words, rng: Words) -> bool:
    """Copy a random start genome, to be mutated. False if there is none, or one is yet to come."""
    return False


@kernel
def _redraw_genes(
    sampler: GeneSampler, genome: Words, start: int, stop: int, chance: float, rng: Words
) -> None:
    """Draw each gene from `start` to `stop` afresh with this chance.

    A later gene is drawn too if its number of options changes, since its old bits would be unfair.
    """
    genes, values, before = sampler.genes, sampler.values[0], sampler.values[1]
    decode(genes, genome, before)
    for gene in range(len(values)):
        options = option_count(genes, gene, values)
        is_picked = start <= gene < stop and uniform(rng) < chance
        if is_picked or options != option_count(genes, gene, before):
            values[gene] = _draw_gene(genes, gene, options, genome, rng)
        else:
            values[gene] = before[gene]


@inlined
def _draw_gene(genes: Genes, gene: int, options: int, genome: Words, rng: Words) -> int:
    """Write a random value and return it. Spare bits are random too, as a flip may wake them."""
    start, width = genes.layout[gene]["start"], genes.layout[gene]["width"]
    number = below(rng, (1 << width) // options * options)
    for i in range(width):
        if has_bit(genome, start + i) != number >> (width - 1 - i) & 1:
            flip_bit(genome, start + i)
    return number % options
