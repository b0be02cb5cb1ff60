"""A (mu + lambda) evolution strategy: the best of the parents and their offspring survive.

Each individual carries a step size for its reals, which is inherited and mutated with its genes.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within, whole_number
from pcg._base.options import option
from pcg._kernels.bits import Floats, Integers, Words, copy_words, equal_words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below, gaussian, uniform
from pcg._search.searcher import MAX_BATCH, PROPOSED, Search, Searcher
from pcg._search.spaces.genes import REAL, TOP_LEVEL, decode, encode
from pcg._search.spaces.space import Space
from pcg.searchers._mutation import GENES_HELP, Mutator, mutate_genes, mutate_genome, mutator_of
from pcg.searchers._sampler import Sampler, draw_genome, recall_start, sampler_of, starts_left
from pcg.searchers._steps import shifted

_FIRST_STEP = 0.2 * TOP_LEVEL  # over the root of the number of reals
_STEP_SPREAD = 0.5  # of the logarithm of a child's step size
_JOINT_SHARE = 0.8  # of the children, in a space of reals, that step along every real at once

_STATUS = np.dtype([("asked", np.int64), ("told", np.int64)])


class EsState(NamedTuple):
    members: Integers  # a row of gene values each
    fitness: Floats
    steps: Floats  # of the members
    asked_steps: Floats  # of the genomes that await their fitness, in a ring
    reals: Integers
    ranking: Integers  # the rows of the parents, best first, and then those of the offspring
    child: Integers
    mutator: Mutator
    sampler: Sampler
    status: np.ndarray
    rng: Words
    parents: int
    first_step: float


@dataclass(frozen=True, kw_only=True)
class EvolutionStrategy(Searcher):
    """A (mu + lambda) evolution strategy that mutates whole genes. Offspring win ties."""

    takes_batches = True

    parents: int = option(1, "mu, the individuals that survive each generation")
    offspring: int = option(4, "lambda, the children in each generation")
    genes: float = option(2.0, GENES_HELP)

    def __post_init__(self) -> None:
        whole_number("parents", self.parents, 1, MAX_BATCH)
        whole_number("offspring", self.offspring, 1, MAX_BATCH)
        number_within("genes", self.genes, 1, 1000)

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        size, width = self.parents + self.offspring, len(space._genes.layout)
        reals = np.flatnonzero(space._genes.layout["kind"] == REAL)
        state = EsState(
            members=np.zeros((size, width), np.int64),
            fitness=np.full(size, -1.0),
            steps=np.zeros(size),
            asked_steps=np.zeros(MAX_BATCH),
            reals=reals,
            ranking=np.arange(size),
            child=np.zeros(width, np.int64),
            mutator=mutator_of(space, self.genes),
            sampler=sampler_of(space),
            status=np.zeros(1, _STATUS),
            rng=rng,
            parents=int(self.parents),
            first_step=_FIRST_STEP / math.sqrt(max(1, len(reals))),
        )
        return Search(ask, tell, state)


@kernel
def ask(state: EsState, genome: Words) -> int:
    status, genes, step = state.status[0], state.mutator.genes, state.first_step
    is_founding = state.fitness[state.ranking[state.parents - 1]] < 0
    if not (is_founding or starts_left(state.sampler)):
        step = _breed(state, state.ranking[below(state.rng, state.parents)])
        encode(genes, state.child, genome)
    elif recall_start(state.sampler, genome, state.rng):
        mutate_genome(state.mutator, genome, state.rng)
    else:
        draw_genome(state.sampler, genome, state.rng)
    state.asked_steps[status["asked"] % MAX_BATCH] = step
    status["asked"] += 1
    return PROPOSED


@kernel
def tell(state: EsState, genome: Words, fitness: float) -> None:
    status, offspring = state.status[0], len(state.ranking) - state.parents
    row = state.ranking[state.parents + status["told"] % offspring]
    decode(state.mutator.genes, genome, state.members[row])
    state.fitness[row], state.steps[row] = fitness, state.asked_steps[status["told"] % MAX_BATCH]
    status["told"] += 1
    if status["told"] % offspring == 0:
        _select(state)


@inlined
def _breed(state: EsState, parent: int) -> float:
    """Make the child, and return its step size."""
    child, step, rng = state.child, float(state.steps[parent]), state.rng
    if len(state.reals) and uniform(rng) < _JOINT_SHARE * len(state.reals) / len(child):
        step = min(max(step * math.exp(_STEP_SPREAD * gaussian(rng)), 1.0), TOP_LEVEL)
        copy_words(child, state.members[parent])
        for gene in state.reals:
            child[gene] = shifted(child[gene], step * gaussian(rng))
        if not equal_words(child, state.members[parent]):
            return step
    mutate_genes(state.mutator, child, state.members[parent], rng)
    return step


@inlined
def _select(state: EsState) -> None:
    """Rank each child above all that are no fitter, so that the search drifts over plateaus."""
    ranking, fitness = state.ranking, state.fitness
    for child in range(state.parents, len(ranking)):
        at = child
        while at and fitness[ranking[at - 1]] <= fitness[ranking[at]]:
            ranking[at], ranking[at - 1] = ranking[at - 1], ranking[at]
            at -= 1
