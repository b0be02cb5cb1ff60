"""A space as kernels see it: a sequence of decisions, each with its place in the bitstring.

An expression tree is unrolled in prefix order. Its symbols are sorted by arity, so those that
still fit the size limit are always the first few. Decisions after the last leaf have one option.
"""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import ZERO, Integers, Words, bit, has_bit
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below

GENE = np.dtype(
    [
        ("start", np.int64),
        ("width", np.int64),
        ("parent", np.int64),  # the gene that its options depend on, or -1
        ("first_size", np.int64),  # where its numbers of options start in `sizes`
        ("end", np.int64),  # just past the last gene that depends on it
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
        start = genes.layout[gene]["start"]
        number = 0
        for index in range(start, start + genes.layout[gene]["width"]):
            number = 2 * number + has_bit(genome, index)
        options = option_count(genes, gene, values)
        values[gene] = number if number < options else number % options


@inlined
def encode(genes: Genes, values: Integers, genome: Words) -> None:
    for w in range(len(genome)):
        genome[w] = ZERO
    for gene in range(len(genes.layout)):
        start, width = genes.layout[gene]["start"], genes.layout[gene]["width"]
        for i in range(width):
            is_set = np.uint64(values[gene] >> (width - 1 - i) & 1)
            genome[(start + i) >> 6] |= bit(start + i) * is_set
