"""Descriptors: two numbers from 0 to 1 that place a genome on a grid of kinds of content."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Floats, Integers, Words
from pcg._kernels.jit import inlined, kernel
from pcg._search.genes import Genes, decode, option_count

BINS = 32  # along each descriptor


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


def grid_figures(descriptors: Floats, fitness: Floats) -> dict[str, float]:
    """Coverage, the share of cells with a genome, and QD-score, the sum of their best fitness."""
    best = np.full(BINS**2, -1.0)
    _keep_best(descriptors, np.ascontiguousarray(fitness), best)
    return {"coverage": float(np.mean(best >= 0)), "qd_score": float(best[best >= 0].sum())}


@kernel
def _keep_best(descriptors: Floats, fitness: Floats, best: Floats) -> None:
    for i in range(len(fitness)):
        cell = cell_of(descriptors[i, 0], descriptors[i, 1], BINS)
        best[cell] = max(best[cell], fitness[i])
