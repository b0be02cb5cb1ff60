"""How varied a set of genomes is, with each gene taken as what it is. See docs/search.md."""

import numpy as np

from pcg._kernels.bits import Integers, Words, popcount
from pcg._kernels.jit import kernel
from pcg._search.spaces.choices import size_of
from pcg._search.spaces.genes import (
    PERMUTATION,
    REAL,
    TOP_LEVEL,
    Genes,
    decode,
    is_tree,
    subtree_end,
    write_order,
)
from pcg._search.spaces.space import Space

_APART = 1 / 8  # the share of two genomes that must differ


def gene_diversity(space: Space, rows: Words) -> float:
    """The mean over the genes of a figure from 0 to 0.25, which for a bit is p(1 - p)."""
    table, options = _table_of(space, rows), _options_of(space)
    figures = []
    for column, count, kind in zip(table.T, options, space._genes.layout["kind"], strict=True):
        if kind == REAL:
            figures.append(np.var(column / TOP_LEVEL))
        elif count > 1 and column.min() != _absent(space):
            shares = np.unique(column, return_counts=True)[1] / len(column)
            figures.append((1 - shares @ shares) / (1 - 1 / count) / 4)
    return float(np.mean(figures)) if figures else 0.0


def distant_rows(space: Space, rows: Words, limit: int) -> Integers:
    """The indexes of up to `limit` rows, each far from all that were kept before it."""
    kept, rows = np.zeros(limit, np.int64), np.ascontiguousarray(rows)
    if space._is_measured_in_bits:
        return kept[: _keep_distant_bits(rows, int(np.ceil(_APART * space.bits)), kept)]
    table, is_real = _table_of(space, rows), space._genes.layout["kind"] == REAL
    sizes = ((table != _absent(space)) & (_options_of(space) > 1)).sum(axis=1)
    return kept[: _keep_distant_genes(table, is_real, _APART * np.maximum(1, sizes), kept)]


def _table_of(space: Space, rows: Words) -> np.ndarray:
    """A row of values for each genome, with its permutations written out."""
    table = np.zeros((len(rows), len(space._genes.layout)), np.uint32)
    _fill(space._genes, np.ascontiguousarray(rows), np.zeros(table.shape[1], np.int64), table)
    return table


def _absent(space: Space) -> int:
    """The value of a node beyond the end of a tree. No gene of any other space has it."""
    return len(space._symbols) or -1


def _options_of(space: Space) -> Integers:
    """How many values each column of the table can have."""
    if space._symbols:
        return np.full(len(space.choices), len(space._symbols) + 1)
    is_order = space._genes.layout["kind"] == PERMUTATION
    counts = (
        len(span) if is_order[span.start] else size_of(choice)
        for choice, span in zip(space.choices, space._spans, strict=True)
        for _ in span
    )
    return np.fromiter(counts, np.int64)


@kernel
def _fill(genes: Genes, rows: Words, values: Integers, table: np.ndarray) -> None:
    for row in range(len(rows)):
        decode(genes, rows[row], values)
        used = subtree_end(genes, 0, values) if is_tree(genes) else len(values)
        for gene in range(len(values)):
            entry = genes.layout[gene]
            if entry["kind"] != PERMUTATION:
                table[row, gene] = values[gene] if gene < used else len(genes.arities)
            elif gene == entry["first"]:
                write_order(values[gene : entry["end"]], table[row, gene : entry["end"]])


@kernel
def _keep_distant_genes(
    table: np.ndarray, is_real: np.ndarray, enough: np.ndarray, kept: Integers
) -> int:
    count = 0
    for row in range(len(table)):
        is_distant = True
        for other in kept[:count]:
            distance, least = 0.0, max(enough[row], enough[other])
            for gene in range(table.shape[1]):
                gap = abs(float(table[row, gene]) - float(table[other, gene]))
                # Two random reals lie a third of their range apart, as in `gene_distance`.
                distance += 3 * gap / TOP_LEVEL if is_real[gene] else min(gap, 1.0)
                if distance >= least:
                    break
            if distance < least:
                is_distant = False
                break
        if is_distant and count < len(kept):
            kept[count] = row
            count += 1
    return count


@kernel
def _keep_distant_bits(rows: Words, least: int, kept: Integers) -> int:
    count = 0
    for row in range(len(rows)):
        is_distant = True
        for other in range(count):
            distance = 0
            for w in range(rows.shape[1]):
                distance += popcount(rows[row, w] ^ rows[kept[other], w])
            if distance < least:
                is_distant = False
                break
        if is_distant and count < len(kept):
            kept[count] = row
            count += 1
    return count
