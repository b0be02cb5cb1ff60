"""CMA-ES from the cmaes library, with restarts that double its population (IPOP).

It searches a coordinate for each gene. A coordinate is folded into 0..1, which needs no bounds,
and then scaled to a real, rounded down to an option, or sorted with others into a permutation.
"""

from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
from bitarray import bitarray

from pcg._base.errors import number_within, whole_number
from pcg._base.options import limit, option
from pcg._kernels.bits import Floats, Words
from pcg._search.adapters.searcher import NOT_YET, UserSearcher
from pcg._search.searcher import MAX_BATCH, Search, Searcher
from pcg._search.spaces.choices import Permutation, size_of
from pcg._search.spaces.genes import read_order, write_order
from pcg._search.spaces.space import Space

_FULL_COVARIANCE = 100  # coordinates, at most; beyond that, the library's diagonal variant
_START_SHARE = 0.25  # of sigma, around a start genome
_FLAT_GENERATIONS = 5  # in a row, whose children all tie, before a restart
_BYTES = 40  # for each coordinate of a generation, with the library's working copies


@dataclass(frozen=True, kw_only=True)
class CMA(Searcher):
    """CMA-ES with restarts, for real genes. It rounds to any others."""

    takes_batches = True

    sigma: float = option(0.2, "the first step size, as a share of each gene's range")
    population: int | None = limit("children in each generation; by default 4 + 3 ln(genes)")

    def __post_init__(self) -> None:
        number_within("sigma", self.sigma, 1e-9, 1)
        if self.population is not None:
            whole_number("population", self.population, 4, MAX_BATCH)

    def memory(self, space: Space, budget: int) -> int:
        return _BYTES * min(self.population or 0, budget) * len(space._genes.layout)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        options = {"sigma": self.sigma, "population": self.population}
        return UserSearcher(_Strategy, options).start(space, budget, rng)


class _Coordinates:
    """Converts between genomes and the points that the library works on."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._orders = [
            slice(span.start, span.stop)
            for choice, span in zip(space.choices, space._spans, strict=True)
            if isinstance(choice, Permutation)
        ]
        lengths = [len(span) for span in space._spans]
        sizes = [c.n if isinstance(c, Permutation) else size_of(c) for c in space.choices]
        self._sizes = np.repeat(sizes, lengths)

    def genome_at(self, point: Floats) -> bitarray:
        shares = np.abs((point[: len(self._sizes)] + 1) % 2 - 1)
        values = np.minimum(shares * self._sizes, self._sizes - 1).astype(np.int64)
        for span in self._orders:
            read_order(np.argsort(shares[span], kind="stable"), values[span])
        return self._space._genome_of(values)

    def point_of(self, genome: bitarray) -> Floats:
        values = np.array(self._space._choices(genome))
        for span in self._orders:
            write_order(values[span].copy(), values[span])
            values[span] = np.argsort(values[span])
        return np.resize((values + 0.5) / self._sizes, max(2, len(values)))  # the library needs two


class _Strategy:
    """Searches from the best of the start genomes, which are told first, or from a random one."""

    def __init__(
        self, space: Space, rng: np.random.Generator, sigma: float, population: int | None
    ) -> None:
        self._space, self._rng, self._coordinates = space, rng, _Coordinates(space)
        self._sigma, self._population = sigma, population
        self._starts_left = len(space.starts)
        self._best = -1.0, bitarray()
        self._optimiser: Any = None
        self._untold: deque[Floats] = deque()
        self._generation: list[tuple[Floats, float]] = []
        self._flat = self._restarts = 0
        if not self._starts_left:
            self._begin(space.sample(rng), sigma, population)

    def ask(self) -> object:
        handed_out = len(self._untold) + len(self._generation)
        if self._starts_left or handed_out == self._optimiser.population_size:
            return NOT_YET
        self._untold.append(self._optimiser.ask())
        return self._coordinates.genome_at(self._untold[-1])

    def tell(self, genome: bitarray, fitness: float) -> None:
        self._best = max(self._best, (fitness, genome), key=lambda pair: pair[0])
        if self._starts_left:
            self._starts_left -= 1
            if not self._starts_left:
                self._begin(self._best[1], _START_SHARE * self._sigma, self._population)
            return
        self._generation.append((self._untold.popleft(), -fitness))
        if len(self._generation) == self._optimiser.population_size:
            self._end_generation()

    def _end_generation(self) -> None:
        generation, self._generation = self._generation, []
        self._flat = self._flat + 1 if len({loss for _, loss in generation}) == 1 else 0
        self._optimiser.tell(generation)
        if self._flat == _FLAT_GENERATIONS or self._optimiser.should_stop():
            self._restart(len(generation))

    def _restart(self, population: int) -> None:
        """With start genomes, every other restart returns to the best, lest they be lost."""
        self._restarts += 1
        if self._space.starts and self._restarts % 2 == 0:
            self._begin(self._best[1], _START_SHARE * self._sigma, self._population)
            return
        has_climbed = self._optimiser.generation > self._flat  # if not, it only needs a new place
        population = min(population << has_climbed, MAX_BATCH)
        self._begin(self._space.sample(self._rng), self._sigma, population)

    def _begin(self, genome: bitarray, sigma: float, population: int | None) -> None:
        import cmaes  # slow to import, and no other searcher needs it

        mean, seed = self._coordinates.point_of(genome), int(self._rng.integers(2**32))
        variant = cmaes.CMA if len(mean) <= _FULL_COVARIANCE else cmaes.SepCMA
        self._optimiser = variant(mean, sigma, seed=seed, population_size=population)
        self._flat = 0
