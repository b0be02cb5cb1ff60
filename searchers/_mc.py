"""Monte Carlo: the baseline that learns nothing."""

from dataclasses import dataclass
from typing import NamedTuple

from pcg._kernels.bits import Words
from pcg._kernels.jit import kernel
from pcg._search.searcher import PROPOSED, Search, Searcher
from pcg._search.spaces.space import Space
from pcg.searchers._sampler import Sampler, draw_genome, sampler_of


class McState(NamedTuple):
    rng: Words
    sampler: Sampler


@dataclass(frozen=True)
class MonteCarlo(Searcher):
    """Monte Carlo: every choice drawn uniformly at random."""

    takes_batches = True

    def start(self, space: Space, budget: int, rng: Words) -> Search:
        return Search(ask, tell, McState(rng, sampler_of(space)))


@kernel
def ask(state: McState, genome: Words) -> int:
    draw_genome(state.sampler, genome, state.rng)
    return PROPOSED


@kernel
def tell(state: McState, genome: Words, fitness: float) -> None:
    pass
