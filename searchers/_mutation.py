"""Mutation of whole genes, for annealing and the evolution strategy."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Integers, Words, copy_words, equal_words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below, uniform
from pcg._search.genes import Genes, choose_randomly, is_tree, option_count
from pcg._search.space import Space
from pcg.searchers._trees import replace_subtree

GENES_HELP = "the mean number of genes that a move changes"


class Mutator(NamedTuple):
    genes: Genes
    movable: Integers  # the genes that can have more than one option
    scratch: Integers
    again: float  # the chance of a further change after each


def mutator_of(space: Space, mean_changes: float) -> Mutator:
    layout = space._genes.layout
    movable = np.flatnonzero(layout["width"])
    if space._symbols and space._genes.sizes[-1] == 1:  # only one leaf fits
        movable = movable[:0]
    return Mutator(space._genes, movable, np.zeros(len(layout), np.int64), 1 - 1 / mean_changes)


@kernel
def mutate_genes(mutator: Mutator, child: Integers, parent: Integers, rng: Words) -> None:
    """Make the child a changed copy of the parent. They are equal only in a space of one state."""
    genes = mutator.genes
    copy_words(child, parent)
    while len(mutator.movable):
        if is_tree(genes):
            choose_randomly(genes, mutator.scratch, 0, len(child), rng)
            replace_subtree(genes, child, mutator.scratch, False, rng)
        else:
            _change_gene(mutator, child, mutator.movable[below(rng, len(mutator.movable))], rng)
        if uniform(rng) >= mutator.again and not equal_words(child, parent):
            return


@inlined
def _change_gene(mutator: Mutator, values: Integers, gene: int, rng: Words) -> None:
    """Give the gene another value, and redraw those whose number of options changes with it."""
    genes, before = mutator.genes, mutator.scratch
    end, options = genes.layout[gene]["end"], option_count(genes, gene, values)
    copy_words(before[:end], values)
    values[gene] = (values[gene] + 1 + below(rng, options - 1)) % options
    for later in range(gene + 1, end):
        options = option_count(genes, later, values)
        if options != option_count(genes, later, before):
            values[later] = below(rng, options)
