"""A (mu + lambda) evolution strategy: the best of the parents and their offspring survive."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcg._base.errors import number_within, whole_number
from pcg._base.options import option
from pcg._kernels.bits import Floats, Integers, Words
from pcg._kernels.jit import inlined, kernel
from pcg._kernels.random import below
from pcg._search.genes import decode, encode
from pcg._search.searcher import MAX_BATCH, PROPOSED, Search, Searcher
from pcg._search.space import Space
from pcg.searchers._mutation import GENES_HELP, Mutator, mutate_genes, mutator_of
from pcg.searchers._sampler import Sampler, draw_genome, sampler_of

_STATUS = np.dtype([("told", np.int64)])


class EsState(NamedTuple):
    members: Integers  # a row of gene values each
    fitness: Floats
    ranking: Integers  # the rows of the parents, best first, and then those of the offspring
    child: Integers
    mutator: Mutator
    sampler: Sampler
    status: np.ndarray
    rng: Words
    parents: int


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
        state = EsState(
            members=np.zeros((size, width), np.int64),
            fitness=np.full(size, -1.0),
            ranking=np.arange(size),
            child=np.zeros(width, np.int64),
            mutator=mutator_of(space, self.genes),
            sampler=sampler_of(space),
            status=np.zeros(1, _STATUS),
            rng=rng,
            parents=int(self.parents),
        )
        return Search(ask, tell, state)


@kernel
def ask(state: EsState, genome: Words) -> int:
    if state.fitness[state.ranking[state.parents - 1]] < 0:
        draw_genome(state.sampler, genome, state.rng)
    else:
        parent = state.ranking[below(state.rng, state.parents)]
        mutate_genes(state.mutator, state.child, state.members[parent], state.rng)
        encode(state.mutator.genes, state.child, genome)
    return PROPOSED


@kernel
def tell(state: EsState, genome: Words, fitness: float) -> None:
    status = state.status[0]
    row = state.ranking[state.parents + status["told"]]
    decode(state.mutator.genes, genome, state.members[row])
    state.fitness[row] = fitness
    status["told"] += 1
    if state.parents + status["told"] == len(state.ranking):
        _select(state)
        status["told"] = 0


@inlined
def _select(state: EsState) -> None:
    """Rank each child above all that are no fitter, so that the search drifts over plateaus."""
    ranking, fitness = state.ranking, state.fitness
    for child in range(state.parents, len(ranking)):
        at = child
        while at and fitness[ranking[at - 1]] <= fitness[ranking[at]]:
            ranking[at], ranking[at - 1] = ranking[at - 1], ranking[at]
            at -= 1
