"""Descriptors: named numbers that say what kind of content a genome is.

The first two, each as a share of its range, are the pair that places a genome on a grid.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Floats, Integers, Words
from pcg._kernels.jit import inlined, kernel
from pcg._search.spaces.genes import Genes, decode, option_count

BINS = 32  # along each descriptor
ROUNDING = 1e-6  # enough for sums of single-precision numbers
HALVES, UNNAMED = ("first_half", "second_half"), ("first", "second")

Range = tuple[float, float]


class Descriptors(NamedTuple):
    """The descriptors of some genomes."""

    names: Sequence[str] = ()
    table: Floats = np.zeros((0, 0))  # genome, descriptor -> its value
    declared: Mapping[str, Range] = {}  # any other descriptor should lie from 0 to 1

    def columns(self) -> dict[str, Floats]:
        return dict(zip(self.names, self.table.T, strict=True))

    def ranges(self) -> dict[str, Range]:
        """Each one's declared range, or else 0 to 1, widened if its values lie further out."""
        return {n: self.declared.get(n) or _range_of(v) for n, v in self.columns().items()}

    def strays(self) -> dict[str, int]:
        """How many values lie outside each declared range, for those that have any."""
        columns = self.columns()
        counts = {
            name: _count_outside(columns[name], *ends) for name, ends in self.declared.items()
        }
        return {name: count for name, count in counts.items() if count}

    def cells(self) -> np.ndarray | None:
        """Each genome's cell of the grid, or None if the first two do not give every one a cell."""
        cells = np.zeros(len(self.table), np.int16)
        for (name, values), step in zip(self.columns().items(), (BINS, 1), strict=False):
            if np.isnan(values).any() or (
                name not in self.declared and _count_outside(values, 0, 1)
            ):
                return None
            low, high = self.declared.get(name, (0, 1))
            cells += ((values - low) / (high - low) * BINS).clip(0, BINS - 1).astype(
                np.int16
            ) * step
        return cells if self.names else None


def is_outside(values: Floats, low: float, high: float) -> np.ndarray:
    """Whether each value lies outside a range, by more than rounding."""
    slack = ROUNDING * (high - low)
    return (values < low - slack) | (values > high + slack)


def _count_outside(values: Floats, low: float, high: float) -> int:
    return int(np.count_nonzero(is_outside(values, low, high)))


def _range_of(values: Floats) -> Range:
    if not _count_outside(values, 0, 1):
        return 0.0, 1.0
    finite = values[np.isfinite(values)]
    return float(finite.min(initial=0)), float(finite.max(initial=1))


class GeneReader(NamedTuple):
    genes: Genes
    values: Integers


@kernel
def describe_genes(reader: GeneReader, genome: Words) -> tuple[float, float]:
    """The default descriptors: each half of the genes' mean value, as a share of its range."""
    genes, values = reader.genes, reader.values
    decode(genes, genome, values)
    half = (len(values) + 1) // 2
    first = second = 0.0
    for gene in range(len(values)):
        share = values[gene] / max(1, option_count(genes, gene, values) - 1)
        first += share * (gene < half)
        second += share * (gene >= len(values) - half)
    return first / half, second / half


@inlined
def cell_of(first: float, second: float, bins: int) -> int:
    return min(int(first * bins), bins - 1) * bins + min(int(second * bins), bins - 1)


def grid_figures(
    cells: np.ndarray, fitness: Floats, sizes: Sequence[int]
) -> list[dict[str, float]]:
    """Coverage and QD-score of the first so many genomes, for each of some rising sizes.

    Coverage is the share of cells with a genome, and QD-score the sum of their best fitness.
    """
    best, figures = np.full(BINS**2, -1.0), []
    for start, stop in zip([0, *sizes], sizes, strict=False):
        np.maximum.at(best, cells[start:stop], fitness[start:stop])
        filled = best[best >= 0]
        figures.append({"coverage": len(filled) / len(best), "qd_score": float(filled.sum())})
    return figures
