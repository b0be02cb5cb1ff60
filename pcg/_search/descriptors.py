"""Descriptors: named numbers that say what kind of content a genome is.

The first few, each as a share of its range, place a genome in an archive. A kernel returns a pair
of them, and leaves any further ones in an array.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Floats, Integers, Words
from pcg._kernels.jit import kernel
from pcg._search.archive import Archive
from pcg._search.spaces.genes import Genes, decode, option_count

ROUNDING = 1e-6  # enough for sums of single-precision numbers
HALVES, UNNAMED = ("first_half", "second_half"), ("first", "second")
_BLOCK = 1 << 16  # genomes that are placed at once, since a population may have millions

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

    def can_place(self, archive: Archive) -> bool:
        """Whether the first few descriptors give every genome a cell."""
        count = archive.descriptors
        for name, values in [*self.columns().items()][:count]:
            is_stray = name not in self.declared and _count_outside(values, 0, 1)
            if is_stray or np.isnan(values).any():
                return False
        is_short = len(self.table) and count > max(2, len(self.names))
        return bool(self.names and not is_short)

    def places(self, archive: Archive) -> np.ndarray:
        """Each genome's cell. A second descriptor is 0 where there is only one."""
        used = self.names[: (count := archive.descriptors)]
        low, high = np.array([self.declared.get(name, (0, 1)) for name in used]).T
        places = np.zeros(len(self.table), np.int32)
        for start in range(0, len(places), _BLOCK):
            block = self.table[start : start + _BLOCK, :count]
            shares = np.zeros((len(block), count))
            shares[:, : len(used)] = ((block - low) / (high - low)).clip(0, 1)
            places[start : start + _BLOCK] = archive._places(shares)
        return places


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
