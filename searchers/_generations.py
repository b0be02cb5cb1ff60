"""GP by whole generations, as Bravi, Khalifa, Holmgård and Togelius ran it on formulas."""

import math
import re
from typing import NamedTuple

import numpy as np

from pcg._base.errors import InputError
from pcg._kernels.bits import Floats, Integers, Words, copy_words
from pcg._kernels.jit import inlined, kernel, subroutine
from pcg._kernels.random import below, uniform
from pcg._search.searcher import PROPOSED, WAITING, Search
from pcg._search.spaces.genes import Genes, decode, encode, option_count, subtree_end
from pcg._search.spaces.space import Space
from pcg.searchers._sampler import Sampler, draw_genome, recall_start, starts_left, starts_of
from pcg.searchers._trees import replace_subtree

ELITISM = 0.1
POINT_RATE = 0.05
FIRST_DEPTHS, MUTANT_DEPTHS = (2, 5), (1, 3)

_CONSTANT = -1  # a symbol's type, which is otherwise its arity
_STATUS = np.dtype([("generation", np.int64), ("asked", np.int64), ("told", np.int64)])


class GenerationState(NamedTuple):
    genes: Genes
    types: Integers
    example: Integers
    starts: Sampler
    parents: Integers  # the last generation, best first
    children: Integers
    fitness: Floats  # of the children
    order: Integers
    scratch: Integers  # a tree, and the depth that is left for each of its unfilled arguments
    status: np.ndarray
    rng: Words


def start(space: Space, population: int, rng: Words) -> Search:
    if not space._symbols:
        raise InputError("gp:scheme=generations needs a space of trees. Leave out the scheme.")
    genes, width = space._genes, len(space._genes.layout)
    is_number = [bool(re.fullmatch(r"-?[\d.]+", symbol)) for symbol in space._symbols]
    parents, children = np.zeros((2, population, width), np.int64)
    state = GenerationState(
        genes=genes,
        types=np.where(is_number & (genes.arities == 0), _CONSTANT, genes.arities),
        example=np.array(space._example, np.int64),
        starts=starts_of(space),
        parents=parents,
        children=children,
        fitness=np.zeros(population),
        order=np.zeros(population, np.int64),
        scratch=np.zeros((2, width + 1), np.int64),
        status=np.zeros(1, _STATUS),
        rng=rng,
    )
    return Search(ask, tell, state)


@inlined
def elite_size(population: int) -> int:
    return min(population - 1, math.ceil(ELITISM * population))


@kernel
def ask(state: GenerationState, genome: Words) -> int:
    status = state.status[0]
    if status["told"] == len(state.fitness):
        _next_generation(state)
    if status["asked"] == len(state.fitness):
        return WAITING
    child = state.children[status["asked"]]
    status["asked"] += 1
    if starts_left(state.starts):
        draw_genome(state.starts, genome, state.rng)
        return PROPOSED
    if status["generation"]:
        _breed(state, child)
    elif recall_start(state.starts, genome, state.rng):
        decode(state.genes, genome, child)
        _graft(state, child)
    elif status["asked"] == 1 and len(state.example):
        copy_words(child[: len(state.example)], state.example)
    else:
        _grow(state, child, FIRST_DEPTHS)
    encode(state.genes, child, genome)
    return PROPOSED


@kernel
def tell(state: GenerationState, genome: Words, fitness: float) -> None:
    status = state.status[0]
    decode(state.genes, genome, state.children[status["told"]])
    state.fitness[status["told"]] = fitness
    status["told"] += 1


@inlined
def _next_generation(state: GenerationState) -> None:
    """Sort the children into the new parents. The elite survive, and are not evaluated again."""
    order, fitness, status = state.order, state.fitness, state.status[0]
    for i in range(len(order)):
        at = i
        while at and fitness[at - 1] < fitness[at]:
            fitness[at], fitness[at - 1] = fitness[at - 1], fitness[at]
            order[at] = order[at - 1]
            at -= 1
        order[at] = i
    for i in range(len(order)):
        copy_words(state.parents[i], state.children[order[i]])
    status["asked"] = status["told"] = elite_size(len(order))
    status["generation"] += 1
    for i in range(status["told"]):
        copy_words(state.children[i], state.parents[i])


@inlined
def ranked_choice(rng: Words, count: int) -> int:
    """Draw a rank, with weights that fall linearly from `count` for the best to 1."""
    return min(below(rng, count), below(rng, count + 1))


@inlined
def _breed(state: GenerationState, child: Integers) -> None:
    """Make a child by subtree crossover, then a point, subtree or constant mutation."""
    rng, count = state.rng, len(state.parents)
    copy_words(child, state.parents[ranked_choice(rng, count)])
    replace_subtree(state.genes, child, state.parents[ranked_choice(rng, count)], False, rng)
    size, mutation = subtree_end(state.genes, 0, child), below(rng, 3)
    if mutation == 0:
        for node in range(size):
            if uniform(rng) < POINT_RATE:
                child[node] = _symbol_of_type(state, state.types[child[node]])
    elif mutation == 1:
        _graft(state, child)
    else:
        chosen, constants = 0, 0
        for node in range(size):
            if state.types[child[node]] == _CONSTANT:
                constants += 1
                chosen = node if below(rng, constants) == 0 else chosen
        if constants:
            child[chosen] = _symbol_of_type(state, _CONSTANT)


@subroutine
def _graft(state: GenerationState, child: Integers) -> None:
    """Replace a random subtree with a small new one."""
    tree = state.scratch[0, : len(child)]
    _grow(state, tree, MUTANT_DEPTHS)
    replace_subtree(state.genes, child, tree, True, state.rng)


@inlined
def _symbol_of_type(state: GenerationState, wanted: int) -> int:
    symbol = below(state.rng, len(state.types))
    while state.types[symbol] != wanted:
        symbol = below(state.rng, len(state.types))
    return symbol


@inlined
def _grow(state: GenerationState, tree: Integers, depths: tuple[int, int]) -> None:
    """Grow a random tree, its depth limit drawn from `depths`. Constants are half the leaves."""
    genes, rng, left = state.genes, state.rng, state.scratch[1]
    left[0], unfilled = depths[0] + below(rng, depths[1] - depths[0] + 1), 1
    leaves = genes.sizes[0]
    for node in range(len(tree)):
        tree[node] = 0
        if unfilled:
            unfilled -= 1
            depth, options = left[unfilled], option_count(genes, node, tree)
            if depth > 1 and options > leaves and (node == 0 or uniform(rng) < 0.7):
                tree[node] = leaves + below(rng, options - leaves)
            else:
                tree[node] = _any_leaf(state, leaves)
            for _ in range(genes.arities[tree[node]]):
                left[unfilled] = depth - 1
                unfilled += 1


@inlined
def _any_leaf(state: GenerationState, leaves: int) -> int:
    wanted = _CONSTANT if uniform(state.rng) < 0.5 else 0
    for symbol in range(leaves):
        if state.types[symbol] == wanted:
            return _symbol_of_type(state, wanted)
    return below(state.rng, leaves)
