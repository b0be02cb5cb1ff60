"""The steady-state breeding pool that the GA and GP share."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within, whole_number
from pcg._base.options import option
from pcg._kernels.bits import Floats, Integers, Words, copy_words, equal_words
from pcg._kernels.genome_set import digest
from pcg._kernels.jit import inlined
from pcg._kernels.random import below
from pcg._search.searcher import Searcher


class Pool(NamedTuple):
    members: np.ndarray  # a row each: words or gene values
    fitness: Floats
    recent: Integers  # a member's hash -> its row, unless another has taken the slot since
    size: Integers  # one element, so that kernels can change it
    rng: Words
    tournament: int
    crossover: float


@dataclass(frozen=True, kw_only=True)
class Breeder(Searcher):
    takes_batches = True

    population: int = option(1000, "the most individuals that breed")
    crossover: float = option(0.5, "the chance that a child has two parents")
    tournament: int = option(2, "individuals drawn to choose each parent, and who dies")

    def __post_init__(self) -> None:
        whole_number("population", self.population, 1, 1_000_000)
        number_within("crossover", self.crossover, 0, 1)
        whole_number("tournament", self.tournament, 1, 1000)

    def pool(self, width: int, dtype: type, rng: Words) -> Pool:
        return Pool(
            members=np.zeros((self.population, width), dtype),
            fitness=np.zeros(self.population),
            recent=np.zeros(8 << self.population.bit_length(), np.int64),
            size=np.zeros(1, np.int64),
            rng=rng,
            tournament=int(self.tournament),
            crossover=float(self.crossover),
        )


@inlined
def is_full(pool: Pool) -> bool:
    return bool(pool.size[0] == len(pool.fitness))


@inlined
def choose_parent(pool: Pool) -> int:
    return _tournament(pool, 1.0)


@inlined
def admit(pool: Pool, member: np.ndarray, fitness: float) -> None:
    """Put a member in a free row, or else in place of a tournament's loser that is no fitter.

    A full pool rejects copies, since a pool of clones spends its budget on repeats.
    """
    slot = digest(member) & len(pool.recent) - 1
    if is_full(pool):
        row = _tournament(pool, -1.0)
        if fitness < pool.fitness[row] or equal_words(pool.members[pool.recent[slot]], member):
            return
    else:
        row = pool.size[0]
        pool.size[0] += 1
    copy_words(pool.members[row], member)
    pool.fitness[row], pool.recent[slot] = fitness, row


@inlined
def _tournament(pool: Pool, sign: float) -> int:
    best, best_score = 0, -2.0
    for _ in range(pool.tournament):
        entrant = below(pool.rng, len(pool.fitness))
        score = sign * pool.fitness[entrant]
        best, best_score = (entrant, score) if score > best_score else (best, best_score)
    return best
