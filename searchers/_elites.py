"""The best genome in each cell of an archive. They lie in slots, in the order of filling."""

import math
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Floats, Integers, Words, copy_words
from pcg._kernels.jit import inlined
from pcg._kernels.random import below
from pcg._search.archive import Archive, Cells, cell_of, squared_gap

NO_SLOT = -1


class Elites(NamedTuple):
    cells: Cells
    slots: Integers  # cell -> its slot
    genomes: Words
    fitness: Floats
    shares: Floats  # each descriptor, as a share of its range
    size: Integers  # one element, so that kernels can change it


def no_elites(archive: Archive, words: int, budget: int) -> Elites:
    most = min(archive.cells, budget)
    genomes, shares = np.zeros((most, words), np.uint64), np.zeros((most, archive.descriptors))
    slots, size = np.full(archive.cells, NO_SLOT), np.zeros(1, np.int64)
    return Elites(archive._cells, slots, genomes, np.zeros(most), shares, size)


@inlined
def offer(elites: Elites, genome: Words, fitness: float, shares: Floats) -> tuple[int, float]:
    """Keep the genome if it is its cell's fittest. A tie replaces, to drift over plateaus.

    Returns its slot or NO_SLOT, and what it added to the QD-score.
    """
    cell = cell_of(elites.cells, shares)
    if elites.slots[cell] == NO_SLOT:
        elites.slots[cell] = elites.size[0]
        elites.size[0] += 1
    slot = elites.slots[cell]
    gain = fitness - elites.fitness[slot]
    if gain < 0:
        return NO_SLOT, 0.0
    copy_words(elites.genomes[slot], genome)
    copy_words(elites.shares[slot], shares)
    elites.fitness[slot] = fitness
    return slot, gain


@inlined
def any_slot(elites: Elites, rng: Words) -> int:
    return below(rng, elites.size[0])


@inlined
def slot_near(elites: Elites, slot: int, draws: int, rng: Words) -> int:
    """The nearest other elite of so many, by its descriptors."""
    nearest, least = slot, math.inf
    for _ in range(draws):
        other = any_slot(elites, rng)
        gap = squared_gap(elites.shares[slot], elites.shares[other])
        if gap < least and other != slot:
            nearest, least = other, gap
    return nearest
