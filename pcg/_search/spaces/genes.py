"""A space as kernels see it: a sequence of decisions, each with its place in the bitstring.

An expression tree is unrolled in prefix order. Its symbols are sorted by arity, so those that
still fit the size limit are always the first few. Decisions after the last leaf have one option.

A real is one gene, whose options are evenly spaced over its range. A permutation of n items is the
n decisions of a Fisher-Yates shuffle, which spell each order in exactly one way.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import ZERO, Floats, Integers, Words, number_at, set_number
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below

CHOICE, REAL, PERMUTATION = range(3)
REAL_BITS = 32
TOP_LEVEL = (1 << REAL_BITS) - 1  # a real's value at the high end of its range

GENE = np.dtype(
    [
        ("start", np.int64),
        ("width", np.int64),
        ("parent", np.int64),  # the gene that its options depend on, or -1
        ("first_size", np.int64),  # where its numbers of options start in `sizes`
        ("end", np.int64),  # just past the last gene that depends on it, or of its permutation
        ("kind", np.int64),
        ("first", np.int64),  # itself, or the first gene of its permutation
        ("low", np.float64),  # of a real
        ("high", np.float64),
    ]
)


class Genes(NamedTuple):
    layout: np.ndarray
    sizes: Integers  # in a tree: spare nodes -> how many symbols fit
    arities: Integers  # empty unless the space is one of trees


@inlined
def is_tree(genes: Genes) -> bool:
    return len(genes.arities) > 0


@inlined
def option_count(genes: Genes, gene: int, earlier: Integers) -> int:
    """How many options `gene` has, given the values of the genes before it."""
    if is_tree(genes):
        unfilled = 1
        for before in range(gene):
            unfilled += genes.arities[earlier[before]] - 1
            if unfilled == 0:
                return 1
        return int(genes.sizes[len(genes.layout) - gene - unfilled])
    entry = genes.layout[gene]
    offset = earlier[entry["parent"]] if entry["parent"] >= 0 else 0
    return int(genes.sizes[entry["first_size"] + offset])


@inlined
def subtree_end(genes: Genes, root: int, values: Integers) -> int:
    if not is_tree(genes):
        return int(genes.layout[root]["end"])
    end, unfilled = root, 1
    while unfilled:
        unfilled += genes.arities[values[end]] - 1
        end += 1
    return end


@inlined
def choose_randomly(genes: Genes, values: Integers, start: int, stop: int, rng: Words) -> None:
    for gene in range(start, stop):
        values[gene] = below(rng, option_count(genes, gene, values))


@kernel
def decode(genes: Genes, genome: Words, values: Integers) -> None:
    for gene in range(len(genes.layout)):
        start, width = genes.layout[gene]["start"], genes.layout[gene]["width"]
        number = number_at(genome, start, width) if width else 0
        options = option_count(genes, gene, values)
        values[gene] = number if number < options else number % options


@inlined
def encode(genes: Genes, values: Integers, genome: Words) -> None:
    for w in range(len(genome)):
        genome[w] = ZERO
    for gene in range(len(genes.layout)):
        start, width = genes.layout[gene]["start"], genes.layout[gene]["width"]
        if width:
            set_number(genome, start, width, values[gene])


@inlined
def write_order(decisions: Integers, order: np.ndarray) -> None:
    """Write the permutation that a shuffle makes with these decisions."""
    for i in range(len(decisions)):
        order[i] = i
    for i in range(len(decisions)):
        other = i + decisions[i]
        order[i], order[other] = order[other], order[i]


@inlined
def read_order(order: Integers, decisions: Integers) -> None:
    """Find the decisions that make a permutation, which is overwritten on the way."""
    for i in range(len(decisions)):
        decisions[order[i]] = i  # until it is decided, an entry holds the place of that item
    for i in range(len(decisions)):
        item, place = order[i], decisions[i]
        order[place], decisions[item] = item, place
        decisions[i] = item - i


@kernel
def decode_numbers(genes: Genes, genome: Words, values: Integers, numbers: np.ndarray) -> None:
    """Decode into `values`, then write a number for each gene as a domain sees it.

    A permutation is written out in its genes' places. With reals, `numbers` must hold floats.
    """
    decode(genes, genome, values)
    for gene in range(len(values)):
        entry = genes.layout[gene]
        if entry["kind"] == CHOICE:
            numbers[gene] = values[gene]
        elif entry["kind"] == REAL:
            share, low, high = values[gene] / TOP_LEVEL, entry["low"], entry["high"]
            numbers[gene] = min(max((1 - share) * low + share * high, low), high)
        elif gene == entry["first"]:
            write_order(values[gene : entry["end"]], numbers[gene : entry["end"]])


@kernel
def encode_values(genes: Genes, values: Integers, genome: Words) -> None:
    """Encode from Python, where `encode` itself would run uncompiled."""
    encode(genes, values, genome)


@kernel
def draw_values(genes: Genes, values: Integers, rng: Words) -> None:
    choose_randomly(genes, values, 0, len(values), rng)


class GeneComparer(NamedTuple):
    genes: Genes
    values: Integers  # a row for each of two genomes
    numbers: Floats  # likewise


def comparer_of(genes: Genes) -> GeneComparer:
    shape = 2, len(genes.layout)
    return GeneComparer(genes, np.zeros(shape, np.int64), np.zeros(shape))


@kernel
def gene_distance(comparer: GeneComparer, first: Words, second: Words) -> float:
    """The share of two genomes' genes that differ, leaving out those that never can.

    A real counts by three times its gap, since two random ones lie a third of their range apart.
    A permutation counts by its places, and a tree by the nodes that either genome uses.
    """
    genes, values, numbers = comparer
    decode_numbers(genes, first, values[0], numbers[0])
    decode_numbers(genes, second, values[1], numbers[1])
    shared = used = len(genes.layout)
    if is_tree(genes):
        sizes = subtree_end(genes, 0, values[0]), subtree_end(genes, 0, values[1])
        shared, used = min(sizes), max(sizes)
    differing, counted = float(used - shared), used - shared
    for gene in range(shared):
        entry = genes.layout[gene]
        counted += entry["width"] > 0 or entry["first"] < gene
        if entry["kind"] == REAL:
            differing += 3 * abs(values[0, gene] - values[1, gene]) / TOP_LEVEL
        else:
            differing += numbers[0, gene] != numbers[1, gene]
    return min(1.0, differing / max(1, counted))
