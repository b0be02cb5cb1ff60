"""Mutation of whole genes, for the searchers that keep each gene's value."""

from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import Floats, Integers, Words, copy_words, equal_words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below, gaussian, uniform
from pcg._search.spaces.genes import (
    CHOICE,
    REAL,
    Genes,
    choose_randomly,
    decode,
    encode_values,
    is_tree,
    option_count,
)
from pcg._search.spaces.space import Space
from pcg.searchers._steps import shifted, take_random_step
from pcg.searchers._trees import replace_subtree

GENES_HELP = "the mean number of genes that a move changes"

_LEARNT_SHARE = 0.8  # of a real's steps, once it has a scale; the others may be of any size
_REACH = 2.0  # a real's scale, as a multiple of its last step that gained


class Mutator(NamedTuple):
    genes: Genes
    movable: Integers  # the genes that can have more than one option
    scratch: Integers
    pair: Integers  # a parent and its child, for `mutate_genome`
    scales: Floats  # of each real's steps; 0 until `note_gain` sets it
    again: float  # the chance of a further change after each


def mutator_of(space: Space, mean_changes: float) -> Mutator:
    layout = space._genes.layout
    movable = np.flatnonzero(layout["width"])
    if space._symbols and space._genes.sizes[-1] == 1:  # only one leaf fits
        movable = movable[:0]
    rows, scales = np.zeros((3, len(layout)), np.int64), np.zeros(len(layout))
    return Mutator(space._genes, movable, rows[0], rows[1:], scales, 1 - 1 / mean_changes)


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
def mutate_genome(mutator: Mutator, genome: Words, rng: Words) -> None:
    decode(mutator.genes, genome, mutator.pair[0])
    mutate_genes(mutator, mutator.pair[1], mutator.pair[0], rng)
    encode_values(mutator.genes, mutator.pair[1], genome)


@inlined
def note_gain(mutator: Mutator, child: Integers, parent: Integers) -> None:
    """Scale the next steps of each real that moved by the step that has just gained."""
    for gene in range(len(child)):
        if mutator.genes.layout[gene]["kind"] == REAL and child[gene] != parent[gene]:
            mutator.scales[gene] = _REACH * abs(child[gene] - parent[gene])


@inlined
def _change_gene(mutator: Mutator, values: Integers, gene: int, rng: Words) -> None:
    if mutator.genes.layout[gene]["kind"] == CHOICE:
        _change_choice(mutator, values, gene, rng)
    elif mutator.scales[gene] and uniform(rng) < _LEARNT_SHARE:
        values[gene] = shifted(values[gene], mutator.scales[gene] * gaussian(rng))
    else:
        take_random_step(mutator.genes, values, gene, mutator.scratch, rng)


@inlined
def _change_choice(mutator: Mutator, values: Integers, gene: int, rng: Words) -> None:
    """Give the gene another value, and redraw those whose number of options changes with it."""
    genes, before = mutator.genes, mutator.scratch
    end, options = genes.layout[gene]["end"], option_count(genes, gene, values)
    copy_words(before[:end], values)
    values[gene] = (values[gene] + 1 + below(rng, options - 1)) % options
    for later in range(gene + 1, end):
        options = option_count(genes, later, values)
        if options != option_count(genes, later, before):
            values[later] = below(rng, options)
