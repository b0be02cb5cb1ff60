"""The population: the distinct, typical genomes that a run evaluated."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from bitarray import bitarray

from pcg._bits import Floats, Words, unpack
from pcg._genome_set import GenomeSet, genome_set, intern
from pcg._jit import inlined
from pcg._space import Space

MIN_TYPICALITY = 0.75

_Score = TypeVar("_Score", float, Floats)
_SCORES = np.dtype([("typicality", np.float64), ("quality", np.float64), ("found_at", np.int64)])


class Member(NamedTuple):
    genome: bitarray
    typicality: float
    quality: float


@dataclass(frozen=True, eq=False)
class Population:
    """Genomes with their scores, and the evaluation (counted from 1) that first found each."""

    space: Space
    rows: Words
    scores: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Member]:
        for row, (typicality, quality, _) in zip(self.rows, self.scores.tolist(), strict=True):
            yield Member(self.space.unpack(row), typicality, quality)

    @property
    def fitness(self) -> Floats:
        return fitness_of(self.scores["typicality"], self.scores["quality"])

    def elite(self) -> "Population":
        """The fittest tenth, rounded up, best first. Of equals, the earlier find leads."""
        best = np.argsort(-self.fitness, kind="stable")[: math.ceil(len(self) / 10)]
        return Population(self.space, self.rows[best], self.scores[best])

    def diversity(self) -> float | None:
        """The moment of inertia over N x B: the mean over bits of p(1 - p), at most 0.25."""
        if not len(self):
            return None
        share = unpack(self.rows, self.space.bits).mean(axis=0)
        return float(np.mean(share * (1 - share)))


class Ledger(NamedTuple):
    """A population while its run is writing it."""

    genomes: GenomeSet
    scores: np.ndarray


def ledger(space: Space, capacity: int) -> Ledger:
    return Ledger(genome_set(capacity, space.words), np.zeros(capacity, _SCORES))


def population_of(book: Ledger, space: Space) -> Population:
    size = book.genomes.size[0]
    return Population(space, book.genomes.rows[:size], book.scores[:size])


@inlined
def fitness_of(typicality: _Score, quality: _Score) -> _Score:
    return (typicality + quality) / 2


@inlined
def record(book: Ledger, genome: Words, typicality: float, quality: float, found_at: int) -> None:
    if typicality >= MIN_TYPICALITY:
        member, is_new = intern(book.genomes, genome)
        if is_new:
            scores = book.scores[member]
            scores["typicality"] = typicality
            scores["quality"] = quality
            scores["found_at"] = found_at
