"""What a search needs from a domain."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from bitarray import bitarray

from pcg._bits import Words
from pcg._drawing.canvas import Drawing
from pcg._space import Space


class Fitness(NamedTuple):
    """A kernel from `(data, genome)` to typicality and quality, both from 0 to 1."""

    evaluate: Callable[[Any, Words], tuple[float, float]]
    data: Any


class Domain(ABC):
    """A space of genomes and their worth. A subclass is a dataclass whose fields are options."""

    @property
    @abstractmethod
    def space(self) -> Space: ...

    @abstractmethod
    def fitness(self) -> Fitness:
        """The compiled fitness, with scratch memory that belongs to the caller alone."""

    def evaluate(self, genome: bitarray) -> tuple[float, float]:
        """The genome's typicality and quality."""
        evaluate, data = self.fitness()
        return evaluate(data, self.space.pack(genome))

    def canonical(self, genome: bitarray) -> Hashable:
        """A key that is equal for genomes that make the same content."""
        return genome.to01()

    def text(self, genome: bitarray) -> str:
        return genome.to01()

    def draw(self, genome: bitarray) -> Drawing | None:
        """A picture of the content, where the domain has one."""
        return None
