"""The interface that a search needs from a domain."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray
from PIL.Image import Image

from pcg._base.errors import InputError
from pcg._drawing.canvas import Drawing
from pcg._drawing.mosaic import mosaic
from pcg._kernels.bits import Floats, Integers, Words
from pcg._kernels.jit import Callback, bind
from pcg._search.archive import USUAL, Archive, checked_archive
from pcg._search.descriptors import (
    HALVES,
    UNNAMED,
    Descriptors,
    GeneReader,
    describe_genes,
)
from pcg._search.results.population import MIN_TYPICALITY
from pcg._search.scores import Raw, Scoring, scoring_of, without_rounding
from pcg._search.sets.distance import Measure
from pcg._search.spaces.space import Space
from pcg._workers.workers import Workers

NO_WAY_BACK = "This domain cannot turn content into a genome. Start from a genome instead."


class Fitness(NamedTuple):
    """A kernel from `(data, genome)` to typicality and quality, both from 0 to 1."""

    evaluate: Callable[[Any, Words], tuple[float, float]]
    data: Any
    errors: Sequence[BaseException] = ()  # filled by Python code that the kernel calls

    @property
    def raw(self) -> Floats:
        """Where the kernel leaves the raw figure of its last call. It is empty if there is none."""
        return getattr(self.data, "raw", np.zeros(0))

    def of_each(self, genomes: Words) -> Floats:
        """The scores, shaped [genomes, 2]. It stops at the first NaN, and later rows stay NaN."""
        rows, pairs = np.ascontiguousarray(genomes), np.full((len(genomes), 2), np.nan)
        example = np.zeros(rows.shape[1], np.uint64)
        bind(_apply, Callback(self.evaluate, (self.data, example)), self.data, rows, pairs)()
        return pairs


def _apply(
    evaluate: Callable[[Any, Words], tuple[float, float]], data: Any, rows: Words, pairs: Floats
) -> None:
    for i in range(len(rows)):
        first, second = evaluate(data, rows[i])
        pairs[i, 0], pairs[i, 1] = without_rounding(first), without_rounding(second)
        if np.isnan(pairs[i, 0]):
            return


class Contents(NamedTuple):
    """Every distinct piece of content that a census counts, a row each."""

    keys: Integers
    scores: Floats  # typicality and quality
    texts: Callable[[Integers], list[str]]  # of these rows, a line each


class Domain(ABC):
    """A space of genomes and their fitness. A subclass is a dataclass whose fields are options."""

    space: Space
    min_typicality = MIN_TYPICALITY  # the least that `generate` keeps
    min_quality = 0.0  # likewise, by default
    ffes_per_result = 1000  # in the default budget of `generate`
    is_costly = False  # if true, a search uses every core by default
    is_noisy = False  # if true, a run evaluates promising genomes again
    is_constrained = False  # if true, a typicality below LEAST_VALID marks invalid content
    raw: Raw | None = None  # the scale of the raw figure, if the fitness has one
    descriptor_names = UNNAMED  # of the pair, where a subclass has its own `describer`
    further_shares: Floats = np.zeros(0)  # where that leaves any descriptors after the pair
    archive = USUAL

    @abstractmethod
    def fitness(self) -> Fitness:
        """The compiled fitness, with scratch memory that belongs to the caller alone."""

    def scoring(self) -> Scoring:
        return scoring_of(self.raw, self.is_constrained)

    def describer(self) -> Fitness:
        """A kernel that returns a genome's two descriptors, in the same form as `fitness`."""
        values = np.zeros(len(self.space._genes.layout), np.int64)
        return Fitness(describe_genes, GeneReader(self.space._genes, values))

    def archive_for(self, wanted: Any) -> Archive:
        """The archive that a user asks for, or else the domain's own."""
        archive = checked_archive(wanted, self.archive)
        if archive.descriptors > 2 + len(self.further_shares):
            raise InputError(f"{archive} needs more descriptors than the domain's two.")
        return archive

    def describe(self, genomes: Words) -> Descriptors:
        """All the descriptors of each of these genomes, by name."""
        describer = self.describer()
        return Descriptors(self._pair_names(describer), describer.of_each(genomes))

    def latest_descriptors(self, describer: Fitness, pair: Floats) -> dict[str, float]:
        """All the descriptors of the genome for which `describer` has just returned `pair`."""
        return dict(zip(self._pair_names(describer), pair.tolist(), strict=True))

    def _pair_names(self, describer: Fitness) -> tuple[str, str]:
        return HALVES if describer.evaluate is describe_genes else self.descriptor_names

    def raw_fitness(self, quality: float) -> float | None:
        """The raw measure behind a quality that was squashed into 0..1, or None if it was not."""
        return self.raw.worst + quality * (self.raw.best - self.raw.worst) if self.raw else None

    def census_scope(self) -> dict[str, Any]:
        """The settings that decide a census. Domains with equal ones can share it."""
        raise InputError("This domain has no census. Only pentominoes do.")

    def census(self, workers: Workers, progress: Callable[[float], None]) -> Contents:
        raise NotImplementedError

    def census_keys(self, genomes: Words) -> Integers:
        """Each genome's content, as a key of the census."""
        raise NotImplementedError

    def evaluate(self, genome: bitarray) -> tuple[float, float]:
        """The genome's typicality and quality."""
        fitness = self.fitness()
        return fitness.evaluate(fitness.data, self.space._pack(genome))

    def canonical(self, genome: bitarray) -> Hashable:
        """A key that is equal for genomes that make the same content."""
        return str(self.space.decode(genome))

    @property
    def has_canonical(self) -> bool:
        """Whether `canonical` knows more than the genes do."""
        return type(self).canonical is not Domain.canonical

    def text(self, genome: bitarray) -> str:
        return genome.to01()

    def draw(self, genome: bitarray) -> Drawing:
        return draw_bits(genome)

    def sprite(self, genome: bitarray) -> Image | None:
        """The content as RGBA pixels that a game can load, or None if it is not pixel art."""
        return None

    def content(self, genome: bitarray) -> Any:
        """The content, as JSON can hold it."""
        decoded = self.space.decode(genome)
        return decoded.tolist() if isinstance(decoded, bitarray) else decoded

    def genome_of(self, content: Any) -> bitarray:
        """A genome that makes this content. Raises InputError if there is none."""
        if type(self).content is not Domain.content:
            raise InputError(NO_WAY_BACK)
        return self.space.encode(content)

    def for_genomes_of(self, bits: int) -> "Domain":
        """The domain that reads a saved run's genomes, where its default encoding has changed."""
        return self

    def measure(self) -> Measure | None:
        """How far apart two genomes are. With None, the genes decide."""
        return None


def draw_bits(genome: bitarray) -> Drawing:
    """Draw the genome's bits row by row, in a grid that is as nearly square as possible."""
    columns = math.isqrt(len(genome) - 1) + 1
    cells = genome.unpack() + bytes(-len(genome) % columns)
    return mosaic(np.frombuffer(cells, np.uint8).reshape(-1, columns))
