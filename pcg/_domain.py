"""What a search needs from a domain."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray

from pcg._bits import Words
from pcg._drawing.canvas import Drawing
from pcg._drawing.mosaic import mosaic
from pcg._space import Space


class Fitness(NamedTuple):
    """A kernel from `(data, genome)` to typicality and quality, both from 0 to 1."""

    evaluate: Callable[[Any, Words], tuple[float, float]]
    data: Any
    errors: Sequence[BaseException] = ()  # filled by Python code that the kernel calls


class Domain(ABC):
    """A space of genomes and their worth. A subclass is a dataclass whose fields are options."""

    space: Space

    @abstractmethod
    def fitness(self) -> Fitness:
        """The compiled fitness, with scratch memory that belongs to the caller alone."""

    def evaluate(self, genome: bitarray) -> tuple[float, float]:
        """The genome's typicality and quality."""
        fitness = self.fitness()
        return fitness.evaluate(fitness.data, self.space._pack(genome))

    def canonical(self, genome: bitarray) -> Hashable:
        """A key that is equal for genomes that make the same content."""
        return str(self.space.decode(genome))

    def text(self, genome: bitarray) -> str:
        return genome.to01()

    def draw(self, genome: bitarray) -> Drawing:
        """A picture of the content."""
        return draw_bits(genome)


def draw_bits(genome: bitarray) -> Drawing:
    """The bits themselves, row by row, as nearly square as they will go."""
    columns = math.isqrt(len(genome) - 1) + 1
    cells = genome.unpack() + bytes(-len(genome) % columns)
    return mosaic(np.frombuffer(cells, np.uint8).reshape(-1, columns))
