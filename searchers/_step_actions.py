"""The part of `_moves.py` that serves reals and permutations.

A real's actions add or subtract each power of two. A permutation has actions for each place, which
reverse, swap or insert toward each other place. A space with neither carries none of these tables.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import generic
from pcg._search.spaces.genes import (
    CHOICE,
    PERMUTATION,
    REAL,
    REAL_BITS,
    Genes,
    decode,
    encode_values,
)
from pcg._search.spaces.space import Space
from pcg.searchers._steps import (
    INSERTION,
    REVERSAL,
    SWAP,
    cross_orders,
    rearrange,
    shifted,
    take_random_step,
)

_REAL_ACTIONS = 2 * REAL_BITS


class NoSteps(NamedTuple):
    """Leaves every move to the caller."""

    nothing: int = 0


class Steps(NamedTuple):
    genes: Genes
    real_numbers: Integers  # gene -> how many reals come before it
    sweep: Integers  # (a real's number, one of its actions) -> a gene, and its step
    values: Integers  # a row for the genome, and one for a donor
    scratch: Integers

    def step_by_action(self, genome: Words, gene: int, action: int) -> bool:
        entry, values = self.genes.layout[gene], self.values[0]
        if entry["kind"] == CHOICE:
            return False
        decode(self.genes, genome, values)
        if entry["kind"] == REAL:
            real, step = self.sweep[self.real_numbers[gene], action]
            values[real] = shifted(values[real], step)
        else:
            decisions, source = values[entry["first"] : entry["end"]], gene - entry["first"]
            target = (source + 1 + action // 2) % len(decisions)
            move = INSERTION if action & 1 else REVERSAL if source < target else SWAP
            rearrange(decisions, move, source, target, self.scratch[0])
        encode_values(self.genes, values, genome)
        return True

    def step_randomly(self, genome: Words, gene: int, rng: Words) -> bool:
        if self.genes.layout[gene]["kind"] == CHOICE:
            return False
        decode(self.genes, genome, self.values[0])
        take_random_step(self.genes, self.values[0], gene, self.scratch[0], rng)
        encode_values(self.genes, self.values[0], genome)
        return True

    def borrow_order(self, genome: Words, gene: int, donor: Words, rng: Words) -> bool:
        if self.genes.layout[gene]["kind"] != PERMUTATION:
            return False
        values, other, end = self.values[0], self.values[1], self.genes.layout[gene]["end"]
        decode(self.genes, genome, values)
        decode(self.genes, donor, other)
        cross_orders(values[gene:end], other[gene:end], self.scratch, rng)
        encode_values(self.genes, values, genome)
        return True


def action_counts(layout: np.ndarray, options: Integers) -> Integers:
    """How many actions each gene has."""
    kind, places = layout["kind"], layout["end"] - layout["first"]
    return np.select([kind == REAL, kind == CHOICE], [_REAL_ACTIONS, options - 1], 2 * (places - 1))


def steps_in(space: Space, first_action: Integers, stride: int) -> Steps | NoSteps:
    """The tables for a space whose actions are visited `stride` apart.

    The reals share out their actions, so that a visit to them all goes from the largest steps to
    the smallest. That is a pattern search, whereas a scattered order would waste most of them.
    """
    if space._is_plain:
        return NoSteps()
    is_real, total = space._genes.layout["kind"] == REAL, max(1, int(first_action[-1]))
    reals, inverse = np.flatnonzero(is_real), pow(stride, -1, total)
    actions = (first_action[reals, None] + np.arange(_REAL_ACTIONS)).ravel().tolist()
    turns = [(action * inverse - 1) % total for action in actions]
    powers = range(REAL_BITS - 1, -1, -1)
    sweep = np.zeros((len(turns), 2), np.int64)
    if len(reals):
        sweep[np.argsort(turns)] = [(g, s << p) for p in powers for g in reals for s in (1, -1)]
    values, scratch = np.zeros((2, 2, len(is_real)), np.int64)
    sweep_by_real = sweep.reshape(len(reals), _REAL_ACTIONS, 2)
    return Steps(space._genes, np.cumsum(is_real) - is_real, sweep_by_real, values, scratch)


@generic
def step_by_action(steps: Steps | NoSteps, genome: Words, gene: int, action: int) -> bool:
    """Take one of the gene's actions, or return False if it is an ordinary choice."""
    return False


@generic
def step_randomly(steps: Steps | NoSteps, genome: Words, gene: int, rng: Words) -> bool:
    """Take a random step at the gene, or return False if it is an ordinary choice."""
    return False


@generic
def borrow_order(
    steps: Steps | NoSteps, genome: Words, gene: int, donor: Words, rng: Words
) -> bool:
    """Cross the permutation that starts at the gene with the donor's. False if there is none."""
    return False
