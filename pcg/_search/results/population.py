"""The population: the distinct, typical genomes that a run evaluated."""

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeVar, overload

import numpy as np
from bitarray import bitarray

from pcg._kernels.bits import Floats, Words, copy_words, unpack
from pcg._kernels.genome_set import GenomeSet, genome_set, intern
from pcg._kernels.jit import inlined
from pcg._search.results.diversity import gene_diversity
from pcg._search.spaces.space import Space

MIN_TYPICALITY = 0.75

_Score = TypeVar("_Score", float, Floats)
SCORES = np.dtype([("typicality", np.float64), ("quality", np.float64), ("found_at", np.int64)])
EXTRAS = {"raw": np.float64, "samples": np.int64}


class Member(NamedTuple):
    genome: bitarray
    typicality: float
    quality: float
    fitness: float
    found_at: int  # the evaluation that first found it, counted from 1


class Population:
    """Distinct genomes with their scores, in the order found, or best first for an elite."""

    def __init__(self, space: Space, rows: Words, scores: np.ndarray, **extras: np.ndarray) -> None:
        self._space, self._rows, self._scores = space, rows, scores
        self._extras = extras  # those of EXTRAS that the domain has, with a value for each member

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Member: ...
    @overload
    def __getitem__(self, index: slice) -> "Population": ...
    def __getitem__(self, index: int | slice) -> "Member | Population":
        if isinstance(index, slice):
            return self._take(index)
        typicality, quality, found_at = self._scores[index].item()
        genome = self._space._unpack(self._rows[index])
        return Member(genome, typicality, quality, fitness_of(typicality, quality), found_at)

    def __iter__(self) -> Iterator[Member]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return f"<Population of {len(self):,}>"

    @property
    def fitness(self) -> Floats:
        return fitness_of(self._scores["typicality"], self._scores["quality"])

    def best(self, count: int) -> "Population":
        """The fittest `count` members, best first. Of equals, the one found earlier comes first."""
        fitness = self.fitness
        chosen = np.arange(len(self))
        if 0 < count < len(self):  # sorting everything would take ten times as long
            chosen = np.flatnonzero(fitness >= np.partition(fitness, -count)[-count])
        return self._take(chosen[np.argsort(-fitness[chosen], kind="stable")[: max(0, count)]])

    def elite(self) -> "Population":
        """The fittest tenth, rounded up."""
        return self.best(math.ceil(len(self) / 10))

    def diversity(self) -> float | None:
        """From 0 to 0.25. For bits it is the paper's moment of inertia, the mean of p(1 - p)."""
        if not len(self):
            return None
        if not self._space._is_measured_in_bits:
            return gene_diversity(self._space, self._rows)
        share = sum(bits.sum(axis=0) for bits in self._bit_rows()) / len(self)
        return float(np.mean(share * (1 - share)))

    def _take(self, index: slice | np.ndarray) -> "Population":
        extras = {name: column[index] for name, column in self._extras.items()}
        return Population(self._space, self._rows[index], self._scores[index], **extras)

    def _with(self, **extras: np.ndarray) -> "Population":
        return Population(self._space, self._rows, self._scores, **self._extras | extras)

    def _bit_rows(self) -> Iterator[np.ndarray]:
        """The genomes as rows of zeros and ones, a few megabytes at a time."""
        step = max(1, 4_000_000 // max(64, self._space.bits))
        for start in range(0, len(self), step):
            yield unpack(self._rows[start : start + step], self._space.bits)


class PopulationBuffer(NamedTuple):
    """A population while its run is writing it."""

    genomes: GenomeSet
    scores: np.ndarray
    may_repeat: bool  # if not, no genome need be looked up
    raws: Floats  # empty unless the domain has raw figures


def population_buffer(
    space: Space, capacity: int, *, may_repeat: bool = True, has_raws: bool = False
) -> PopulationBuffer:
    genomes, raws = genome_set(capacity, capacity, space._words), np.zeros(capacity * has_raws)
    return PopulationBuffer(genomes, np.zeros(capacity, SCORES), may_repeat, raws)


def population_of(buffer: PopulationBuffer, space: Space) -> Population:
    size = buffer.genomes.size[0]
    extras = {"raw": buffer.raws[:size]} if len(buffer.raws) else {}
    return Population(space, buffer.genomes.rows[:size], buffer.scores[:size], **extras)


@inlined
def fitness_of(typicality: _Score, quality: _Score) -> _Score:
    return (typicality + quality) / 2


@inlined
def record(
    buffer: PopulationBuffer,
    genome: Words,
    typicality: float,
    quality: float,
    raw: Floats,
    found_at: int,
) -> None:
    """Add the genome to the population if it is typical enough and not there already."""
    if typicality >= MIN_TYPICALITY:
        member, is_new = buffer.genomes.size[0], True
        if buffer.may_repeat:
            member, is_new = intern(buffer.genomes, genome, member)
        else:
            copy_words(buffer.genomes.rows[member], genome)
            buffer.genomes.size[0] += 1
        if is_new:
            scores = buffer.scores[member]
            scores["typicality"] = typicality
            scores["quality"] = quality
            scores["found_at"] = found_at
            if len(raw):
                buffer.raws[member] = raw[0]
