"""Monte Carlo: the baseline that learns nothing."""

from dataclasses import dataclass
from typing import NamedTuple

from pcg._kernels.bits import Words
from pcg._kernels.jit import kernel
from pcg._kernels.random import random_bits
from pcg._search.searcher import PROPOSED, Search, Searcher
from pcg._search.space import Space


class McState(NamedTuple):
    rng: Words
    bits: int


@dataclass(frozen=True)
class MonteCarlo(Searcher):
    """Monte Carlo: bitstrings drawn uniformly at random."""

    takes_batches = True

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        return Search(ask, tell, McState(rng, space.bits))


@kernel
def ask(state: McState, genome: Words) -> int:
    random_bits(state.rng, genome, state.bits)
    return PROPOSED


@kernel
def tell(state: McState, genome: Words, fitness: float) -> None:
    pass
