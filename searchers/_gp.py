"""Genetic programming: evolution that moves whole genes and subtrees, never single bits.

In a row of choices, a subtree is a gene with the genes that depend on it. In a space of
expression trees, no child exceeds the space's size limit.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import one_of, whole_number
from pcg._base.options import option
from pcg._kernels.bits import Integers, Words, copy_words, equal_words
from pcg._kernels.jit import inlined, kernel, subroutine
from pcg._kernels.random import below, uniform
from pcg._search.searcher import MAX_BATCH, PROPOSED, Search
from pcg._search.spaces.genes import (
    CHOICE,
    Genes,
    choose_randomly,
    decode,
    encode,
    is_tree,
    subtree_end,
)
from pcg._search.spaces.space import Space
from pcg.searchers import _generations
from pcg.searchers._breeding import Breeder, Pool, admit, choose_parent, is_full
from pcg.searchers._sampler import Sampler, draw_genome, recall_start, starts_left, starts_of
from pcg.searchers._steps import cross_genes, repair, take_random_step
from pcg.searchers._trees import replace_subtree

_SCHEMES = ("steady", "generations")
_TRIES = 16  # mutations, at most, to make a child differ from its parents


class GpState(NamedTuple):
    pool: Pool
    genes: Genes
    child: Integers
    scratch: Integers  # two rows; mutation takes a subtree from a random tree in the first
    starts: Sampler


@dataclass(frozen=True, kw_only=True)
class GeneticProgramming(Breeder):
    """Genetic programming: crossover and mutation of whole genes and subtrees."""

    scheme: str = option("steady", "or generations, for trees: rank selection and 10% elitism")

    def __post_init__(self) -> None:
        super().__post_init__()
        if one_of("scheme", self.scheme, _SCHEMES) == "generations":
            whole_number("population", self.population, 2, MAX_BATCH)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        if one_of("scheme", self.scheme, _SCHEMES) == "generations":
            return _generations.start(space, self.population, rng)
        count = len(space._genes.layout)
        rows = np.zeros((3, count), np.int64)
        pool = self.pool(count, np.int64, rng)
        return Search(ask, tell, GpState(pool, space._genes, rows[0], rows[1:], starts_of(space)))


@kernel
def ask(state: GpState, genome: Words) -> int:
    pool, child = state.pool, state.child
    if starts_left(state.starts):
        draw_genome(state.starts, genome, pool.rng)
        return PROPOSED
    if is_full(pool):
        first = second = pool.members[choose_parent(pool)]
        copy_words(child, first)
        if uniform(pool.rng) < pool.crossover:
            second = pool.members[choose_parent(pool)]
            _cross(state, second)
        for _ in range(_TRIES):
            if not (equal_words(child, first) or equal_words(child, second)):
                break
            _mutate(state)
    elif recall_start(state.starts, genome, pool.rng):
        decode(state.genes, genome, child)
        _mutate(state)
    else:
        choose_randomly(state.genes, child, 0, len(child), pool.rng)
    encode(state.genes, child, genome)
    return PROPOSED


@kernel
def tell(state: GpState, genome: Words, fitness: float) -> None:
    decode(state.genes, genome, state.child)  # in a batch, other children have come since
    admit(state.pool, state.child, fitness)


@inlined
def _cross(state: GpState, donor: Integers) -> None:
    if is_tree(state.genes):
        replace_subtree(state.genes, state.child, donor, False, state.pool.rng)
    else:
        cross_genes(state.genes, state.child, donor, state.scratch, state.pool.rng)


@subroutine
def _mutate(state: GpState) -> None:
    """Replace one subtree with a random one. A real or a permutation takes a step instead."""
    genes, child, rng = state.genes, state.child, state.pool.rng
    if is_tree(genes):
        choose_randomly(genes, state.scratch[0], 0, len(child), rng)
        replace_subtree(genes, child, state.scratch[0], False, rng)
        return
    root = below(rng, len(child))
    if genes.layout[root]["kind"] == CHOICE:
        choose_randomly(genes, child, root, subtree_end(genes, root, child), rng)
        repair(genes, child)
    else:
        take_random_step(genes, child, root, state.scratch[0], rng)
