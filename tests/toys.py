"""A domain small enough to reason about."""

import numpy as np
from numba import njit

from pcg._bits import count_bits
from pcg._domain import Domain, Fitness
from pcg._space import Space


@njit
def _evaluate(data, genome):
    bits, calls = data
    calls[0] += 1
    return 0.75 if genome[0] & np.uint64(1) else 0.74, count_bits(genome) / bits


class Ones(Domain):
    """Quality is the share of ones. Only genomes that start with a one are typical."""

    def __init__(self, bits):
        self.bits = bits
        self.calls = np.zeros(1, np.int64)

    @property
    def space(self):
        return Space.of_bits(self.bits)

    def fitness(self):
        return Fitness(_evaluate, (self.bits, self.calls))
